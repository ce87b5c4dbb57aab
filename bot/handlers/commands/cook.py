"""/cook: foods in, dinner out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, options, questions
from bot.handlers.context import Context
from bot.views import amounts, dishes, wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import Button, Line, Screen
from engine import Conflict, Query
from engine.ranking.cooking.results import Proposal, Proposals
from engine.standing import Standing

DISHES_SHOWN = 5
FOODS_IN_HEADER = 6
QUICK = 30  # minutes


def reply(context: Context) -> Screen:
    query, locale, pantry = context.query, context.locale, context.pantry
    if context.request.remarks.suggestions and not query.ingredients:
        return questions.for_food(context, locale._("What do you have? Name a few foods."))
    page = context.page(DISHES_SHOWN)
    found = context.engine.cooking.cook(
        _leaning_home(context),
        pantry,
        len(page),
        page.start,
        language=locale.language,
        # A stand-in would betray a restriction that may not be named here.
        may_mend=_is_all_named(context),
    )
    # The foods are to choose from, so meat and dairy among them are no conflict.
    conflicts = [c for food in query.ingredients for c in frame.conflicts_of(context, [food])]
    shown = [_shown(each, context) for each in found.proposals]
    plain, doubtful = ([], []) if context.request.page else _ideas(found, context)
    held = {each.standing for each in shown} | {Standing.CONTAINS for _ in conflicts}
    worst = next((standing for standing in Standing if standing in held), None)
    findings = Findings(
        conflicts=conflicts, ideas=[*plain, *doubtful], dishes=shown, standing=worst
    )
    notes = [dishes.purchase(found.purchase, locale)] if found.purchase else []
    if worst is Standing.MAY_CONTAIN and not _is_all_named(context):
        notes.append("⚠️ " + locale._("Other versions of these may not suit a saved restriction."))
    if found.proposals and context.has_buttons:
        notes.append(locale._("Tap a number for its recipe and shopping list."))
    if not (query.ingredients or pantry or context.request.page):
        notes.append(locale._("Name a few foods that you have, and I will cook from those."))
    return frame.framed(
        context,
        _title(context),
        [*_idea_lines(plain, doubtful, locale), *_dish_lines(found, conflicts, context)],
        _buttons(found, findings.ideas, context),
        findings,
        subtitle=_time_limit(context),
        notes=notes,
    )


def _leaning_home(context: Context) -> Query:
    """With no cuisine asked for or saved, lean to that of the reader's language."""
    query = context.query
    if query.lean or query.cuisine or context.request.is_worldwide:
        return query
    return replace(query, lean=context.engine.reader.books[context.locale.language].cuisine)


def _is_all_named(context: Context) -> bool:
    query, named = context.query, context.named
    return (query.diets, {*query.excluded}, query.eaters) == (
        named.diets,
        {*named.excluded},
        named.eaters,
    )


def _shown(proposal: Proposal, context: Context) -> ShownDish:
    serving = context.engine.cooking.serving(proposal.dish, context.query, proposal.uses)
    dish, standings = proposal.dish, context.engine.standings
    standing, shares = standings.of_dish(dish, context.query).standing, standings.shares(dish)
    return ShownDish(dish, proposal.uses, proposal.missing, serving, None, standing, shares)


def _time_limit(context: Context) -> str:
    if not (minutes := context.query.minutes):
        return ""
    # Translators: such as "Ready within 30 min".
    return context.locale._("Ready within {time}").format(
        time=amounts.duration(minutes, context.locale)
    )


def _title(context: Context) -> str:
    foods, locale = context.query.ingredients, context.locale
    if not foods:
        return locale._("To cook from your pantry") if context.pantry else locale._("To cook")
    # Translators: dishes follow. The names are not inflected.
    text = locale._("To cook with {name}")
    title = wording.header(text, foods[:FOODS_IN_HEADER], locale, ", ")
    return title + ", …" if len(foods) > FOODS_IN_HEADER else title


def _ideas(found: Proposals, context: Context) -> tuple[list[str], list[str]]:
    """Part the ideas that suit from those that other cooks often make in a way that does not."""
    standings = {
        k: context.engine.standings.of_kind(k, context.query).standing for k in found.ideas
    }
    plain = [kind for kind in found.ideas if standings[kind] in (None, Standing.NOT_FOUND)]
    doubtful = [k for k in found.ideas if k not in plain and standings[k] is not Standing.CONTAINS]
    return plain, doubtful if _is_all_named(context) else []


def _idea_lines(plain: list[str], doubtful: list[str], locale: Locale) -> list[Line]:
    # Translators: kinds of dish that are often made with something that is ruled out.
    texts = locale._("Ideas: {kinds}"), "⚠️ " + locale._("Ideas to adapt for your diet: {kinds}")
    lines: list[Line] = [
        text.format(kinds=", ".join(locale.label("dish", kind) for kind in kinds))
        for text, kinds in zip(texts, (plain, doubtful), strict=True)
        if kinds
    ]
    return [*lines, ""] if lines else []


def _dish_lines(
    found: Proposals, conflicts: Sequence[Conflict], context: Context
) -> Iterator[Line]:
    locale, named = context.locale, context.named
    # What each dish uses would tell which food a private restriction has ruled out.
    is_telling = any(not context.engine.diets.conflicts([c.food], named) for c in conflicts)
    shows_uses = (context.query.ingredients or context.pantry) and not is_telling
    if not found.proposals:
        yield locale._("I know no dish that fits. Try fewer filters, or other foods.")
    for rank, proposal in enumerate(found.proposals, context.page(DISHES_SHOWN).start + 1):
        had = context.query.ingredients if shows_uses else None
        yield [f"{rank}. ", *dishes.proposal_line(proposal, had, locale)]
        if not proposal.mend:
            verdict = context.engine.standings.of_dish(proposal.dish, named)
            yield from frame.objection_lines(verdict, context)[:1]


def _buttons(found: Proposals, kinds: Sequence[str], context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        ideas = [
            Button(capitalised(locale.label("dish", kind)), request.asking(dish_kind=kind))
            for kind in kinds
        ]
        is_quick = request.query.minutes == QUICK
        label = wording.ticked("⏱ " + amounts.duration(QUICK, locale), is_quick)
        quick = Button(label, request.asking(minutes=None if is_quick else QUICK))
        return [[*ideas, quick], *options.menu(context)]
    opening = replace(request.turned_to(Action.DISH), is_at_hand=True)
    numbers = [
        Button(str(rank), replace(opening, query=replace(request.query, dish=proposal.dish.key)))
        for rank, proposal in enumerate(found.proposals, context.page(DISHES_SHOWN).start + 1)
    ]
    elsewhere = [each.dish for each in found.proposals[:1] if not each.dish.recipe]
    best = [dishes.recipe_button(dish, locale, is_named=True) for dish in elsewhere]
    return [numbers, [*frame.more(context, found.has_more), *best, frame.narrow(context)]]
