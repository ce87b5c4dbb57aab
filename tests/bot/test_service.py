"""The bot as a process of its own."""

import asyncio
import os
import shlex
import sys
from pathlib import Path

import aiohttp

from tests.conftest import ROOT, WEBHOOK_URL, eventually
from tests.fake_telegram.people import Person
from tests.fake_telegram.process import FOODPAIR, free_port, stop_process
from tests.fake_telegram.rules import Refusal
from tests.fake_telegram.server import TOKEN


async def test_a_crash_loses_neither_an_update_nor_a_confirmed_diet(launch, bot, friend, telegram):
    process = await launch()
    await friend.say("/diet vegan")
    held = telegram.hold(friend.id)
    telegram.push({"message": friend.message("basil")})
    await held.wait()
    await eventually(lambda: not telegram.updates)  # it is acknowledged
    await stop_process(process, kill=True)
    await bot.start()
    reply = await telegram.until(lambda call: call.shown and "Basil goes" in call.shown.text)
    assert "vegan" in reply.shown.text.lower()


async def test_sigterm_under_load_stops_in_time_and_hands_on_the_rest(launch, bot, telegram):
    process = await launch(MESSAGES_PER_SECOND=5)
    for number in range(200):
        telegram.push({"message": Person(telegram, 3000 + number).message("leek")})
    await telegram.until(lambda call: call.shown)
    assert await asyncio.wait_for(stop_process(process), 10) == 0
    assert len(telegram.made("sendMessage")) < 200
    await bot.start()
    await telegram.until(
        lambda _: len({call.shown.chat_id for call in telegram.made("sendMessage")}) == 200
    )


async def test_the_procfile_runs_and_its_log_holds_no_token_and_no_text(
    launch, friend, telegram, folder, expected_errors
):
    expected_errors += ["Dropped an update", "refused a reply"]
    kind, command = (ROOT / "Procfile").read_text().strip().split(": ")
    port, path = free_port(), os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    process = await launch(shlex.split(command), PORT=port, PATH=path)
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
        assert (kind, response.status) == ("web", 200)
    telegram.refuse("sendMessage", Refusal("something about xylophone"))
    telegram.push({"message": friend.message("xylophone")})
    telegram.push({"message": {"text": "xylophone", "date": "xylophone"}})
    assert (await friend.say("leek")).names
    telegram.token = "revoked"
    telegram.push({"message": friend.message("xylophone")})
    assert await process.wait() == 1
    log = (folder.path / "bot.log").read_text()
    assert all(said in log for said in (*expected_errors, "TELEGRAM_BOT_TOKEN: Telegram does not"))
    assert not any(secret in log for secret in (TOKEN.partition(":")[2], "xylophone"))


async def test_a_read_only_folder_is_named_before_any_update_is_taken(
    launch, telegram, folder, tmp_path
):
    # Root may write anywhere, until it gives that right up.
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    folder.path.chmod(0o555)
    process = await launch(
        [*prefix, *FOODPAIR, "run"],
        path=tmp_path / "logs",
        wait=False,
        DATABASE_URL=f"sqlite:///{folder.database}",
        WEBHOOK_URL=WEBHOOK_URL,
        PORT=free_port(),
    )
    assert await asyncio.wait_for(process.wait(), 60) == 1
    assert "DATA_DIR: cannot write" in (tmp_path / "logs" / "bot.log").read_text()
    assert not telegram.made("setWebhook")
