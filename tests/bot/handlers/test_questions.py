"""Plain words reach every feature, and a conversation goes on from the last list."""

import pytest


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("I'm out of buttermilk, what can I use?", "Stand-ins for buttermilk"),
        ("чем заменить яйца", "Stand-ins for egg"),
        ("is pineapple good with pork?", "Pineapple + pork: a "),
        ("what wine with salmon?", "To drink with salmon"),
        ("what to eat with riesling", "To eat with Riesling"),
        ("what can I cook with eggs, rice and half a cabbage?", "To cook with egg, rice, cabbage"),
        ("what's in season?", "At its best"),
        ("chicken peruvian", "Chicken goes with"),
    ],
)
async def test_a_question_gets_its_answer_everywhere(cook, text, heading):
    posted = cook.post((await cook.inline(text))["results"][0])
    for reply in (await cook.say(text), await cook.in_group().say(f"/pair {text}"), posted):
        assert heading.lower() in reply.text.splitlines()[0].lower()
        assert reply.buttons


async def test_a_kind_narrows_by_words_and_by_a_button(cook, engine):
    reply = await cook.say("which herbs go with lamb")
    assert reply.text.startswith("🍖 Lamb goes with\nHerb\n")
    assert {"mint", "rosemary"} <= set(reply.names)
    assert not {"garlic", "cumin"} & set(reply.names)
    tapped = await cook.tap(await cook.tap(await cook.say("lamb"), "Narrow…"), "Herb")
    assert tapped.text == reply.text


async def test_the_overview_has_a_line_for_each_kind(cook):
    reply = await cook.tap(await cook.tap(await cook.say("lamb"), "Narrow…"), "Overview")
    assert {"Herb", "Spice", "Vegetable"} <= {
        line.split(":")[0] for line in reply.text.splitlines()
    }


async def test_a_course_is_chosen_by_a_word_or_a_button(cook):
    assert "vanilla" not in " ".join((await cook.say("egg")).names)
    sweet = await cook.say("sweet")
    assert "vanilla" in " ".join(sweet.names)
    tapped = await cook.tap(await cook.tap(await cook.say("egg"), "Narrow…"), "Sweet")
    assert tapped.text == sweet.text


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("and mint", "lamb, mint"),
        ("no garlic", "lamb no garlic"),
        ("dairy-free", "lamb dairy-free"),
        ("greek", "lamb greek"),
    ],
)
async def test_a_few_words_continue_the_last_list(cook, friend, text, whole):
    expected = (await friend.say(whole)).text
    member = friend.in_group()
    assert (await member.reply(await member.say("/pair lamb"), text)).text == expected
    await cook.say("lamb")
    assert (await cook.say(text)).text == expected


async def test_more_turns_the_page(cook):
    member = cook.in_group()
    await cook.say("lamb")
    assert "\n11. " in (await cook.say("more")).text
    assert "\n21. " in (await cook.say("more")).text
    second = await member.reply(await member.say("/pair lamb"), "more")
    assert "\n11. " in second.text
    assert "\n21. " in (await member.reply(second, "more")).text


async def test_a_new_food_starts_afresh_and_forget_clears_the_last_list(cook):
    await cook.say("lamb no garlic")
    assert "garlic" in (await cook.say("shrimp")).names
    await cook.say("/forget")
    assert "Mint goes with" in (await cook.say("and mint")).text


async def test_another_question_takes_the_last_food_only_if_it_has_no_subject(cook):
    await cook.say("lamb")
    assert "To drink with lamb" in (await cook.say("what should I drink?")).text
    assert "lamb" not in (await cook.say("what wine with pizza")).text


async def test_a_bare_command_asks_for_its_food(cook):
    member = cook.in_group()
    prompt = await member.say("/swap")
    assert prompt.markup["force_reply"]
    assert "Stand-ins for butter" in (await member.reply(prompt, "butter")).text
    await cook.say("/swap")
    assert "Stand-ins for butter" in (await cook.say("butter")).text
    await cook.say("/swap")
    assert "Lamb goes with" in (await cook.say("what goes with lamb?")).text


async def test_add_takes_any_ingredient(cook):
    for person in (cook, cook.in_group()):
        choosing = await person.tap(await person.say("/pair lamb"), "＋ Add")
        assert "Lamb + quince go with" in (await person.reply(choosing, "quince")).text


@pytest.mark.parametrize(
    "text", ["lamb, mint, greek, no garlic, vegetarian", "/swap butter vegan", "herbs for lamb"]
)
async def test_a_shared_list_is_the_same_list_in_every_language(cook, engine, text):
    for cook.language in engine.reader.books:
        reply = await cook.say(text)
        shown = reply.text
        await cook.reply_to(cook.tapping(reply, list(reply.buttons.values())[-1]))
        [query] = [b["switch_inline_query"] for b in reply.buttons.values() if isinstance(b, dict)]
        posted = cook.post((await cook.inline(query))["results"][0])
        assert posted.text.splitlines()[-5:] == shown.splitlines()[-5:], query


@pytest.mark.parametrize(
    "text", ["hi", "спасибо", "what's the weather like?", "https://example.com/x"]
)
async def test_small_talk_gets_a_line_and_something_to_tap(cook, text):
    reply = await cook.say(text)
    assert not reply.names
    assert (await cook.reply_to(cook.tapping(reply, next(iter(reply.buttons.values()))))).names


async def test_no_answer_has_more_than_two_rows_of_buttons(cook):
    texts = ("lamb", "pesto, nut-free", "/swap egg", "/cook egg, rice", "/drink salmon", "borscht",
             "/season", "сметана", "lamb, beek", "/why lamb, mint")  # fmt: skip
    for text in texts:
        assert 1 <= len((await cook.say(text)).markup["inline_keyboard"]) <= 2, text


async def test_a_stand_in_says_how_much_and_for_what(cook):
    assert "Milk + lemon" in (await cook.say("/swap buttermilk")).text
    scaled = await cook.say("how much oil for 100 g butter")
    assert "For 100 g butter:\n1. Vegetable oil: " in scaled.text
    binding = await cook.tap(await cook.say("/swap egg"), "To bind")
    assert "flaxseed" in " ".join(binding.names)


async def test_drinks_suit_the_diet_and_one_has_no_alcohol(cook):
    assert "no alcohol" in (await cook.say("/drink salmon")).text
    await cook.say("/diet halal")
    reply = await cook.say("/drink salmon")
    assert reply.text.count("no alcohol") == len(reply.names) > 1


async def test_a_list_leans_to_a_language_or_a_home_cuisine_until_it_is_undone(cook):
    worldwide = (await cook.say("sour cream")).text
    leaning = await cook.say("сметана")
    assert "Eastern European" in leaning.text.splitlines()[1]
    assert (await cook.tap(leaning, "All cuisines")).text == worldwide
    assert "Your home cuisine: Mexican" in (await cook.say("/cuisine mexican")).text
    assert "Mexican" in (await cook.say("sour cream")).text.splitlines()[1]
    await cook.tap(await cook.say("/cuisine"), "✓ Mexican")
    assert (await cook.say("sour cream")).text == worldwide
