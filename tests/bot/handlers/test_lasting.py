"""An allergy lasts until its owner removes it."""

import random
import sqlite3
from contextlib import closing

import pytest

from bot.core.saved import MAX_EXCLUSIONS
from bot.dispatch import dispatcher
from tests.disk import Disk

ALLERGY = "I'm allergic to peanuts"


def execute(folder, statement, *values):
    with closing(sqlite3.connect(folder.database)) as connection, connection:
        return connection.execute(statement, values).fetchall()


async def diet_of(person):
    return (await person.say("/diet")).text.splitlines()[0]


@pytest.mark.parametrize("text", [ALLERGY, f"grape jelly, {ALLERGY}", f"/swap butter, {ALLERGY}"])
async def test_it_is_saved_whatever_is_asked_and_says_so_once(cook, text):
    reply = await cook.say(text)
    assert reply.text.splitlines()[-1].startswith("✓ Saved until you remove it: ")
    assert len(reply.buttons) < 10
    assert "peanut butter" not in (await cook.say("grape jelly")).names
    assert "Undo" not in (await cook.say(text)).buttons


async def test_undo_removes_only_what_was_new(cook):
    await cook.say("/diet no kiwi")
    reply = await cook.say("grape jelly, I'm allergic to kiwi and banana")
    names = reply.names
    undone = await cook.tap(reply, "Undo")
    assert undone.text.endswith("No longer saved: without banana.")
    assert undone.names == names
    await cook.tap(undone, "More")
    assert await diet_of(cook) == "Your diet: without kiwi"


async def test_undo_under_a_statement_is_as_brief_as_the_saving(cook):
    undone = await cook.tap(await cook.say(ALLERGY), "Undo")
    assert undone.text.startswith("Your diet: anything goes")
    assert list(undone.buttons) == ["Show my diets"]


async def test_in_a_group_it_joins_the_speakers_rows_and_only_they_can_undo(cook, friend):
    speaker, other = cook.in_group(), friend.in_group()
    await other.say("/diet vegan")
    reply = await speaker.say(f"/pair grape jelly, {ALLERGY}")
    assert "person who asked" in await other.toast_for(other.tapping(reply, reply.buttons["Undo"]))
    assert "peanut butter" not in (await other.say("/pair grape jelly")).names
    assert "anything goes" in await diet_of(cook)
    await speaker.tap(reply, "Undo")
    assert await diet_of(other) == "This table's diet: vegan"


async def test_a_reply_to_the_list_neither_undoes_nor_saves_again(cook):
    reply = await cook.say(f"grape jelly, {ALLERGY}")
    await cook.reply(reply, "more")
    assert "peanut" in await diet_of(cook)
    await cook.tap(await cook.tap(reply, "Undo"), "More")
    assert "anything goes" in await diet_of(cook)


async def test_inline_nothing_is_saved(cook):
    posted = cook.post((await cook.inline(f"grape jelly, {ALLERGY}"))["results"][0])
    assert "Saved" not in posted.text
    await cook.tap(posted, "More")
    assert "anything goes" in await diet_of(cook)


@pytest.mark.parametrize("before", ["/about", "basil"])
async def test_lifting_in_plain_words_asks_first(cook, before):
    await cook.say("/diet vegan")
    await cook.say(before)
    question = await cook.say("I'm not vegan anymore")
    assert "Shall I drop this: vegan?" in question.text
    assert "vegan" in await diet_of(cook)
    await cook.tap(question, "Yes")
    assert "anything goes" in await diet_of(cook)


async def test_a_refused_save_says_so_and_still_filters_its_list(cook, folder, engine):
    await cook.say("/diet mild")
    spices = [food.id for food in engine.lexicon.ingredients if food.role == "spice"]
    execute(
        folder, "UPDATE profiles SET settings = ?", f'{{"excluded": {spices[:MAX_EXCLUSIONS]}}}'
    )
    reply = await cook.say("basil, I'm vegan and allergic to tomato")
    assert reply.names
    assert "tomato" not in reply.names
    assert "Saved until you remove it: vegan." in reply.text
    assert "Not saved, so later answers will not follow it: without tomato." in reply.text


async def test_an_exclusion_whose_food_is_gone_is_kept_and_warned_of(cook, folder):
    await cook.say("/diet mild")
    execute(folder, "UPDATE profiles SET settings = ?", '{"excluded": [30000]}')
    await cook.say(ALLERGY)
    assert "renamed or removed" in (await cook.say("basil")).text
    await cook.tap(await cook.say("/diet"), "Drop the old entry")
    assert "renamed or removed" not in (await cook.say("basil")).text
    assert "peanut" in await diet_of(cook)


async def test_share_leaves_out_a_saved_allergy(cook):
    menu = await cook.tap(await cook.say(f"grape jelly, {ALLERGY}"), "Narrow…")
    assert menu.buttons["Share"]["switch_inline_query"] == "grape jelly"


TEXTS = (
    "/pair basil", "/pair lamb, no garlic", "/cook egg, rice", "/swap butter", "/swap",
    "/pair more",
    "/cuisine off", "/cuisine thai", "/pantry clear", "/pantry rice, egg", "/language en", "/diet",
    "/diet mild", "/diet mild off", "/pair I can eat kiwi again",
    "/pair chicken, my kid has allergies", "/pair kiwi", "/help", "/pair " + "leek, " * 900,
)  # fmt: skip
REMOVING = ("Undo", "Yes", "✓ Without kiwi")


@pytest.mark.parametrize("seed", range(8))
async def test_no_messages_taps_or_faults_drop_it_unless_its_owner_does(
    cook, friend, bot, folder, telegram, monkeypatch, expected_errors, request, seed
):
    expected_errors.append("database is not answering")
    monkeypatch.setattr(dispatcher, "UNSTORED_WAIT", 0.01)
    chance, disk = random.Random(seed), Disk(folder)
    request.addfinalizer(disk.remove)
    people = [cook.in_group(), friend.in_group()] if seed % 2 else [cook]
    owner = people[0]

    async def act(person, update):
        """Replies keep their order, so the update is dealt with once this page comes."""
        since = len(telegram.calls)
        telegram.push(update)
        telegram.push({"message": person.message("/about")})
        await telegram.until(lambda call: call.shown and "Data version" in call.shown.text, since)

    async def step():
        person, kind = chance.choice(people), chance.random()
        taps = [
            person.tapping(shown, data)
            for shown in telegram.messages.values()
            for label, data in shown.buttons.items()
            if isinstance(data, str) and label != "Chart"
            if not (person is owner and label in REMOVING)
        ]
        if kind < 0.4 and taps:
            await act(person, chance.choice(taps))
        elif kind < 0.75:
            await act(person, {"message": person.message(chance.choice(TEXTS))})
        elif kind < 0.85:
            disk.pull()
        elif kind < 0.9:
            execute(folder, "UPDATE memos SET expires = 0")  # a long silence
        else:
            await disk.plug()
            if kind > 0.96:
                await bot.start()

    for _ in range(5):
        await step()
    await act(owner, {"message": owner.message("/pair strawberry, I'm allergic to kiwi")})
    for _ in range(30):
        await step()
        since = len(telegram.calls)  # a restart may repeat an earlier reply first
        telegram.push({"message": owner.message("/pair banana")})
        listed = await telegram.until(lambda c: c.shown and "Banana goes" in c.shown.text, since)
        text = listed.shown.text
        assert "kiwi" in text.partition("filtered: ")[2].split("\n")[0], text
    await disk.plug()
    await bot.start()
    assert "kiwi" in (await owner.say("/diet")).text
