"""Bots that answer everything with a constant: `python -m benchmarks.baselines ptb|aiogram`."""

import asyncio
import os
import sys
from typing import Any

REPLY = "Broccoli goes with cheddar."
SECRET = "secret"


def python_telegram_bot(token: str, api: str, webhook: str | None, port: int) -> None:
    from telegram import InlineQueryResultArticle, InputTextMessageContent
    from telegram.ext import Application, CommandHandler, InlineQueryHandler

    results = [InlineQueryResultArticle("1", "Broccoli", InputTextMessageContent(REPLY))]

    async def pair(update: Any, _: Any) -> None:
        await update.message.reply_text(REPLY)

    async def inline(update: Any, _: Any) -> None:
        await update.inline_query.answer(results)

    builder = Application.builder().token(token).base_url(f"{api}/bot")
    application = builder.concurrent_updates(int(os.environ["CONCURRENCY"])).build()
    application.add_handlers([CommandHandler("pair", pair), InlineQueryHandler(inline)])
    if webhook:
        application.run_webhook(
            port=port,
            url_path="hook",
            webhook_url=webhook,
            secret_token=SECRET,
            max_connections=100,
        )
    else:
        application.run_polling()


def aiogram(token: str, api: str, webhook: str | None, port: int) -> None:
    import uvloop
    from aiogram import Bot, Dispatcher
    from aiogram.client.session.aiohttp import AiohttpSession
    from aiogram.client.telegram import TelegramAPIServer
    from aiogram.filters import Command
    from aiogram.types import InlineQueryResultArticle, InputTextMessageContent
    from aiogram.webhook.aiohttp_server import SimpleRequestHandler
    from aiohttp import web

    content = InputTextMessageContent(message_text=REPLY)
    results = [InlineQueryResultArticle(id="1", title="Broccoli", input_message_content=content)]
    bot, dispatcher = Bot(token, AiohttpSession(api=TelegramAPIServer.from_base(api))), Dispatcher()

    @dispatcher.message(Command("pair"))
    async def pair(message: Any) -> None:
        await message.answer(REPLY)

    @dispatcher.inline_query()
    async def inline(query: Any) -> None:
        await query.answer(results)

    async def serve() -> None:
        if not webhook:
            await dispatcher.start_polling(bot)
            return
        application = web.Application()
        SimpleRequestHandler(dispatcher, bot, secret_token=SECRET).register(application, "/hook")
        runner = web.AppRunner(application, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        await bot.set_webhook(webhook, secret_token=SECRET, max_connections=100)
        await asyncio.Event().wait()

    uvloop.run(serve())


if __name__ == "__main__":
    {"ptb": python_telegram_bot, "aiogram": aiogram}[sys.argv[1]](
        os.environ["TELEGRAM_BOT_TOKEN"],
        os.environ["TELEGRAM_API_URL"],
        os.environ.get("WEBHOOK_URL"),
        int(os.environ.get("PORT", 0)),
    )
