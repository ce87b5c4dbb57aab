"""/why: a verdict on a pair, then the evidence."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.handlers import frame, questions
from bot.handlers.context import Context
from bot.views import reasons, wording
from bot.views.locale import Locale
from bot.views.screen import Button, Line, Screen, bullet
from engine import Evidence, Ingredient, Verdict

NOTABLE_LIFT = 1.2
BELOW_CHANCE = 0.8
PARTNERS_OFFERED = 3


def reply(context: Context) -> Screen:
    request, locale = context.request, context.locale
    foods = request.query.ingredients
    if len(foods) > 1:
        buttons = [
            Button(locale._("What goes with both"), request.turned_to(Action.PAIR)),
            Button(locale._("Cook"), request.turned_to(Action.COOK)),
        ]
        return explain(context, foods[1], [buttons])
    if not foods or request.remarks.suggestions:
        return questions.for_food(context, locale._("Name two ingredients."))
    partners = (
        e.ingredient for e in context.engine.pairings.pair(context.query, PARTNERS_OFFERED).entries
    )
    choices = [Button(locale.title(food), request.adding(food)) for food in partners]
    return frame.framed(
        context,
        wording.header("{name} + ?", foods, locale),
        [locale._("Name two ingredients.")],
        [choices, [Button(locale._("What goes with it"), request.turned_to(Action.PAIR))]],
        Findings(conflicts=frame.conflicts_of(context)),
    )


def explain(context: Context, partner: Ingredient, buttons: Sequence[frame.Row]) -> Screen:
    locale, query = context.locale, context.query
    others = tuple(food for food in query.ingredients if food is not partner)
    evidence = context.engine.pairings.why(replace(query, ingredients=others), partner)
    findings = Findings(conflicts=frame.conflicts_of(context, evidence.pair), evidence=evidence)
    title = wording.header(_verdict(evidence.verdict, locale), evidence.pair, locale)
    return frame.framed(context, title, list(_lines(evidence, locale)), buttons, findings)


def _verdict(verdict: Verdict, locale: Locale) -> str:
    match verdict:
        case Verdict.CLASSIC:
            # Translators: two names joined by " + ", then the verdict on the pair.
            return locale._("{name}: a classic")
        case Verdict.GOOD:
            return locale._("{name}: a good pair")
        case Verdict.UNUSUAL:
            return locale._("{name}: an unusual pair")
        case Verdict.CLASH:
            return locale._("{name}: a clash")
        case Verdict.UNKNOWN:
            return locale._("{name}: I know too little to judge")
        case _:
            assert_never(verdict)


def _lines(evidence: Evidence, locale: Locale) -> Iterator[Line]:
    if note := reasons.on_pair(evidence, locale):
        yield f"⚠️ {note}" if evidence.verdict is Verdict.CLASH else note
        if evidence.verdict is Verdict.CLASH:
            return
        yield ""
    if evidence.dishes:
        yield locale._("They meet in:")
        yield from (bullet(wording.dish_link(dish, locale)) for dish in evidence.dishes)
        yield ""
    if count := evidence.titles:
        yield locale.ngettext(
            "{count} recipe names both in its title.",
            "{count} recipes name both in their titles.",
            count,
        ).format(count=locale.number(count))
    is_approved = evidence.verdict in (Verdict.CLASSIC, Verdict.GOOD)
    if evidence.together or not is_approved:
        yield _in_recipes(evidence, locale, is_approved)
    if evidence.cuisines:
        cuisines = ", ".join(
            f"{locale.label('cuisine', cuisine)} ({locale.number(count)})"
            for cuisine, count in evidence.cuisines
        )
        yield locale._("Most at home in: {cuisines}.").format(cuisines=cuisines)
    if evidence.shared_compounds or not is_approved:
        yield _in_chemistry(evidence, locale)
    if evidence.aromas:
        notes = ", ".join(locale.label("scent", aroma) for aroma in evidence.aromas)
        yield locale._("In common: {notes}.").format(notes=notes)


def _in_recipes(evidence: Evidence, locale: Locale, is_approved: bool) -> str:
    """Give the count, but do not hold a low one against a pair that cooks are known to choose."""
    count = evidence.together
    if not count:
        return locale._("None of my recipes has both.")
    if not evidence.is_rare and evidence.lift >= NOTABLE_LIFT:
        text = locale.ngettext(
            "Together in {count} recipe, {times}× as often as chance would give.",
            "Together in {count} recipes, {times}× as often as chance would give.",
            count,
        )
    elif not evidence.is_rare and evidence.lift < BELOW_CHANCE and not is_approved:
        text = locale.ngettext(
            "Together in {count} recipe, less often than chance would give.",
            "Together in {count} recipes, less often than chance would give.",
            count,
        )
    else:
        text = locale.ngettext("Together in {count} recipe.", "Together in {count} recipes.", count)
    return text.format(count=locale.number(count), times=locale.times(evidence.lift))


def _in_chemistry(evidence: Evidence, locale: Locale) -> str:
    count = evidence.shared_compounds
    if count is None:
        text = locale._("Flavour chemistry unknown for: {names}.")
        return text.format(names=locale.names(evidence.unprofiled))
    if not count:
        return locale._("They share no known flavour compounds.")
    return locale.ngettext(
        "They share {count} flavour compound.", "They share {count} flavour compounds.", count
    ).format(count=locale.number(count))
