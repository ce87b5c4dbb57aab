"""/season: what is at its best."""

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Place, Request, Step
from bot.core.saved import Change, Edit, Profile, Saved
from bot.handlers import frame, options
from bot.handlers.context import Context
from bot.views import wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import Button, Line, Screen
from engine import NOW, Ingredient, Region

SHOWN = 8  # as many as a row of buttons holds
WHOLE_YEAR = 12


def change(request: Request, saved: Saved, place: Place) -> Change | None:
    return Edit(add=Profile(region=request.region)) if request.region else None


def reply(context: Context) -> Screen:
    request = replace(context.request, region=None)
    if not request.query.season:
        request = replace(request, query=replace(request.query, season=NOW))
    context = replace(context, request=request)
    engine, query, locale, page = context.engine, context.query, context.locale, context.page(SHOWN)
    found = engine.in_season(query, page.stop + 1).entries
    entries = found[page.start : page.stop]
    lines: list[Line] = [_when(food, context) for food in query.ingredients]
    if lines:
        lines.append("")
    lines += (
        frame.numbered(rank, locale.title(entry.ingredient), span(entry.months, locale), context)
        for rank, entry in enumerate(entries, page.start + 1)
    )
    if not entries:
        lines.append(locale._("I have nothing to suggest here."))
    buttons = _buttons([entry.ingredient for entry in entries], len(found) > page.stop, context)
    notes = [locale._("Tap a number for its partners.")] if context.has_buttons else []
    # Translators: the foods in season follow.
    return frame.framed(
        context, locale._("At its best"), lines, buttons, Findings(entries), notes=notes
    )


def _when(food: Ingredient, context: Context) -> str:
    locale = context.locale
    months = context.engine.seasons.months(food, context.query.region)
    when = span(months, locale) if months else locale._("no season that I know of")
    return locale.title(food) + locale.before_reason + when


def span(months: tuple[int, ...], locale: Locale) -> str:
    if len(months) == WHOLE_YEAR:
        return locale._("all year")
    firsts = [m for m in months if (m - 2) % WHOLE_YEAR + 1 not in months]
    lasts = [m for m in months if m % WHOLE_YEAR + 1 not in months]
    return ", ".join(
        "–".join(locale.label("season", str(month)) for month in dict.fromkeys(run))
        for run in zip(firsts, lasts, strict=True)
    )


def _buttons(foods: list[Ingredient], has_more: bool, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        return options.menu(context)
    pairing = Request(Action.PAIR, request.query.restrictions)
    partners = [
        Button(str(rank), pairing.adding(food))
        for rank, food in enumerate(foods, context.page(SHOWN).start + 1)
    ]
    last = frame.more(context, has_more)
    if context.place is not Place.INLINE:
        [other] = set(Region) - {context.query.region}
        switched = replace(request.asking(), region=other)
        last.append(Button(capitalised(wording.region(other, locale)), switched))
    return [partners, [*last, frame.narrow(context)]]
