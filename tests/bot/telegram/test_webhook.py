import asyncio
import io

import pytest

from bot.settings import SettingsError
from bot.telegram import webhook
from tests.conftest import WEBHOOK_URL
from tests.fake_telegram.rules import Refusal


async def test_the_secret_is_enforced_without_being_set(bot, admin, telegram):
    await bot.start_webhook()
    assert telegram.webhook["url"] == WEBHOOK_URL
    update = telegram.numbered({"message": admin.message("/reload")})
    for secret in ("", "guess", "é"):
        assert await telegram.post(bot.port, secret, json=update) == 403
    assert (await bot.ask(admin, "leek")).names
    assert len(telegram.made("sendMessage")) == 1


async def test_a_repeated_update_is_answered_once_even_across_a_restart(bot, friend, telegram):
    await bot.start_webhook()
    update = telegram.numbered({"message": friend.message("leek")})
    assert await asyncio.gather(*(bot.post(update) for _ in range(5))) == [200] * 5
    await bot.start_webhook()
    assert await bot.post(update) == 200
    await bot.ask(friend, "/about")
    assert len(telegram.made("sendMessage")) == 2


async def test_bad_bodies_are_refused(bot, telegram, expected_errors):
    expected_errors.append("could not be read")
    await bot.start_webhook()
    for body in (b"{", b"[]", b"\xff", b'{"update_id": "x"}', b"[" * 100_000):
        assert await telegram.post(bot.port, data=body) == 400
    assert await telegram.post(bot.port, data=io.BytesIO(b" " * (2**20 + 1))) == 413
    assert await bot.post({"message": 5}) == 200


async def test_the_response_carries_an_inline_answer(bot, friend, telegram):
    await bot.start_webhook()
    await bot.ask(friend, "/diet vegan")
    telegram.refuse("answerInlineQuery", Refusal("it is not to be called"))
    assert await bot.post(friend.typing("basil")) == 200
    [answer] = telegram.made("answerInlineQuery")
    posted = friend.post(answer.parameters["results"][0])
    assert posted.names == (await bot.ask(friend, "basil")).names != []


async def test_a_409_from_an_overlapping_start_is_survived(bot, friend, telegram, monkeypatch):
    monkeypatch.setattr(webhook, "AFTER_CONFLICT", 0.01)
    telegram.refuse("setWebhook", Refusal("terminated by other setWebhook", 409), times=2)
    await bot.start_webhook()
    assert (await bot.ask(friend, "leek")).names


async def test_a_revoked_token_stops_the_bot_and_the_updates_are_kept(bot, friend, telegram):
    await bot.start_webhook()
    await telegram.until(lambda _: len(telegram.made("setMyShortDescription")) == 8)
    telegram.token = "revoked"
    assert await bot.post({"message": friend.message("leek")}) == 200
    with pytest.raises(SettingsError, match="TELEGRAM_BOT_TOKEN"):
        await bot.ended()
    telegram.token = "4242:the-new-token"
    await bot.start_webhook(telegram_bot_token=telegram.token)
    assert "Leek goes with" in (await telegram.until(lambda call: call.shown)).shown.text
