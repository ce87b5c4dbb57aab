"""What any handler can count on. Each test puts a small one of its own in place of /swap."""

import pytest
from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.request import Request
from bot.core.saved import MAX_AT_HAND, MAX_EXCLUSIONS, Edit, Profile
from bot.handlers import routing
from bot.storage import memos
from bot.telegram import understanding
from bot.views.screen import Button, CopyButton, LinkButton, Prompt, Screen, ShareButton
from engine import Query, Region
from tests.fake_telegram.messages import DIRECT_MESSAGES
from tests.fake_telegram.people import Person
from tests.fake_telegram.rules import Refusal


@pytest.fixture
async def cook(bot, telegram, database_url):
    await bot.start(database_url=database_url)
    return Person(telegram, 1001)


@pytest.fixture
def swap_is(monkeypatch):
    def put(reply=lambda _: Screen(["Done"]), change=None):
        ours, usual = routing.Functions(reply, change), routing.functions_of
        monkeypatch.setattr(
            routing, "functions_of", lambda action: ours if action is Action.SWAP else usual(action)
        )

    return put


@pytest.fixture
def heard(monkeypatch):
    """What the reader was handed, each time."""
    calls, read = [], understanding.read

    def listen(typed, background, engine):
        calls.append((typed, background))
        return read(typed, background, engine)

    monkeypatch.setattr(understanding, "read", listen)
    return calls


def foods(request):
    return request and [food.name for food in request.query.ingredients]


async def test_links_sharing_and_copying(cook, swap_is):
    row = [
        LinkButton("A", "https://example.com/a"),
        ShareButton("B", "leek"),
        CopyButton("C", "fig"),
    ]
    swap_is(lambda _: Screen(["Text"], [row]))
    assert (await cook.say("/swap leek")).markup["inline_keyboard"] == [[
        {"text": "A", "url": "https://example.com/a"},
        {"text": "B", "switch_inline_query": "leek"},
        {"text": "C", "copy_text": {"text": "fig"}},
    ]]  # fmt: skip


@pytest.mark.parametrize("url", ["http://nas:9000/r/1", "http://localhost/", "http://a.b:99999/"])
async def test_a_link_that_telegram_would_refuse_costs_only_its_button(cook, swap_is, url):
    swap_is(lambda _: Screen(["Text"], [[LinkButton("A", url)], [CopyButton("C", "fig")]]))
    assert list((await cook.say("/swap leek")).buttons) == ["C"]


async def test_a_channels_direct_messages_get_no_share_button(cook):
    stranger = cook.in_group(DIRECT_MESSAGES)
    menu = await stranger.tap(await stranger.say("leek"), "Narrow…")
    assert "Overview" in menu.buttons
    assert "Share" not in menu.buttons


@pytest.mark.parametrize(
    ("refusal", "kept"),
    [
        ("inline keyboard button URL 'https://a.b/1' is invalid: Wrong HTTP URL", "BCD"),
        ("BUTTON_TYPE_INVALID", "ABD"),
    ],
)
async def test_any_other_refused_button_costs_only_itself(cook, swap_is, telegram, refusal, kept):
    links = [LinkButton("A", "https://a.b/1"), LinkButton("B", "https://a.b/2")]
    others = [ShareButton("C", "leek"), Button("D", Request(Action.HELP))]
    swap_is(lambda _: Screen(["Text"], [links, others]))
    telegram.refuse("sendMessage", Refusal(refusal))
    assert "".join((await cook.say("/swap leek")).buttons) == kept


async def test_the_answer_to_a_prompt_comes_with_its_command(cook, swap_is, heard):
    swap_is(lambda _: Screen(["Which?"], prompt=Prompt(Action.SURPRISE, "butter")))
    member = cook.in_group()
    prompt = await member.say("/swap")
    assert prompt.markup["input_field_placeholder"] == "butter"
    assert (await member.reply(prompt, "leek")).text == (await member.say("/surprise leek")).text
    await member.reply(await member.say("/help"), "leek")
    assert heard[-1][0].action is None


