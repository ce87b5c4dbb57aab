import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.terminal.commands import app
from tests.conftest import ROOT


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def names(*arguments):
    return [result["name"] for result in json.loads(run(*arguments, "--json").stdout)["results"]]


def test_pair_prints_a_list():
    lines = run("pair", "brocolli", "--top", 3).stdout.splitlines()
    assert (lines[0], len(lines)) == ("🥦 Broccoli goes with", 5)


@pytest.mark.parametrize("language", ["es", " ES ", "es_MX", "Español"])
def test_a_language_goes_by_its_tag_or_its_name(language):
    assert "puerro" in run("pair", "leek", "--language", language).stdout.lower()


def test_a_terminal_without_emoji_still_gets_its_list():
    shown = CliRunner(charset="cp1252").invoke(app, ["pair", "broccoli"]).stdout
    assert shown.startswith("? Broccoli goes with")


def test_json_has_the_documented_keys():
    answer = json.loads(run("pair", "brocolli and laptop", "--json").stdout)
    expected = {
        "query": "brocolli and laptop",
        "ingredients": ["broccoli"],
        "unknown": ["laptop"],
        "suggestions": [],
    }
    assert answer.items() >= expected.items()
    assert all(result["score"] > 0 for result in answer["results"])


@pytest.mark.parametrize("command", ["pair", "swap", "why", "ask", "cook", "drink", "dish"])
def test_a_stream_gets_exactly_one_object_a_line(command):
    lines = [
        b"\xef\xbb\xbfleek, fig\r",
        b"",
        b"laptop",
        b"\xff\x00",
        b"x" * 5000,
        "a\u2028b".encode(),
        b"lamb, mint",
    ]
    result = run(command, "-", "--json", stdin=b"\n".join(lines))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [bool(answer["ingredients"]) for answer in answers] == [True, *[False] * 5, True]
    assert "4096" in answers[4]["error"]


def test_flags():
    assert names("pair", "broccoli", "--method", "plain") != names("pair", "broccoli")
    assert "fish sauce" in names("pair", "tofu", "--cuisine", "Thai", "--top", 30)
    assert "fish sauce" not in names(
        "pair", "tofu", "--cuisine", "thai", "--diet", "Vegan", "--diet", "soy free", "--top", 30
    )
    assert not set(names("pair", "lamb", "--surprise")) & set(names("pair", "lamb", "--top", 20))
    assert "ghee" not in names("swap", "butter", "--diet", "vegan")
    assert json.loads(run("pair", "salsa", "--language", "pt", "--json").stdout)["ingredients"] == [
        "parsley"
    ]
    assert "Tomato + basil: a classic" in run("why", "tomato, basil").stdout
    assert "rosemary" in names("pair", "lamb", "--kind", "Herb")
    assert "garlic" not in names("pair", "lamb", "--kind", "herbs")
    assert names("pair", "egg", "--course", "sweet") != names("pair", "egg", "--course", "Savoury")
    assert "asparagus" in names("season", "--month", 5)
    assert "asparagus" in names("season", "--month", 11, "--region", "south")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("which herbs go with lamb", {"action": "pair", "kind": "herb", "ingredients": ["lamb"]}),
        ("a sauce for duck", {"action": "pair", "kind": "sauce", "ingredients": ["duck"]}),
        ("pesto, nut-free", {"action": "pair", "conflicts": ["pesto"], "ideas": [], "dishes": []}),
        ("is pesto nut free?", {"action": "check", "standing": "contains", "results": []}),
        ("I am allergic to kiwi", {"action": "diet", "excluded": ["kiwi"], "results": []}),
        ("chicken, my kid has allergies", {"action": "unclear", "results": []}),
        ("hello", {"action": "chat", "kind": None, "course": None}),
        ("/swap butter", {"action": "swap", "ingredients": ["butter"]}),
    ],
)
def test_ask_says_what_it_understood(text, expected):
    assert json.loads(run("ask", text, "--json").stdout).items() >= expected.items()


def test_json_carries_verdicts_amounts_and_dishes():
    def answer(*words):
        return json.loads(run(*words, "--json").stdout)

    assert answer("why", "gin, tonic")["evidence"]["verdict"] == "classic"
    best = answer("swap", "buttermilk")["results"][0]
    assert (best["name"], "lemon" in best["amount"], bool(best["note"])) == ("milk", True, True)
    menu = answer("cook", "eggs, rice")
    assert "fried rice" in menu["ideas"]
    assert menu["dishes"][0].keys() >= {"title", "uses", "missing", "url"}
    assert set(menu["dishes"][0]["uses"]) == {"egg", "rice"}
    assert answer("dish", "negroni")["dishes"][0]["title"] == "Negroni"
    assert any(result["alcohol_free"] for result in answer("drink", "salmon")["results"])


@pytest.mark.parametrize(
    "flags",
    [
        ("--diet", "keto"),
        ("--cuisine", "martian"),
        ("--language", "xx"),
        ("--top", 0),
        ("--kind", "laptop"),
        ("--course", "brunch"),
        ("--chart", "a.doc"),
    ],
)
def test_a_bad_flag_is_named(flags):
    result = run("pair", "leek", *flags)
    assert (result.exit_code, flags[0] in result.stderr) == (2, True)


def test_no_answer_is_a_failure():
    assert [
        run(*words).exit_code for words in (("pair", "laptop"), ("why", "leek"), ("pair", ""))
    ] == [1] * 3


@pytest.mark.filterwarnings("error")  # a glyph that the font lacks is a warning
def test_a_chart_is_drawn_in_every_language(engine):
    for code in engine.reader.books:
        run("pair", "broccoli", "--language", code, "--chart", f"{code}.png")
    assert len({path.read_bytes() for path in Path().glob("*.png")}) == len(engine.reader.books)


def test_run_without_a_token_says_how_to_get_one():
    result = run("run")
    assert (result.exit_code, "@BotFather" in result.stderr) == (3, True)


def test_a_plain_answer_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "pair", "broccoli"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"pandas", "sklearn", "scipy", "matplotlib", "telegram", "sqlalchemy"}
    assert not imported & {"asyncio", "rapidfuzz", "importlib.metadata"}


def test_the_running_bot_imports_nothing_that_builds_or_draws():
    code = "import sys, bot.service; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert not set(done.stdout.split()) & {"pandas", "sklearn", "scipy", "matplotlib"}
