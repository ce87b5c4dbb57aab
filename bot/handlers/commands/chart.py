"""/chart: the list of /pair as a picture, or at the step OVERVIEW the food's own profile."""

from bot.core.commands import Action
from bot.core.request import Step
from bot.handlers import frame, options
from bot.handlers.commands import pair, taste
from bot.handlers.context import Context, Picture, Reply
from bot.views import charts, notices
from bot.views.screen import Screen
from engine import Entry


def reply(context: Context) -> Reply:
    if context.request.step is Step.OVERVIEW or context.request.action is Action.TASTE:
        return taste.picture(context)
    screen, locale = pair.reply(context), context.locale
    entries = [entry for entry in screen.findings.results if isinstance(entry, Entry)]
    if not entries or context.request.remarks.suggestions:
        return screen
    title = pair.title(context)
    _, method = options.methods(locale).get(context.request.method, ("", ""))
    caption = frame.framed(context, title, [], [], screen.findings, subtitle=method)
    return Picture(
        charts.chart(title, entries, locale),
        Screen(caption.lines, findings=screen.findings),
        Screen([*screen.lines, "", notices.no_photos(locale)], findings=screen.findings),
    )
