"""/chart: the list of /pair, as a picture."""

from bot.handlers import frame
from bot.handlers.commands import pair
from bot.handlers.context import Context, Picture, Reply
from bot.views import charts, notices
from bot.views.screen import Screen
from engine import Entry


def reply(context: Context) -> Reply:
    screen, locale = pair.reply(context), context.locale
    entries = [entry for entry in screen.findings.results if isinstance(entry, Entry)]
    if not entries or context.request.remarks.suggestions:
        return screen
    title = pair.title(context)
    caption = frame.framed(context, title, [], [], screen.findings)
    return Picture(
        charts.chart(title, entries, locale),
        Screen(caption.lines, findings=screen.findings),
        Screen([*screen.lines, "", notices.no_photos(locale)], findings=screen.findings),
    )
