"""/start, and the line that small talk gets."""

from typing import assert_never

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import IN_WORDS, NOTHING
from bot.core.request import Request, SmallTalk
from bot.handlers import questions
from bot.handlers.context import Context
from bot.views import notices, pages
from bot.views.screen import Button, Line, Screen


def reply(context: Context) -> Screen:
    request, locale = context.request, context.locale
    buttons = questions.examples(Request(Action.PAIR), context)
    lines: list[Line]
    match request.small_talk:
        case None:
            lines = [*pages.welcome(locale)]
            buttons.append([Button(locale._("Diets and allergies"), Request(Action.DIET))])
        case SmallTalk.THANKS:
            lines = [locale._("Enjoy your meal. Ask again whenever you like.")]
            buttons = [[Button(locale._("What is in season"), Request(Action.SEASON))]]
        case SmallTalk.LINK:
            lines = [locale._("I don't open links. Paste the recipe's ingredients instead.")]
        case SmallTalk.OTHER:
            lines = [
                *notices.remarks(replace(request.remarks, left_out=()), locale),
                locale._(
                    "I can tell you what goes with a food, what to cook, or what to use instead."
                ),
            ]
            if mentioned := (*request.query.ingredients, *request.remarks.left_out)[:3]:
                pairing = Request(Action.PAIR, request.query.restrictions)
                buttons = [[Button(locale.title(i), pairing.adding(i)) for i in mentioned]]
            buttons.append([Button(locale._("How to ask"), Request(Action.HELP))])
        case _:
            assert_never(request.small_talk)
    is_lost = request.small_talk in (SmallTalk.LINK, SmallTalk.OTHER)
    return Screen(lines, buttons, findings=NOTHING if is_lost else IN_WORDS)
