"""/bridge: foods that go with each of two, with a reason for each side."""

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.handlers import frame, questions
from bot.handlers.commands import pair
from bot.handlers.context import Context
from bot.views import wording
from bot.views.screen import Button, Screen


def reply(context: Context) -> Screen:
    request, locale = context.request, context.locale
    foods, question = request.query.ingredients, locale._("Name two ingredients.")
    if len(foods) > 1:
        return pair.reply(context)
    if not foods or request.remarks.suggestions:
        return questions.for_food(context, question)
    return frame.framed(
        context,
        wording.header("{name} + ?", foods, locale),
        [question],
        [[Button(locale._("What goes with it"), request.turned_to(Action.PAIR))]],
        Findings(conflicts=frame.conflicts_of(context)),
    )
