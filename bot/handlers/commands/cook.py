"""/cook: foods in, dinner out."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, options, questions
from bot.handlers.context import Context
from bot.views import amounts, dishes, wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import Bold, Button, Line, Link, Screen
from engine import Ingredient, Query
from engine.ranking.cooking.results import Proposal, Proposals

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
    findings = Findings(
        # They are to choose from, so meat and dairy among them are no conflict.
        conflicts=[c for food in query.ingredients for c in frame.conflicts_of(context, [food])],
        ideas=found.ideas,
        dishes=[_shown(each, context) for each in found.proposals],
    )
    notes = [dishes.purchase(found.purchase, locale)] if found.purchase else []
    if found.proposals and context.has_buttons:
        notes.append(locale._("Tap a number for its recipe and shopping list."))
    if not (query.ingredients or pantry or context.request.page):
        notes.append(locale._("Name a few foods that you have, and I will cook from those."))
    return frame.framed(
        context,
        _title(context),
        list(_lines(found, context)),
        _buttons(found, context),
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
    return ShownDish(proposal.dish, proposal.uses, proposal.missing, serving)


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


def _lines(found: Proposals, context: Context) -> Iterator[Line]:
    locale = context.locale
    if found.ideas and not context.request.page:
        ideas = ", ".join(locale.label("dish", kind) for kind in found.ideas)
        yield from (locale._("Ideas: {kinds}").format(kinds=ideas), "")
    if not found.proposals:
        yield locale._("I know no dish that fits. Try fewer filters, or other foods.")
    for rank, proposal in enumerate(found.proposals, context.page(DISHES_SHOWN).start + 1):
        title, url = wording.dish_title(proposal.dish, locale), proposal.dish.url
        recipe, has_foods = proposal.dish.recipe, context.query.ingredients or context.pantry
        facts = [
            locale.gloss(proposal.dish.title),
            amounts.duration(recipe.minutes, locale) if recipe else "",
        ]
        aside = f" ({', '.join(filter(None, facts))})" if any(facts) else ""
        said = "; ".join(_about(proposal, context.query.ingredients, bool(has_foods), locale))
        name = Link(title, url) if url else Bold(title)
        yield [f"{rank}. ", name, aside + locale.before_reason + said]


def _about(
    proposal: Proposal, asked: tuple[Ingredient, ...], has_foods: bool, locale: Locale
) -> Iterator[str]:
    if mend := proposal.mend:
        yield "⚠️ " + locale._("suits you only with {stand_in} in place of {replaced}").format(
            stand_in=locale.name(mend.stand_in), replaced=locale.name(mend.replaced)
        )
    if not has_foods:
        yield locale.names(proposal.dish.defining or proposal.missing)
        return
    if len(asked) > 2 and set(proposal.uses) == set(asked):
        yield locale._("uses all {count}").format(count=len(asked))
    elif proposal.uses:
        # Translators: foods that the cook has and a dish uses. The names are not inflected.
        yield locale._("uses {names}").format(names=locale.names(proposal.uses))
    for change in proposal.changes:
        # Translators: "yogurt for the sour cream". The names are not inflected.
        yield locale._("{stand_in} for the {replaced}").format(
            stand_in=locale.name(change.stand_in), replaced=locale.name(change.replaced)
        )
    if proposal.missing:
        # Translators: foods that a dish needs and the cook lacks. The names are not inflected.
        yield locale._("add {names}").format(names=locale.names(proposal.missing))
    else:
        yield locale._("nothing is missing")


def _buttons(found: Proposals, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        ideas = [
            Button(capitalised(locale.label("dish", kind)), request.asking(dish_kind=kind))
            for kind in found.ideas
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
