"""Lists, evidence and charts."""

from bot.core.answering import answer
from bot.core.request import Action, Place
from bot.handlers.context import Context, Picture, Reply
from bot.views import notices, pages
from bot.views.charts import chart
from bot.views.lookups import caption, lookup
from bot.views.screen import Screen


def reply(context: Context) -> Reply:
    request, locale, named = context.request, context.locale, context.named.diets
    remarks = request.remarks
    if not (request.query.ingredients or remarks.unknown or remarks.suggestions):
        return pages.prompt(request, context.engine, locale)
    result = answer(context.engine, request, context.saved.restrictions)
    screen = lookup(result, locale, named, has_chat=context.place is not Place.INLINE)
    if request.action is Action.CHART and result.entries and not remarks.suggestions:
        as_text = Screen([*screen.lines, "", notices.no_photos(locale)])
        return Picture(chart(result, locale), caption(result, locale, named), as_text)
    return screen
