"""/about: the data and its credits."""

from bot.core.findings import IN_WORDS
from bot.handlers.context import Context
from bot.views import pages
from bot.views.screen import Screen


def reply(context: Context) -> Screen:
    return Screen(pages.about_lines(context.engine, context.locale), findings=IN_WORDS)
