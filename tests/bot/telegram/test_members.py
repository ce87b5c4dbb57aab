"""A group's table follows who is in the group."""

from bot.core.commands import Action
from bot.core.encoding import Encoding
from bot.core.request import Operation, Request
from bot.core.saved import NOBODY
from tests.fake_telegram.messages import BOT
from tests.fake_telegram.rules import Refusal


async def offers_cheese(person):
    return "mozzarella" in (await person.say("/pair basil")).names


async def test_a_member_who_left_unannounced_binds_nobody(cook, friend, admin, telegram):
    await cook.in_group().say("/diet vegan")
    telegram.groups.statuses[-100, cook.id] = "left"
    assert await offers_cheese(friend.in_group())


async def test_in_doubt_a_member_stays(cook, friend, telegram):
    await cook.in_group().say("/diet vegan")
    telegram.refuse("getChatMember", Refusal("Bad Gateway", 502))
    assert not await offers_cheese(friend.in_group())


async def test_an_admin_bot_hears_at_once_of_a_member_who_is_removed(cook, friend, telegram):
    member, other = cook.in_group(), friend.in_group()
    telegram.groups.statuses[-100, BOT["id"]] = "administrator"
    await member.say("/diet vegan")
    assert not await offers_cheese(other)
    telegram.push(other.changing(member.user, "member", "kicked"))
    assert await offers_cheese(other)


async def test_the_table_goes_with_the_bot_which_greets_once_on_joining(cook, telegram):
    member = cook.in_group()
    await member.say("/diet vegan")
    telegram.push(member.changing(BOT, "member", "kicked"))
    greeting = await member.reply_to(member.changing(BOT, "kicked", "member"))
    assert greeting.reply_to is None
    assert await member.is_ignored({"message": member.message(new_chat_members=[BOT])})
    assert await member.is_ignored(member.changing(BOT, "member", "administrator"))
    assert await offers_cheese(member)


async def test_only_a_groups_admin_clears_the_table(cook, friend, telegram, engine):
    member, other = cook.in_group(), friend.in_group()
    await cook.say("/diet nut-free")
    page = await member.say("/diet vegan")
    packed = Encoding.of(engine).pack(Request(Action.DIET, operation=Operation.CLEAR))
    clear = f">{packed.data}{NOBODY}"
    assert "admins" in await member.toast_for(member.tapping(page, clear))
    assert not await offers_cheese(other)
    telegram.groups.statuses[-100, other.id] = "administrator"
    await other.reply_to(other.tapping(page, clear))
    assert await offers_cheese(other)
    assert "nut-free" in (await cook.say("/diet")).text
