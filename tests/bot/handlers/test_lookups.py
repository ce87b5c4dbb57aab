import pytest

from tests.conftest import ROOT
from tests.fake_telegram.rules import Refusal


async def test_pair_lists_ten_partners_with_reasons(cook):
    reply = await cook.say("/pair broccoli")
    assert reply.text.startswith("🥦 Broccoli goes with\n\n1. ")
    assert len(reply.names) == 10
    assert "recipe" not in reply.text  # counts stand behind Why?
    assert list(reply.buttons) == ["More", "Why?", "Surprise me", "＋ Add", "Cook", "Narrow…"]


async def test_the_exchange_in_the_readme_is_real(cook):
    exchange = (ROOT / "README.md").read_text(encoding="utf-8").split("```")[1]
    turns = exchange.split("\n> ")[1:]
    assert len(turns) > 1
    for said, *shown in map(str.splitlines, turns):
        reply = await cook.say(said)
        assert set(shown) - {"…"} <= {"", *reply.text.splitlines()}


async def test_plain_text_and_a_typo_get_the_same_list(cook):
    expected = (await cook.say("/pair broccoli")).text
    for text in ("broccoli", "/pair brocolli", "/PAIR@FoodpairTestBot Broccoli", "🥦"):
        assert (await cook.say(text)).text == expected


async def test_header_repeats_the_filters(cook):
    reply = await cook.say("/pair tofu thai vegan no peanuts")
    assert reply.text.splitlines()[1:3] == ["Thai", "Suggestions filtered: vegan · without peanut"]
    assert len(reply.names) == 10
    assert not {"fish sauce", "peanut", "peanut butter", "egg"} & set(reply.names)
    assert "leans on all of them" not in reply.text
    assert "leans on all of them" in (await cook.say("rhubarb korean")).text


async def test_what_was_not_understood_is_named(cook):
    reply = await cook.say("/pair chicken and laptop")
    assert "Chicken goes with" in reply.text
    assert reply.text.endswith("Not recognised: “laptop”")
    reply = await cook.say("/pair laptop")
    assert reply.text.startswith("Not recognised: “laptop”\n")
    assert (await cook.say("butter or lard")).text.endswith("Not used for this answer: lard")


async def test_doubt_gets_buttons_and_no_list(cook):
    reply = await cook.say("/swap beek")
    assert not reply.names
    assert {"Beef", "Beet"} <= set(reply.buttons)
    assert len(reply.buttons) <= 3
    assert "Stand-ins for beet" in (await cook.tap(reply, "Beet")).text


async def test_the_welcome_offers_examples_and_mentions_allergies(cook):
    reply = await cook.say("/start")
    assert "allergies" in reply.text
    assert "Broccoli goes with" in (await cook.tap(reply, "🥦 Broccoli")).text


async def test_why_surprise_and_swap(cook):
    why = await cook.say("/why lamb, mint")
    assert why.text.startswith("🍖🌿 Lamb + mint: a classic\n")
    assert "as often as chance" in why.text
    assert "Greek" in why.text
    rare = await cook.say("/why tofu and quince")
    assert "an unusual pair" in rare.text
    assert "chemistry unknown for: tofu" in rare.text
    assert "Lamb + mint" in (await cook.tap(await cook.say("/why lamb"), "Mint")).text
    surprises = await cook.say("/surprise lamb")
    assert len(surprises.names) == 10
    assert not set(surprises.names) & set((await cook.say("lamb")).names)
    swaps = await cook.say("/swap butter vegan")
    assert "olive oil" in swaps.names
    assert "ghee" not in swaps.names


async def test_awkward_text_gets_a_clear_reply(cook):
    reply = await cook.say("/pair lamb, <script> & </b>")
    assert "Lamb goes with" in reply.text
    for text in ("<b>", "💻💻", "z" * 4096, "<" * 4096, "\u202e\x07"):
        assert (await cook.say(text)).text.startswith("Not recognised: “")
    for text in ("&amp; <3", "{name} %s"):
        assert (await cook.say(text)).buttons
    assert "“</&>”" in (await cook.say("</&>")).text


async def test_more_than_twenty_ingredients_are_refused(cook, engine):
    names = [i.name for i in engine.lexicon.ingredients if i.role == "spice" and i.base is i]
    assert len((await cook.say(", ".join(names[:20]))).names) == 10
    assert (await cook.say(", ".join(names[:21]))).text.endswith("The limit is 20.")


async def test_start_help_and_about(cook):
    assert "Send me an ingredient" in (await cook.say("/start")).text
    assert "Wikibooks" in (await cook.say("/about")).text
    assert (await cook.say("/nonsense")).text == (await cook.say("/help")).text


async def test_every_example_in_help_works_in_every_language(cook, engine):
    for cook.language in engine.reader.books:
        page = (await cook.say("/help")).text
        examples = page.split("\n\n")[1].splitlines()[1:]
        assert len(examples) == 5
        for example in examples:
            reply = await cook.say(example)
            assert len(reply.text.splitlines()) > 3
            assert not set(reply.text) & set("“«„"), reply.text


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("ru", "200 г чеснока", "Чеснок"),
        ("pt-BR", "salsa", "salsinha"),
        ("ja", "свёкла", "Beet goes"),
    ],
)
async def test_replies_come_in_the_users_language(cook, language, text, expected):
    cook.language = language
    reply = await cook.say(text)
    assert expected in reply.text.splitlines()[0]
    assert ("More" in reply.buttons) == (language == "ja")


async def test_menus_are_published_in_every_language(cook, telegram, engine):
    await telegram.until(lambda _: len(telegram.made("setMyCommands")) == 16)
    menus = [call.parameters for call in telegram.made("setMyCommands")]
    assert {menu.get("language_code", "en") for menu in menus} == set(engine.reader.books)
    assert not any(command["command"] == "reload" for menu in menus for command in menu["commands"])


async def test_a_chart_is_uploaded_once_and_then_reused(cook, telegram):
    first = await cook.say("/chart broccoli")
    assert first.photo.startswith(b"\xff\xd8")
    again = await cook.tap(await cook.tap(await cook.say("broccoli"), "Narrow…"), "Chart")
    assert again.photo == f"file{first.message_id}"
    telegram.refuse("sendPhoto", Refusal("wrong file identifier/HTTP URL specified"))
    assert (await cook.say("/chart broccoli")).photo == first.photo


async def test_a_chart_comes_as_text_where_photos_are_not_allowed(cook, telegram):
    telegram.refuse("sendPhoto", Refusal("not enough rights to send photos to the chat"))
    reply = await cook.in_group().say("/chart broccoli")
    assert reply.photo is None
    assert len(reply.names) == 10
