"""The screens of one dish: its page, its shopping list, and what to add to it."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Request, Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views import amounts, dishes, notices, recipes, wording
from bot.views.locale import capitalised
from bot.views.reasons import reason
from bot.views.screen import AnyButton, Bold, Button, Line, Link, Screen
from engine import MAX_INGREDIENTS, Course, Entry, Ingredient, Portion, Query
from engine.knowledge.diets import Conflict
from engine.knowledge.dishes import Provenance
from engine.ranking.cooking.results import Version
from engine.ranking.cooking.variations import MEATS

ADDITIONS_SHOWN = 5
DRINKS_NAMED = 3
SERVINGS = (1, 2, 4, 6, 8, 12, 16, 24, 36, 48)  # that the buttons step through


class DishPage:
    def __init__(self, version: Version, context: Context) -> None:
        self._version, self._dish, self._context = version, version.dish, context
        self._request, self._locale = context.request, context.locale
        self._cooking = context.engine.cooking
        dish, query = version.dish, context.query
        typed = query.ingredients if context.request.is_at_hand else ()
        self._had = tuple(dict.fromkeys((*typed, *context.pantry))) if dish.title else ()
        standings, remarks = context.engine.standings, context.request.remarks
        self._own_page = self._cooking.own_page(dish)
        also = (*remarks.left_out, *self._foods_in_own_steps())
        judged = replace(dish, is_clear=False) if remarks.unknown else dish
        self._verdict = standings.of_dish(judged, query, also)
        self._conflicts = self._verdict.conflicts
        self._shares = standings.shares(dish) if dish.title else None
        foods = (*dish.ingredients, *dish.mentioned, *also)
        nameable = {each.food for each in context.engine.diets.conflicts(foods, context.named)}
        # These break a private restriction, which a stand-in or a gap in a list would betray.
        self._unnamed = {each.food for each in self._conflicts} - nameable
        self._serving = self._cooking.serving(dish, query, self._had, self._unnamed)
        self._at_hand = self._cooking.at_hand(dish, query, self._had)

    def _foods_in_own_steps(self) -> Iterator[Ingredient]:
        """An own recipe's method may add what its lines leave out."""
        if self._own_page and self._context.query.is_restricted:
            for step in self._own_page.steps:
                yield from self._context.engine.reader.read_title(step, self._locale.language).foods

    def screen(self) -> Screen:
        match self._request.step:
            case Step.SHOPPING:
                copy = (
                    []
                    if self._unnamed
                    else dishes.shopping_list(self._shopping_lines, self._locale)
                )
                return self._framed(self._shopping(), [[frame.back(self._context), *copy]])
            case Step.ADDITIONS:
                row = [frame.back(self._context), *self._pair_button()]
                return self._framed(self._addition_lines(), [row])
            case _:
                return self._framed(self._contents(), self._buttons())

    def _framed(self, body: Iterator[Line], buttons: list[frame.Row]) -> Screen:
        """Put the warnings first, as the end of a long recipe may be cut off."""
        context, locale, dish = self._context, self._locale, self._dish
        title, gloss = wording.dish_title(dish, locale), locale.gloss(dish.title)
        heading = Link(title, dish.url) if dish.url else Bold(title or locale._("Your recipe"))
        lines: list[Line] = [
            *frame.cautions(dish.ingredients, context),
            *self._standing(),
            [heading, f" ({gloss})" if gloss else ""],
            *filter(None, [capitalised(" · ".join(filter(None, self._facts())))]),
            *self._variation(),
            "",
            *body,
            *notices.remarks(self._request.remarks, locale),
        ]
        uses = self._at_hand.uses
        standing = self._verdict.standing
        shown = ShownDish(
            dish, uses, self._missing, self._serving, self._own_page, standing, self._shares
        )
        findings = Findings(
            self._additions,
            self._conflicts,
            dishes=[shown] if title else [],
            standing=standing,
            is_a_reply=True,
        )
        return Screen(lines, [row for row in buttons if row], findings=findings)

    def _facts(self) -> Iterator[str]:
        dish, locale = self._dish, self._locale
        kind = None if dish.recipe else dish.kind
        yield wording.contexts(Query(cuisine=dish.cuisine, dish_kind=kind), locale)
        if dish.recipe:
            yield amounts.duration(dish.recipe.minutes, locale)
        if serves := self._serving.serves:
            yield locale.ngettext("{count} serving", "{count} servings", serves).format(
                count=serves
            )

    def _variation(self) -> Iterator[Line]:
        locale, version = self._locale, self._version
        if change := version.change:
            # Translators: the names are not inflected.
            text = locale._("I have changed the main food: {stand_in} in place of {replaced}.")
            names = {field: locale.name(food) for field, food in change._asdict().items()}
            yield "↪️ " + text.format(**names)
            if change.stand_in.role in MEATS:
                yield locale._(
                    "The times are for the usual version. Cook meat and fish through: "
                    "poultry to 74 °C, mince to 71 °C."
                )
        if version.lacks:
            text = locale._("I know no version with this: {names}. Here is the usual one.")
            yield "↪️ " + text.format(names=locale.names(version.lacks))

    def _contents(self) -> Iterator[Line]:
        dish, locale, changes = self._dish, self._locale, self._at_hand.changes
        if recipe := dish.recipe:
            serving = self._cooking.changed(self._serving, changes, self._context.query)
            items = [replace(i, portion=self._rounded(i.portion)) for i in serving.items]
            changes = tuple(c for c in changes if all(i.replaces is not c.replaced for i in items))
            yield from (*recipes.amount_lines(items, locale), "")
            yield from recipes.changes_to_steps(items, locale)
            steps = recipe.steps(locale.language)
            yield from (*recipes.step_lines(steps, in_fahrenheit=self._request.is_in_cups), "")
            if self._serving.serves != recipe.serves and dish.course is not Course.DRINK:
                yield locale._("The amounts are scaled, but the times and pan sizes are not.")
        elif self._own_page:
            yield from (*recipes.own_lines(self._own_page), "")
        else:
            yield from recipes.outline(dish, locale)
        if self._context.query.serves and not recipe:
            yield locale._("I have no amounts for this dish, so I cannot scale it.")
        if changes:
            said = "; ".join(dishes.change(change, locale) for change in changes)
            yield locale._("From what you have: {changes}.").format(changes=said)
        if self._had and self._missing:
            yield locale._("You lack: {names}.").format(names=locale.names(self._missing))
        if not dish.title and self._additions:
            yield from ("", *self._addition_lines(), "")
        pairings = self._context.engine.pairings
        if dish.course is not Course.DRINK and (
            drinks := pairings.drinks(self._itself(self._context.query), DRINKS_NAMED)
        ):
            names = ", ".join(locale.label("drink", match.style.key) for match in drinks)
            yield locale._("To drink: {names}.").format(names=names)
        if recipe:
            yield locale._("This recipe was written by an AI model, and no cook has tested it.")

    def _shopping(self) -> Iterator[Line]:
        locale = self._locale
        if self._unnamed:
            yield locale._("Ask me in private for this shopping list.")
            return
        yield "🛒 " + locale._("Shopping list")
        yield from ["• " + line for line in self._shopping_lines] or [locale._("Nothing to buy.")]
        yield from (
            "",
            locale._("I left out what you have, and staples such as salt, oil and flour."),
        )

    def _addition_lines(self) -> Iterator[Line]:
        locale = self._locale
        shares = None if self._dish.provenance is Provenance.OWN else self._shares
        yield locale._("What other cooks add:") if shares else locale._("What would go well in it:")
        for entry in self._additions:
            because = (
                recipes.share(entry.score, shares.recipes, locale)
                if shares
                else reason(entry, locale)
            )
            yield ["• ", Bold(locale.title(entry.ingredient)), locale.before_reason + because]

    def _standing(self) -> list[Line]:
        def instead(food: Ingredient) -> str:
            stand_ins = (item.portion.food for item in self._serving.items if item.replaces is food)
            return self._locale.names(stand_ins, " + ")

        is_recipe = self._dish.recipe is not None
        verdict = replace(self._verdict, conflicts=self._conflicts_to_say())
        lines = frame.standing_lines(verdict, self._context, instead, is_recipe=is_recipe)
        return [*lines, ""] if lines else []

    def _conflicts_to_say(self) -> tuple[Conflict, ...]:
        """Once its butter is replaced, garlic bread need not be warned of as garlic bread."""
        dish, items = self._dish, self._serving.items
        if not dish.recipe or self._unnamed or any(item.is_ruled_out for item in items):
            return self._conflicts
        replaced = {item.replaces for item in items}
        mended = [each.broken for each in self._conflicts if each.food in replaced]
        in_title = set(dish.mentioned).difference(dish.ingredients)
        return tuple(c for c in self._conflicts if not (c.food in in_title and c.broken in mended))

    def _buttons(self) -> list[frame.Row]:
        request, locale, dish = self._request, self._locale, self._dish
        first: list[AnyButton] = [*self._amount_buttons()]
        if dish.title and not dish.recipe and (dish.url or not self._own_page):
            first.append(dishes.recipe_button(dish, locale))
        if dish.recipe:
            first.append(Button("🛒 " + locale._("To buy"), replace(request, step=Step.SHOPPING)))
        elif dish.title and not self._unnamed:
            first += dishes.shopping_list(self._shopping_lines, locale)
        second = []
        if request.is_at_hand:
            second.append(
                frame.back(self._context, request.asking(dish=None).turned_to(Action.COOK))
            )
        elif self._version.lacks:
            with_it = request.asking(dish=None, dish_kind=dish.kind).turned_to(Action.COOK)
            second.append(Button("🍳 " + locale.title(self._version.lacks[0]), with_it))
        if dish.course is not Course.DRINK:
            itself = self._itself(request.query)
            # Translators: a button for what is served beside a dish.
            second.append(Button(locale._("Sides"), Request(Action.SIDE, itself)))
            second.append(Button(locale._("Drink"), Request(Action.DRINK, itself)))
        if dish.title and self._additions:
            # Translators: a button for the foods that cooks add to a dish.
            second.append(Button(locale._("Extras"), replace(request, step=Step.ADDITIONS)))
        else:
            second += self._pair_button()
        return [frame.guesses(self._context) or first, second]

    def _amount_buttons(self) -> Iterator[Button]:
        request, locale, serves = self._request, self._locale, self._serving.serves
        if not serves:
            return
        fewer, more = [n for n in SERVINGS if n < serves], [n for n in SERVINGS if n > serves]
        for count in (*fewer[-1:], *more[:1]):
            yield Button(f"👥 {count}", request.asking(serves=count))
        # Translators: buttons that switch a recipe's units.
        label = locale._("Grams") if request.is_in_cups else locale._("Cups")
        yield Button(label, replace(request, is_in_cups=not request.is_in_cups))

    def _pair_button(self) -> list[Button]:
        foods = self._dish.defining[:MAX_INGREDIENTS]
        asking = Request(Action.PAIR, replace(self._request.query.restrictions, ingredients=foods))
        return [Button(self._locale._("What goes with it"), asking)] if foods else []

    def _itself(self, query: Query) -> Query:
        """Make the dish the subject of another question, without the foods at hand."""
        dish = self._dish
        if dish.title and not self._version.change:
            return replace(query.restrictions, dish=dish.key, serves=query.serves)
        foods = (dish.defining or dish.ingredients)[:MAX_INGREDIENTS]
        return replace(query.restrictions, ingredients=foods)

    def _rounded(self, portion: Portion) -> Portion:
        is_drink = self._dish.course is Course.DRINK
        return self._cooking.rounded(portion, in_cups=self._request.is_in_cups, is_drink=is_drink)

    @cached_property
    def _to_buy(self) -> list[Portion]:
        had = [*self._had, *(change.replaced for change in self._at_hand.changes)]
        return [] if self._unnamed else self._cooking.shopping_list([self._serving], had)

    @property
    def _missing(self) -> list[Ingredient]:
        return list(dict.fromkeys(portion.food for portion in self._to_buy))

    @property
    def _shopping_lines(self) -> list[str]:
        return [amounts.line(self._rounded(portion), self._locale) for portion in self._to_buy]

    @cached_property
    def _additions(self) -> list[Entry]:
        count, unsuited = (
            len(self._context.page(ADDITIONS_SHOWN)),
            {c.food for c in self._conflicts},
        )
        found = self._cooking.additions(self._dish, self._context.query, count)
        return [entry for entry in found if entry.subject not in unsuited]
