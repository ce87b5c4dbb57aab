"""/swap: stand-ins, with how much and for what."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.handlers import frame, options, questions
from bot.handlers.commands import convert
from bot.handlers.context import Context, Reply
from bot.views import stand_ins, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Screen
from engine import StandIn, Swaps

PURPOSES_OFFERED = 3
EACH_OF_SEVERAL = 3


def reply(context: Context) -> Reply:
    query, locale, page = context.query, context.locale, context.page()
    if not query.ingredients:
        return questions.for_food(context, locale._("What do you need to replace?"))
    if len(query.ingredients) > 1:
        return _for_each(context)
    if query.proposed is query.ingredients[0]:  # dried yeast for fresh
        return convert.reply(context)
    found = context.engine.swap(query, page.stop + 1)
    entries = found.entries[page.start : page.stop]
    proposal = entries[0].portions[0].amount if found.is_proposal_good and entries else None
    findings = Findings(
        entries,
        frame.conflicts_of(context, (*query.ingredients, *filter(None, [query.proposed]))),
        converted=proposal if query.amount and not page.start else None,
        is_a_reply=found.has_nothing_safe,
    )
    lines = [*_opening(found, context), *_listed(entries, page.start, context)]
    return _framed(context, [found], lines, _buttons(found, context), findings)


def _for_each(context: Context) -> Screen:
    """Give the best few for each of several foods, with a button for each one's whole list."""
    request, locale, foods = context.request, context.locale, context.query.ingredients
    lines: list[Line] = []
    found, buttons = [], []
    for food in foods:
        ordered = (food, *(other for other in foods if other is not food))
        query = replace(context.query, ingredients=ordered, proposed=None, amount=None)
        found.append(swaps := context.engine.swap(query, EACH_OF_SEVERAL))
        lines += [Bold(locale.title(food)), *_opening(swaps, context)]
        lines += [*_listed(swaps.entries, 0, context), ""]
        alone = request.asking(ingredients=(food,), proposed=None, amount=None)
        buttons.append(Button(locale.title(food), alone))
    rows: list[frame.Row] = [buttons[: frame.ROW], [frame.narrow(context)]]
    if request.step is Step.OPTIONS:
        rows = options.menu(context)
    entries = [entry for swaps in found for entry in swaps.entries]
    findings = Findings(entries, frame.conflicts_of(context))
    return _framed(context, found, lines[:-1], rows, findings)


def _framed(
    context: Context,
    found: Sequence[Swaps],
    lines: Sequence[Line],
    buttons: Sequence[frame.Row],
    findings: Findings,
) -> Screen:
    query, locale = context.query, context.locale
    dish = None if query.dish is None else context.engine.dishes.find(query.dish)
    notes = frame.cautions([query.proposed] if query.proposed else [], context)
    if any(swaps.is_raw for swaps in found):
        notes.append(locale._("As this is eaten uncooked, I left out what needs cooking."))
    return frame.framed(
        context,
        wording.header(locale._("Stand-ins for {name}"), query.ingredients, locale, ", "),
        lines,
        buttons,
        findings,
        subtitle=wording.dish_title(dish, locale) if dish else "",
        notes=notes,
    )


def _listed(entries: Sequence[StandIn], start: int, context: Context) -> Iterator[Line]:
    locale = context.locale
    measures = {entry.replaces for entry in entries if entry.replaces.amount}
    shared = measures.pop() if len(measures) == 1 else None
    if shared:
        # Translators: such as "For 250 ml buttermilk:". The name is not inflected.
        yield locale._("For {amount}:").format(amount=wording.portion(shared, locale))
    for rank, entry in enumerate(entries, start + 1):
        foods = dict.fromkeys(part.food for part in entry.portions)
        name = capitalised(locale.names(foods, " + "))
        how = stand_ins.how_to_use(entry, locale, name_measure=shared is None)
        yield frame.numbered(rank, name, how, context)


def _opening(found: Swaps, context: Context) -> Iterator[Line]:
    locale = context.locale
    if found.has_nothing_safe:
        yield locale._("Nothing is a safe stand-in for this.")
        return
    if found.proposed and not found.is_proposal_good:
        text = locale._("{name} is not a stand-in that I would advise here.")
        yield text.format(name=locale.title(found.proposed))
    elif found.proposed and not context.request.page:
        # Translators: the answer to "can I use this instead?". The name is not inflected.
        yield locale._("Yes, this will do: {name}.").format(name=locale.name(found.proposed))
    if not found.entries:
        yield locale._("I know of no stand-in that works here.")


def _buttons(found: Swaps, context: Context) -> list[frame.Row]:
    request, locale, query = context.request, context.locale, context.request.query
    if request.step is Step.OPTIONS:
        return options.menu(context)
    purposes = dict.fromkeys(purpose for entry in found.entries for purpose in entry.purposes)
    narrowed = [
        Button(capitalised(locale.label("suits", purpose)), request.asking(purpose=purpose))
        for purpose in list(purposes)[:PURPOSES_OFFERED]
        if len(purposes) > 1 and not (query.purpose or query.dish or query.dish_kind)
    ]
    alone = request.asking(proposed=None, purpose=None, amount=None, dish=None)
    partners = Button(locale._("What goes with it"), alone.turned_to(Action.PAIR))
    turning = frame.more(context, len(found.entries) > context.page().stop)
    return [narrowed, [*turning, partners, frame.narrow(context)]]
