from hypothesis import given
from hypothesis import strategies as st

from bot.views.screen import Bold, Code, Link, Screen
from tests.fake_telegram.rules import shown_text

TEXT = st.text(st.sampled_from("<>&\"'/b;#x🥦 "), min_size=1, max_size=30)


@given(TEXT, TEXT)
def test_any_text_stays_text(text, url):
    screen = Screen([["a", text, Bold(text), Code(text), Link(text, url)]])
    assert shown_text(screen.html(), "HTML") == "a" + text * 4


def test_a_long_screen_loses_whole_lines():
    shown = shown_text(Screen([Bold("🥦<" * 50)] * 40).html(), "HTML")
    assert set(shown.splitlines()) == {"🥦<" * 50}
    assert len(shown.splitlines()) == 27
