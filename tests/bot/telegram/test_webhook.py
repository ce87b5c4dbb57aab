import asyncio
import os
import shlex
import sys

import aiohttp
import pytest

from tests.conftest import ROOT
from tests.fake_telegram.process import free_port, stop_process
from tests.fake_telegram.rules import Refusal

URL = "https://example.com/some/hook"


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def post(http, telegram):
    async def post(port, secret=None, **body):
        headers = {
            "X-Telegram-Bot-Api-Secret-Token": telegram.webhook["secret"]
            if secret is None
            else secret
        }
        async with http.post(
            f"http://127.0.0.1:{port}/some/hook", headers=headers, **body
        ) as response:
            return response.status

    return post


@pytest.fixture
async def port(bot):
    port = free_port()
    await bot.start(webhook_url=URL, port=port)
    return port


@pytest.fixture
def ask(post, telegram):
    async def ask(port, person, text):
        since = len(telegram.calls)
        assert await post(port, json=telegram.numbered({"message": person.message(text)})) == 200
        return (await telegram.until(lambda call: call.shown, since)).shown

    return ask


async def test_the_secret_is_enforced_without_being_set(port, post, ask, admin, telegram):
    assert telegram.webhook["url"] == URL
    update = telegram.numbered({"message": admin.message("/reload")})
    assert [await post(port, secret, json=update) for secret in ("", "guess", "é")] == [403] * 3
    assert (await ask(port, admin, "leek")).names
    assert len(telegram.made("sendMessage")) == 1


async def test_a_repeated_update_is_answered_once_even_across_a_restart(
    port, post, ask, bot, friend, telegram
):
    update = telegram.numbered({"message": friend.message("leek")})
    assert await asyncio.gather(*(post(port, json=update) for _ in range(5))) == [200] * 5
    await bot.start(webhook_url=URL, port=port)
    assert await post(port, json=update) == 200
    await ask(port, friend, "/about")
    assert len(telegram.made("sendMessage")) == 2


async def test_bad_bodies_are_refused(port, post, expected_errors):
    expected_errors.append("could not be read")
    for body in (b"{", b"[]", b"\xff", b'{"update_id": "x"}', b"[" * 100_000):
        assert await post(port, data=body) == 400
    assert await post(port, data=b" " * (2**20 + 1)) == 413
    assert await post(port, json={"update_id": 1, "message": 5}) == 200


async def test_the_procfile_works_as_written(launch, http, friend):
    kind, command = (ROOT / "Procfile").read_text().strip().split(": ")
    assert kind == "web"
    port, path = free_port(), os.pathsep.join([os.path.dirname(sys.executable), os.defpath])  # noqa: PTH120
    await launch(shlex.split(command), PORT=port, PATH=path, PYTHONPATH=ROOT)
    assert (await friend.say("leek")).names
    async with http.get(f"http://127.0.0.1:{port}/health") as response:
        assert response.status == 200


async def test_two_replicas_act_as_one(
    launch, postgres, post, ask, friend, admin, telegram, tmp_path
):
    one, two = free_port(), free_port()
    processes = {}
    for port in (one, two):
        path = tmp_path / str(port)
        processes[port] = await launch(path=path, WEBHOOK_URL=URL, PORT=port, DATABASE_URL=postgres)
        (path / "recipes").mkdir()
        (path / "recipes" / "house.csv").write_text("ingredients\n" + "leek; lychee\n" * 30)

    assert "mozzarella" in (await ask(two, friend, "basil")).names
    await ask(one, friend, "/diet vegan")
    assert "mozzarella" not in (await ask(two, friend, "basil")).names

    update = telegram.numbered({"message": admin.message("fig")})
    await asyncio.gather(*(post(port, json=update) for port in (one, two, one, two)))
    await ask(two, admin, "/about")
    assert sum("Fig goes" in call.shown.text for call in telegram.made("sendMessage")) == 1

    await ask(one, admin, "/reload")
    async with asyncio.timeout(120):
        while "lychee" not in (await ask(two, friend, "leek")).names:  # noqa: ASYNC110
            await asyncio.sleep(1)

    telegram.refuse("sendMessage", Refusal("Too Many Requests", 429, retry_after=100))
    assert await post(one, json=telegram.numbered({"message": friend.message("quince")})) == 200
    await stop_process(processes[one], kill=True)
    await telegram.until(lambda call: call.shown and "Quince goes" in call.shown.text)
