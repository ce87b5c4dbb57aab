"""Bots that answer everything with a constant: `python -m benchmarks.baselines ptb|aiogram`.

Like ours, both run on uvloop, and answer a tap with a toast and an edit at once.
"""

import asyncio
import os
import sys
from typing import Any

import uvloop

REPLY = "Broccoli goes with cheddar."
EDITED = "Broccoli goes with garlic."
SECRET = "secret"


def python_telegram_bot(token: str, api: str, webhook: str | None, port: int) -> None:
    from telegram import (
        InlineKeyboardButton,
        InlineKeyboardMarkup,
        InlineQueryResultArticle,
        InputTextMessageContent,
    )
    from telegram.ext import Application, CallbackQueryHandler, InlineQueryHandler, MessageHandler

    results = [InlineQueryResultArticle("1", "Broccoli", InputTextMessageContent(REPLY))]
    more = InlineKeyboardMarkup([[InlineKeyboardButton("More", callback_data="more")]])

    async def pair(update: Any, _: Any) -> None:
        await update.message.reply_text(REPLY, reply_markup=more)

    async def tap(update: Any, _: Any) -> None:
        query = update.callback_query
        await asyncio.gather(query.edit_message_text(EDITED), query.answer())

    async def inline(update: Any, _: Any) -> None:
        await update.inline_query.answer(results)

    asyncio.set_event_loop(uvloop.new_event_loop())
    builder = Application.builder().token(token).base_url(f"{api}/bot")
    application = builder.concurrent_updates(int(os.environ["CONCURRENCY"])).build()
    application.add_handlers(
        [MessageHandler(None, pair), CallbackQueryHandler(tap), InlineQueryHandler(inline)]
    )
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
    from aiogram import Bot, Dispatcher, types
    from aiogram.client.session.aiohttp import AiohttpSession
    from aiogram.client.telegram import TelegramAPIServer
    from aiogram.webhook.aiohttp_server import SimpleRequestHandler
    from aiohttp import web

    content = types.InputTextMessageContent(message_text=REPLY)
    results = [
        types.InlineQueryResultArticle(id="1", title="Broccoli", input_message_content=content)
    ]
    more = types.InlineKeyboardMarkup(
        inline_keyboard=[[types.InlineKeyboardButton(text="More", callback_data="more")]]
    )
    bot, dispatcher = Bot(token, AiohttpSession(api=TelegramAPIServer.from_base(api))), Dispatcher()

    @dispatcher.message()
    async def pair(message: Any) -> None:
        await message.answer(REPLY, reply_markup=more)

    @dispatcher.callback_query()
    async def tap(query: Any) -> None:
        await asyncio.gather(bot(query.message.edit_text(EDITED)), bot(query.answer()))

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
