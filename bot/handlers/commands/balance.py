"""/balance: what a plate has and lacks, or what mends one that is too salty, sweet or bland."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.handlers import frame, options, questions
from bot.handlers.context import Context
from bot.views import reasons, wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import Bold, Button, Line, Screen
from engine import Conflict, Entry, Query
from engine.ranking.balance import Balance, Need
from engine.ranking.results import Note, Point

EACH_SHOWN = 3
ADDITIONS_OFFERED = 3


def reply(context: Context) -> Screen:
    query, locale = context.query, context.locale
    has_plate = query.ingredients or query.dish or query.dish_kind
    if not (has_plate or query.more or query.less):
        return questions.for_food(context, locale._("What is on the plate?"))
    found = context.engine.pairings.balance(query, EACH_SHOWN)
    entries = [entry for need in found.needs for entry in need.entries]
    return frame.framed(
        context,
        header(locale._("To balance: {name}"), context)
        if query.ingredients or query.dish
        else locale._("To balance"),
        list(_lines(found, context)),
        _buttons(found, context),
        Findings(entries, conflicts(context), is_a_reply=True),
        subtitle=asked(query, locale),
        notes=[] if has_plate else [locale._("Name the dish, and I will suit these to it.")],
    )


def header(text: str, context: Context) -> str:
    """Fill the text's {name} with the dish and the foods, or else with the kind of dish."""
    query, locale = context.query, context.locale
    names = [locale.name(food) for food in query.ingredients]
    if dish := query.dish and context.engine.dishes.find(query.dish):
        names.insert(0, wording.dish_title(dish, locale))
    elif names:
        return wording.header(text, query.ingredients, locale)
    return capitalised(
        text.format(name=" + ".join(names) or locale.label("dish", query.dish_kind or ""))
    )


def conflicts(context: Context) -> Sequence[Conflict]:
    """Return how the query's foods, and those of its dish, break the restrictions."""
    query = context.query
    dish = context.engine.dishes.find(query.dish) if query.dish else None
    return frame.conflicts_of(context, query.ingredients + (dish.ingredients if dish else ()))


def asked(query: Query, locale: Locale) -> str:
    """Say which quality is wanted, and which there is too much of."""
    # Translators: a quality such as "acidity" follows, and is not inflected.
    texts = (locale._("Less: {quality}"), query.less), (locale._("More: {quality}"), query.more)
    return " · ".join(
        text.format(quality=locale.label("quality", key)) for text, key in texts if key
    )


def _lines(found: Balance, context: Context) -> Iterator[Line]:
    query, locale = context.query, context.locale
    is_open = not (query.more or query.less)
    if found.remedy and (remedy := locale.label("remedy", found.remedy)) != found.remedy:
        yield remedy
    if is_open and found.has:
        yield locale._("It has: {qualities}.").format(qualities=_named(found.has, locale))
    if is_open and found.needs:
        lacks = _named([need.quality for need in found.needs], locale)
        yield locale._("It lacks: {qualities}.").format(qualities=lacks)
    elif is_open:
        yield locale._("It is well balanced as it is.")
    elif not found.needs:
        yield locale._("I have nothing to suggest here.")
    rank, tips = 0, set[str | None]()
    for need in found.needs:
        if is_open or rank or found.remedy:
            yield ""
        yield Bold(capitalised(_heading(need, locale)))
        for entry in need.entries:
            note = entry.note or Note(())
            # The heading gives the principle, so the line says only what else the food brings.
            points = tuple(point for point in note.points if point.things)
            own = replace(note, points=points, use=None if note.use in tips else note.use)
            tips.add(note.use)
            rank += 1
            yield frame.numbered(
                rank, locale.title(entry.ingredient), _words(entry, own, locale), context
            )


def _words(entry: Entry, note: Note, locale: Locale) -> str:
    return reasons.reason(replace(entry, note=note), locale) if note.points or note.use else ""


def _heading(need: Need, locale: Locale) -> str:
    if need.reason:
        return reasons.point_in_words(Point(need.reason), locale, need.quality)
    return locale.label("quality", need.quality)


def _named(qualities: Sequence[str], locale: Locale) -> str:
    return ", ".join(locale.label("quality", quality) for quality in qualities)


def _buttons(found: Balance, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        return options.menu(context)
    query, plain = request.query, request.asking(more=None, less=None)
    last = [frame.narrow(context)]
    if not (query.ingredients or query.dish):
        return [last]
    best = (
        [] if query.is_full or query.less else [need.entries[0].ingredient for need in found.needs]
    )
    adding = [Button("＋ " + locale.title(food), plain.adding(food)) for food in best]
    pairing = Button(locale._("What goes with it"), plain.turned_to(Action.PAIR))
    return [adding[:ADDITIONS_OFFERED], [pairing, *last]]
