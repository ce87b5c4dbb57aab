"""/start, /help and /about."""

from bot.handlers.context import Context
from bot.views import pages
from bot.views.screen import Screen


def start(context: Context) -> Screen:
    return pages.start(context.engine, context.locale)


def help_page(context: Context) -> Screen:
    return pages.help_page(context.host.username, context.host.menu, context.engine, context.locale)


def about(context: Context) -> Screen:
    return pages.about(context.engine, context.locale)