async def test_a_request_too_big_for_a_button_is_stored_until_it_expires(
    cook, swap_is, engine, monkeypatch
):
    many = tuple(engine.lexicon.ingredients[300:320])
    button = Button("Go", Request(Action.SWAP, Query(many)))
    swap_is(lambda context: Screen([str(len(context.query.ingredients))], [[button]]))
    shown = await cook.say("/swap leek")
    assert int((await cook.tap(shown, "Go")).text) == len(many)
    monkeypatch.setattr(memos, "BUTTON_LIFE", -1)
    button = Button("Go", Request(Action.SWAP, Query(many[::-1])))
    shown = await cook.say("/swap leek")
    assert "ask again" in await cook.toast_for(cook.tapping(shown, shown.buttons["Go"]))


async def test_the_last_private_lookup_is_handed_on_until_it_is_forgotten(
    cook, bot, heard, telegram, database_url
):
    for text in ("/pair lamb", "/pair fig"):  # in one batch
        telegram.push({"message": cook.message(text)})
    await telegram.until(lambda _: len(telegram.sent_to(cook)) == 2)
    await cook.in_group().say("/pair leek")
    await bot.start(database_url=database_url)
    for text in ("/pair kale", "/forget", "/pair plum"):
        await cook.say(text)
    assert [foods(background.last) for _, background in heard] == [
        None,
        ["lamb"],
        None,
        ["fig"],
        None,
    ]


async def test_a_reply_to_a_list_comes_with_that_lists_request(cook, friend, heard):
    shown = await cook.in_group().say("/pair vegan tofu, mint")
    await friend.in_group().reply(shown, "leek")
    replied = heard[-1][1].replied
    assert (foods(replied), replied.query.diets) == (["tofu", "mint"], {"vegan"})


async def test_every_setting_is_saved_kept_to_its_place_and_forgotten(cook, friend, swap_is):
    seen = []
    wanted = Profile(
        frozenset({"vegan"}), frozenset({1}), frozenset({2, 3}), "en", "thai", Region.SOUTH
    )

    def show(context):
        seen.append(context.saved)
        return Screen(["Done"])

    async def saved(person, change=None):
        swap_is(show, lambda *_: change)
        await person.say("/swap leek")
        return seen[-1]

    assert (await saved(cook, Edit(add=wanted))).own == wanted
    in_group = await saved(cook.in_group(), Edit(add=Profile(excluded=frozenset({4}))))
    assert (in_group.own.pantry, in_group.restrictions.excluded) == (set(), {1, 4})
    assert (await saved(friend.in_group())).restrictions.excluded == {4}
    less = await saved(cook, Edit(remove=Profile(pantry=frozenset({2}), cuisine="thai")))
    assert less.own == replace(wanted, pantry={3}, cuisine=None)
    await cook.say("/forget")
    assert (await saved(cook)).own == Profile()
    assert not (await saved(friend.in_group())).table


@pytest.mark.parametrize(
    ("field", "limit"), [("pantry", MAX_AT_HAND), ("excluded", MAX_EXCLUSIONS)]
)
async def test_a_change_past_a_limit_is_refused_whole(cook, swap_is, field, limit):
    def count(context):
        return Screen([str(len(getattr(context.saved.own, field)))])

    async def add(numbers):
        swap_is(count, lambda *_: Edit(add=Profile(**{field: frozenset(numbers)})))
        return (await cook.say("/swap leek")).text.splitlines()[0]

    assert await add(range(limit - 1)) == str(limit - 1)
    assert f"{limit} foods at most" in await add([1000, 1001])
    assert await add([1002]) == str(limit)


async def test_a_pantry_cannot_be_changed_from_a_group(cook, swap_is):
    swap_is(change=lambda *_: Edit(add=Profile(pantry=frozenset({1}))))
    assert "private" in (await cook.in_group().say("/swap leek")).text


@pytest.mark.parametrize("part", ["reply", "change"])
async def test_a_fault_in_a_handler_gets_an_apology(cook, swap_is, part, expected_errors):
    expected_errors.append("ZeroDivisionError")
    swap_is(**{part: lambda *_: 1 / 0})
    assert "something went wrong" in (await cook.say("/swap leek")).text
    assert (await cook.say("leek")).names


async def test_a_request_that_cannot_be_stored_fails_alone(
    cook, friend, telegram, monkeypatch, expected_errors
):
    expected_errors.append("out of its range")
    monkeypatch.setattr(understanding, "read", lambda *_: Request(Action.DIET, page=-1))
    telegram.push({"message": friend.message("/about")})
    assert "something went wrong" in (await cook.say("leek")).text
    await telegram.until(lambda _: telegram.sent_to(friend))
