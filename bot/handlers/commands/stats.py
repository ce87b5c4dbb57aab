"""/stats: counters for the operator."""

from bot.handlers.context import Context
from bot.views import admin
from bot.views.screen import Screen


def reply(context: Context) -> Screen:
    return admin.statistics(context.host.stats, context.engine, context.locale)
