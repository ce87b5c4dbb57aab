"""/cook: foods in, dinner out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, options, questions
from bot.handlers.context import Context
from bot.handlers.meals import leaning_home
from bot.views import amounts, dishes, wording
from bot.views.locale import capitalised
from bot.views.screen import Button, Line, Screen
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
        leaning_home(context),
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
    ideas = _ideas(found, context)
    held = {each.standing for each in shown} | {Standing.CONTAINS for _ in conflicts}
    worst = next((standing for standing in Standing if standing in held), None)
    findings = Findings(conflicts=conflicts, ideas=list(ideas), dishes=shown, standing=worst)
    notes = [dishes.purchase(found.purchase, locale)] if found.purchase else []
    if Standing.MAY_CONTAIN in (*held, *ideas.values()):
        # Translators: it explains the warning signs in a list of dishes.
        notes.append("⚠️ " + locale._("Other cooks' versions may hold what you avoid."))
    if found.proposals and context.has_buttons:
        notes.append(locale._("Tap a number for its recipe and shopping list."))
    if not (query.ingredients or pantry or context.request.page):
        notes.append(locale._("Name a few foods that you have, and I will cook from those."))
    return frame.framed(
        context,
        _title(context),
        list(_lines(found, ideas, findings, context)),
        _buttons(found, findings.ideas, context),
        findings,
        subtitle=_time_limit(context),
        notes=notes,
    )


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


def _ideas(found: Proposals, context: Context) -> dict[str, Standing | None]:
    """Return the kinds of dish to suggest on the first page, with their standings."""
    kinds, standings = () if context.request.page else found.ideas, context.engine.standings
    ideas = {kind: standings.of_kind(kind, context.query).standing for kind in kinds}
    return {kind: ideas[kind] for kind in kinds if ideas[kind] is not Standing.CONTAINS}


def _lines(
    found: Proposals, ideas: dict[str, Standing | None], findings: Findings, context: Context
) -> Iterator[Line]:
    locale, is_all_named = context.locale, _is_all_named(context)

    def mark(standing: Standing | None) -> str:
        """Marks on some entries and not on others would hint at a private restriction."""
        return " ⚠️" if standing is Standing.MAY_CONTAIN and is_all_named else ""

    if ideas:
        kinds = ", ".join(locale.label("dish", kind) + mark(ideas[kind]) for kind in ideas)
        yield from (locale._("Ideas: {kinds}").format(kinds=kinds), "")
    if not found.proposals:
        yield locale._("I know no dish that fits. Try fewer filters, or other foods.")
    # What each dish uses would tell which of the foods a private restriction has ruled out.
    conflicts = context.engine.diets.conflicts
    is_telling = any(not conflicts([each.food], context.named) for each in findings.conflicts)
    shows_uses = (context.query.ingredients or context.pantry) and not is_telling
    had = context.query.ingredients if shows_uses else None
    entries = zip(context.page(DISHES_SHOWN), found.proposals, findings.dishes, strict=False)
    for place, proposal, shown in entries:
        yield [f"{place + 1}. ", *dishes.proposal_line(proposal, had, locale), mark(shown.standing)]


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
