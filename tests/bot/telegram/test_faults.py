import asyncio
import time

import pytest

from bot.dispatch.queues import PER_PRIVATE_CHAT
from bot.settings import SettingsError
from bot.telegram import polling
from bot.telegram.pacing import ChatRates, Rate
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import stop_process
from tests.fake_telegram.rules import Refusal
from tests.fake_telegram.server import TOKEN


def sent_to(telegram, person):
    return [call for call in telegram.made("sendMessage") if call.shown.chat_id == person.chat_id]


async def test_retry_after_is_obeyed_and_holds_up_only_that_chat(cook, friend, telegram):
    refused = asyncio.Event()

    async def limit_once(_, method, parameters):
        if parameters.get("chat_id") == cook.id and not refused.is_set():
            refused.set()
            raise Refusal("Too Many Requests: retry after 2", 429, retry_after=2)

    telegram.interfere, started = limit_once, time.monotonic()
    for text in ("leek", "lamb"):
        telegram.push({"message": cook.message(text)})
    await refused.wait()
    await friend.say("fig")
    assert not sent_to(telegram, cook)
    await telegram.until(lambda _: len(sent_to(telegram, cook)) == 2)
    first, second = sent_to(telegram, cook)
    assert first.at - started >= 1.99
    assert ("Leek" in first.shown.text, "Lamb goes" in second.shown.text) == (True, True)


async def test_server_faults_and_cut_connections_are_retried(cook, telegram):
    cuts = ["sendMessage", "getUpdates"]

    async def cut(request, method, _):
        if method in cuts:
            cuts.remove(method)
            request.transport.abort()
            raise Refusal("gone", 500)

    telegram.interfere = cut
    telegram.refuse("sendMessage", Refusal("Bad Gateway", 502), times=2)
    assert (await cook.say("leek")).names
    assert (await cook.say("lamb")).names
    assert not cuts


async def test_a_flood_is_told_once_and_delays_nobody(bot, friend, telegram):
    await bot.start(ChatRates(Rate(1, 0.2), Rate(1000, 1)))
    flooder = Person(telegram, 666)
    for _ in range(150):
        telegram.push({"message": flooder.message("leek")})
    await friend.say("fig")
    assert len(sent_to(telegram, flooder)) < PER_PRIVATE_CHAT
    await telegram.until(lambda _: len(sent_to(telegram, flooder)) > PER_PRIVATE_CHAT)
    telegram.push({"message": flooder.message("fig")})
    await telegram.until(lambda _: "Fig goes" in sent_to(telegram, flooder)[-1].shown.text)
    texts = [call.shown.text for call in sent_to(telegram, flooder)]
    assert sum("Slow down" in text for text in texts) == 1
    assert len(texts) < 2 * PER_PRIVATE_CHAT


@pytest.mark.parametrize("limit", ["overall", "group"])
async def test_sending_rates_are_kept(bot, telegram, limit):
    if limit == "overall":
        await bot.start(messages_per_second=5)
    else:
        await bot.start(ChatRates(Rate(1000, 1), Rate(5, 1)))
    started = time.monotonic()
    for number in range(11):
        person = Person(telegram, 2000 + number, group=-100 if limit == "group" else None)
        telegram.push({"message": person.message("/pair leek")})
    await telegram.until(lambda _: len(telegram.made("sendMessage")) == 11)
    for place, call in enumerate(telegram.made("sendMessage")):
        assert call.at - started >= place // 5 - 0.01


async def test_an_update_that_cannot_be_parsed_blocks_nothing(cook, expected_errors):
    expected_errors.append("could not be read")
    for broken in ({"message": {"text": "no chat"}}, {"message": 5}, {"new_kind": {}}):
        assert await cook.is_ignored(broken)
    assert (await cook.say("leek \ud800")).names


async def test_the_network_may_be_away_at_start_and_later(bot, friend, telegram):
    await telegram.stop()
    starting = asyncio.create_task(bot.start())
    for _ in range(2):
        await asyncio.sleep(1)
        await telegram.start(telegram.port)
        await starting
        assert (await friend.say("leek")).names
        await telegram.stop()


async def test_polling_leaves_a_live_webhook_alone_unless_told(bot, telegram):
    telegram.webhook = {"url": "https://example.com/hook"}
    with pytest.raises(SettingsError, match="REPLACE_WEBHOOK"):
        await bot.start()
    assert telegram.webhook["url"]
    await bot.start(replace_webhook=True)
    assert not telegram.webhook["url"]


async def test_a_409_is_explained_and_survived(
    bot, friend, telegram, caplog, monkeypatch, expected_errors
):
    expected_errors.append("409")
    monkeypatch.setattr(polling, "AFTER_CONFLICT", 0.01)
    telegram.refuse("getUpdates", Refusal("terminated by other getUpdates request", 409))
    await bot.start()
    assert (await friend.say("leek")).names
    assert "another copy of this bot is polling" in caplog.text


async def test_a_crash_loses_neither_an_update_nor_a_confirmed_diet(
    launch, friend, telegram, database_url
):
    process = await launch(DATABASE_URL=database_url)
    await friend.say("/diet vegan")
    telegram.refuse("sendMessage", Refusal("Too Many Requests", 429, retry_after=60))
    since = len(telegram.calls)
    telegram.push({"message": friend.message("basil")})
    await telegram.until(lambda call: call.method == "getUpdates" and not telegram.updates, since)
    await asyncio.sleep(0.5)
    await stop_process(process, kill=True)
    assert not any("Basil" in call.shown.text for call in sent_to(telegram, friend))
    await launch(DATABASE_URL=database_url)
    reply = await telegram.until(lambda call: call.shown and "Basil goes" in call.shown.text)
    assert "Vegan" in reply.shown.text


async def test_sigterm_under_load_stops_in_time_and_hands_on_the_rest(launch, telegram):
    process = await launch(MESSAGES_PER_SECOND=5)
    for number in range(300):
        telegram.push({"message": Person(telegram, 3000 + number).message("leek")})
    await telegram.until(lambda call: call.shown)
    assert await asyncio.wait_for(stop_process(process), 10) == 0
    assert len(telegram.made("sendMessage")) < 300
    await launch()
    await telegram.until(
        lambda _: len({c.shown.chat_id for c in telegram.made("sendMessage")}) == 300
    )


async def test_logs_hold_no_token_and_no_text(launch, friend, telegram, folder, expected_errors):
    expected_errors += ["Dropped an update", "refused a reply"]
    process = await launch()
    telegram.refuse("sendMessage", Refusal("something about xylophone"))
    telegram.push({"message": friend.message("xylophone")})
    telegram.push({"message": {"text": "xylophone", "date": "xylophone"}})
    await friend.say("/about")
    await stop_process(process)
    wrong = await launch(wait=False, TELEGRAM_BOT_TOKEN="1:wrong-secret")
    assert await wrong.wait() == 1
    log = (folder.path / "bot.log").read_text()
    assert "Dropped an update" in log
    assert "TELEGRAM_BOT_TOKEN: Telegram does not accept it" in log
    assert not any(
        secret in log for secret in (TOKEN.partition(":")[2], "wrong-secret", "xylophone")
    )
