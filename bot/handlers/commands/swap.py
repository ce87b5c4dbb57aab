"""/swap: stand-ins, with how much and for what."""

from collections.abc import Iterator

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.handlers import frame, options, questions
from bot.handlers.context import Context
from bot.views import stand_ins, wording
from bot.views.locale import capitalised
from bot.views.screen import Button, Line, Screen
from engine import Swaps

PURPOSES_OFFERED = 3


def reply(context: Context) -> Screen:
    query, locale, page = context.query, context.locale, context.page()
    if not query.ingredients:
        return questions.for_food(context, locale._("What do you need to replace?"))
    found = context.engine.swap(query, page.stop + 1)
    entries = found.entries[page.start : page.stop]
    measures = {entry.replaces for entry in entries if entry.replaces.amount}
    shared = measures.pop() if len(measures) == 1 else None
    lines = list(_opening(found, context))
    if shared:
        # Translators: such as "For 250 ml buttermilk:". The name is not inflected.
        lines.append(locale._("For {amount}:").format(amount=wording.portion(shared, locale)))
    for rank, entry in enumerate(entries, page.start + 1):
        name = capitalised(locale.names((part.food for part in entry.portions), " + "))
        how = stand_ins.how_to_use(entry, locale, name_measure=shared is None)
        lines.append(frame.numbered(rank, name, how, context))
    return frame.framed(
        context,
        wording.header(locale._("Stand-ins for {name}"), query.ingredients[:1], locale),
        lines,
        _buttons(found, context),
        Findings(entries, frame.conflicts_of(context), is_a_reply=found.has_nothing_safe),
    )


def _opening(found: Swaps, context: Context) -> Iterator[Line]:
    locale = context.locale
    if found.has_nothing_safe:
        yield locale._("Nothing is a safe stand-in for this.")
        return
    if found.proposed and not found.is_proposal_good:
        text = locale._("{name} is not a stand-in that I would advise here.")
        yield text.format(name=locale.title(found.proposed))
    if not found.entries:
        yield locale._("I know of no stand-in that works here.")


def _buttons(found: Swaps, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        return options.menu(context)
    purposes = dict.fromkeys(purpose for entry in found.entries for purpose in entry.purposes)
    narrowed = [
        Button(capitalised(locale.label("suits", purpose)), request.asking(purpose=purpose))
        for purpose in list(purposes)[:PURPOSES_OFFERED]
        if len(purposes) > 1 and not request.query.purpose
    ]
    alone = request.asking(ingredients=request.query.ingredients[:1], purpose=None, amount=None)
    partners = Button(locale._("What goes with it"), alone.turned_to(Action.PAIR))
    turning = frame.more(context, len(found.entries) > context.page().stop)
    return [narrowed, [*turning, partners, frame.narrow(context)]]
