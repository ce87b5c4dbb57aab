"""`foodpair run`, as a process of its own."""

import asyncio
import os
import socket
import sys
from pathlib import Path

from tests.fake_telegram.server import TOKEN

ADMIN = 7
ROOT = Path(__file__).parents[2]
FOODPAIR = (sys.executable, "-m", "bot")
SETTINGS = ("TELEGRAM_", "ADMIN_IDS", "DATA_DIR", "DATABASE_URL", "WEBHOOK_", "PORT", "REPLACE_",
            "MESSAGES_PER", "DYNO", "RENDER", "RAILWAY_")  # fmt: skip


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(telegram, folder, **settings):
    ours = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url, "ADMIN_IDS": ADMIN,
            "DATA_DIR": folder, "MESSAGES_PER_SECOND": 100_000,
            "PYTHONPATH": ROOT, **settings}  # fmt: skip
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    return inherited | {name: str(value) for name, value in ours.items()}


async def start_process(telegram, folder, command=(*FOODPAIR, "run"), *, wait=True, **settings):
    """Its output goes to `bot.log` in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    since = len(telegram.calls)
    with (folder / "bot.log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            *command,
            env=environment(telegram, folder, **settings),
            cwd=folder,
            stdout=log,
            stderr=log,
        )
    if wait:
        await telegram.until(lambda call: call.method in ("getUpdates", "setWebhook"), since, 90)
    return process


async def stop_process(process, *, kill=False):
    if process.returncode is None:
        process.kill() if kill else process.terminate()
    return await process.wait()
