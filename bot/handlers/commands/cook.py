"""/cook: foods in, dinner out."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, options, questions
from bot.handlers.context import Context
from bot.views import dishes, wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import Bold, Button, Line, Link, Screen
from engine import Ingredient, Menu, Proposal

DISHES_SHOWN = 5
FOODS_IN_HEADER = 6


def reply(context: Context) -> Screen:
    query, locale, pantry = context.query, context.locale, context.pantry
    has_context = query.cuisine or query.dish_kind or query.course or query.season
    if not (query.ingredients or pantry or has_context) or (
        context.request.remarks.suggestions and not query.ingredients
    ):
        return questions.for_food(context, locale._("What do you have? Name a few foods."))
    page = context.page(DISHES_SHOWN)
    menu = context.engine.cooking.cook(query, pantry, len(page), page.start)
    findings = Findings(
        # They are to choose from, so meat and dairy among them are no conflict.
        conflicts=[c for food in query.ingredients for c in frame.conflicts_of(context, [food])],
        ideas=menu.ideas,
        dishes=[ShownDish(each.dish, each.uses, each.missing) for each in menu.proposals],
    )
    notes = [dishes.purchase(menu.purchase, locale)] if menu.purchase else []
    if menu.proposals and context.has_buttons:
        notes.append(locale._("Tap a number for its recipe and shopping list."))
    return frame.framed(
        context,
        _title(context),
        list(_lines(menu, context)),
        _buttons(menu, context),
        findings,
        notes=notes,
    )


def _title(context: Context) -> str:
    foods, locale = context.query.ingredients, context.locale
    if not foods:
        return locale._("To cook from your pantry") if context.pantry else locale._("To cook")
    # Translators: dishes follow. The names are not inflected.
    text = locale._("To cook with {name}")
    title = wording.header(text, foods[:FOODS_IN_HEADER], locale, ", ")
    return title + ", …" if len(foods) > FOODS_IN_HEADER else title


def _lines(menu: Menu, context: Context) -> Iterator[Line]:
    locale = context.locale
    if menu.ideas and not context.request.page:
        ideas = ", ".join(locale.label("dish", kind) for kind in menu.ideas)
        yield from (locale._("Ideas: {kinds}").format(kinds=ideas), "")
    if not menu.proposals:
        yield locale._("I know no dish that fits. Try fewer filters, or other foods.")
    for rank, proposal in enumerate(menu.proposals, context.page(DISHES_SHOWN).start + 1):
        title, url = wording.dish_title(proposal.dish, locale), proposal.dish.url
        said = "; ".join(_about(proposal, context.query.ingredients, locale))
        yield [f"{rank}. ", Link(title, url) if url else Bold(title), locale.before_reason + said]


def _about(proposal: Proposal, asked: tuple[Ingredient, ...], locale: Locale) -> Iterator[str]:
    if mend := proposal.mend:
        yield "⚠️ " + locale._("suits you only with {stand_in} in place of {replaced}").format(
            stand_in=locale.name(mend.stand_in), replaced=locale.name(mend.replaced)
        )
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


def _buttons(menu: Menu, context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    if request.step is Step.OPTIONS:
        ideas = [
            Button(capitalised(locale.label("dish", kind)), request.asking(dish_kind=kind))
            for kind in menu.ideas
        ]
        return [ideas, *options.menu(context)]
    opening = request.turned_to(Action.DISH)
    numbers = [
        Button(str(rank), replace(opening, query=replace(request.query, dish=proposal.dish.key)))
        for rank, proposal in enumerate(menu.proposals, context.page(DISHES_SHOWN).start + 1)
    ]
    best = [dishes.recipe_button(each.dish, locale, is_named=True) for each in menu.proposals[:1]]
    return [numbers, [*frame.more(context, menu.has_more), *best, frame.narrow(context)]]
