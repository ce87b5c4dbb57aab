import asyncio

import pytest

from bot.telegram.api import FIRST_PAUSE
from tests.fake_telegram.rules import Refusal


def titles(answer):
    return [result["title"] for result in answer["results"]]


async def test_completions_preview_their_partners_and_post_the_list(cook):
    answer = await cook.in_group().inline("broc")
    assert titles(answer)[0] == "🥦 Broccoli"
    posted = cook.post(answer["results"][0])
    assert posted.text == (await cook.say("broccoli")).text
    assert answer["results"][0]["description"].lower().split(", ") == posted.names[:6]


async def test_the_last_ingredient_of_several_is_completed(cook):
    assert titles(await cook.inline("chicken, lem"))[0] == "🍗🍋 Chicken + lemon"


async def test_an_empty_query_offers_examples_and_nonsense_a_hint(cook):
    assert len(titles(await cook.inline(""))) == 6
    nothing = await cook.inline("<zzzz & qqq>")
    assert nothing["results"] == []
    assert "No such ingredient" in nothing["button"]["text"]


async def test_results_come_in_pages_that_end(cook):
    seen, offset = [], ""
    while offset or not seen:
        answer = await cook.inline("c", offset)
        seen += titles(answer)
        offset = answer["next_offset"]
    assert len(seen) == len(set(seen)) == 30


async def test_buttons_work_on_a_posted_list_which_has_no_chart(cook, friend):
    posted = cook.post((await cook.inline("broc"))["results"][0])
    assert "\n11. " in (await friend.tap(posted, "More")).text
    assert {"Chart", "Drink"} & (await friend.tap(posted, "Narrow…")).buttons.keys() == {"Drink"}


@pytest.mark.parametrize(
    ("language", "text", "title"), [("uk", "часн", "Часник"), ("de", "knobla", "Knoblauch")]
)
async def test_results_come_in_the_users_language(cook, language, text, title):
    cook.language = language
    assert titles(await cook.inline(text))[0] == f"🧄 {title}"


async def test_an_expired_query_is_let_go(cook, telegram):
    tries = []

    async def expire(_, method, parameters):
        if method == "answerInlineQuery" and not tries:
            tries.append(parameters["inline_query_id"])
            raise Refusal("query is too old and response timeout expired")

    telegram.interfere, expired = expire, cook.typing("br")
    telegram.push(expired)
    assert titles(await cook.inline("broc"))
    await asyncio.sleep(3 * FIRST_PAUSE)  # a second try would have come
    assert tries == [expired["inline_query"]["id"]]
    assert len(telegram.made("answerInlineQuery")) == 1


async def test_partners_of_a_dish_have_its_name_for_a_title(cook):
    assert "carbonara" in titles(await cook.inline("/pair spaghetti carbonara"))[0]
    assert "Moussaka" in titles(await cook.inline("which herbs go with moussaka"))[0]
