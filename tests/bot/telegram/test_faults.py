import asyncio
import time

import pytest

from bot.settings import SettingsError
from bot.telegram import api, http, polling
from bot.telegram.pacing import ChatRates, Rate
from tests.conftest import eventually
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import free_port
from tests.fake_telegram.rules import Refusal


def sent_to(telegram, person):
    return [call for call in telegram.made("sendMessage") if call.shown.chat_id == person.chat_id]


async def test_retry_after_is_obeyed_and_holds_up_only_that_chat(cook, friend, telegram):
    refused, started = telegram.hold(cook.id, seconds=1), time.monotonic()
    for text in ("leek", "lamb"):
        telegram.push({"message": cook.message(text)})
    await refused.wait()
    await friend.say("fig")
    assert not sent_to(telegram, cook)
    await telegram.until(lambda _: len(sent_to(telegram, cook)) == 2)
    first, second = sent_to(telegram, cook)
    assert first.at - started >= 0.99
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


@pytest.mark.parametrize("limit", ["overall", "group"])
async def test_sending_rates_are_kept(bot, telegram, limit):
    if limit == "overall":
        await bot.start(messages_per_second=20)
    else:
        await bot.start(ChatRates(Rate(1000, 1), Rate(20, 1)))
    started = time.monotonic()
    for number in range(21):
        person = Person(telegram, 2000 + number, group=-100 if limit == "group" else None)
        telegram.push({"message": person.message("/pair leek")})
    await telegram.until(lambda _: len(telegram.made("sendMessage")) == 21)
    for place, call in enumerate(telegram.made("sendMessage")):
        assert call.at - started >= place // 20 - 0.01


async def test_an_update_that_cannot_be_parsed_blocks_nothing(cook, expected_errors):
    expected_errors.append("could not be read")
    for broken in ({"message": {"text": "no chat"}}, {"message": 5}, {"new_kind": {}}):
        assert await cook.is_ignored(broken)
    assert (await cook.say("leek \ud800")).names


async def test_the_network_may_be_away_at_start_and_later(bot, friend, telegram):
    await telegram.stop()
    starting = asyncio.create_task(bot.start())
    for _ in range(2):
        await asyncio.sleep(0.2)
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


async def test_a_late_answer_from_telegram_sends_a_reply_twice_at_most(
    bot, friend, telegram, monkeypatch, expected_errors
):
    assert http.READ_TIMEOUT > polling.LONG_POLL > 11
    expected_errors.append("refused a reply: TimedOut")
    monkeypatch.setattr(http, "READ_TIMEOUT", 0.2)
    await bot.start_webhook()
    telegram.latency = 0.3  # it delivers the message, and says so too late
    await bot.ask(friend, "leek")
    await bot.post({"message": friend.message("fig")})
    await telegram.until(lambda call: call.shown and "Fig goes" in call.shown.text)
    telegram.latency = 0
    assert sum("Leek goes" in shown.text for shown in telegram.sent_to(friend)) == 2


async def test_an_inline_answer_outlasts_several_time_outs(cook, telegram):
    telegram.refuse("answerInlineQuery", Refusal("Gateway Timeout", 504), times=3)
    telegram.push(cook.typing("leek"))
    answer = await telegram.until(lambda call: call.method == "answerInlineQuery", patience=10)
    assert "Leek" in answer.parameters["results"][0]["title"]


async def test_a_proxy_is_used_and_its_absence_is_named(bot, friend, telegram, monkeypatch, caplog):
    """The fake server answers for any host, as a proxy does."""
    monkeypatch.setattr(api, "WARNING_PAUSE", api.FIRST_PAUSE)
    monkeypatch.setenv("HTTP_PROXY", telegram.url)
    await telegram.stop()
    starting = asyncio.create_task(bot.start(telegram_api_url=f"http://127.0.0.1:{free_port()}"))
    await eventually(lambda: "Cannot connect to the proxy" in caplog.text)
    await telegram.start(telegram.port)
    await starting
    assert (await friend.say("leek")).names


async def test_https_goes_through_its_proxy_whose_refusal_is_named(bot, monkeypatch, caplog):
    asked = []

    async def refuse(reader, writer):
        asked.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        writer.close()

    monkeypatch.setattr(api, "WARNING_PAUSE", api.FIRST_PAUSE)
    async with await asyncio.start_server(refuse, "127.0.0.1") as proxy:
        monkeypatch.setenv(
            "HTTPS_PROXY", f"http://me:secret@127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        )
        starting = asyncio.create_task(
            bot.start(telegram_api_url=f"https://127.0.0.1:{free_port()}")
        )
        await eventually(lambda: "The proxy answered 407" in caplog.text)
        await bot.stop()
        await starting
    assert asked[0].startswith(b"CONNECT 127.0.0.1:")
    assert b"Proxy-Authorization: Basic" in asked[0]
    assert "secret" not in caplog.text


async def test_a_token_revoked_while_polling_stops_the_bot(cook, bot, telegram):
    telegram.token = "revoked"
    telegram.push({"message": cook.message("leek")})
    with pytest.raises(SettingsError, match="TELEGRAM_BOT_TOKEN"):
        await bot.ended()


async def test_a_wrong_token_is_named_at_the_start(bot):
    with pytest.raises(SettingsError, match=r"^TELEGRAM_BOT_TOKEN: Telegram does not accept it\.$"):
        await bot.start(telegram_bot_token="1:wrong-secret")
