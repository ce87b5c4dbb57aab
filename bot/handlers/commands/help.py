"""/help: the commands, with examples."""

from bot.core.commands import Action
from bot.core.findings import IN_WORDS
from bot.core.request import Request
from bot.handlers import questions
from bot.handlers.context import Context
from bot.views import pages
from bot.views.screen import Screen


def reply(context: Context) -> Screen:
    lines = pages.help_lines(context.host.username, context.locale)
    return Screen(lines, questions.examples(Request(Action.PAIR), context), findings=IN_WORDS)
