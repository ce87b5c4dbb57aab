"""/menu: three courses and a drink, or several dinners, with one shopping list."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import LAST_PAGE, Request, Step
from bot.core.shown_dish import ShownDish
from bot.handlers import frame, meals
from bot.handlers.commands import drink
from bot.handlers.context import Context
from bot.views import amounts, dishes, wording
from bot.views.screen import AnyButton, Bold, Button, Line, Screen, rows, shortened
from engine import Course, Dish
from engine.ranking.cooking.servings import MOST_SERVINGS, Serving
from engine.ranking.tables.menus import MOST_DINNERS, Earlier, Table
from engine.ranking.tables.pool import main_foods

USUAL_SERVINGS = 4
SHARED_NAMED = 6
LONGEST_LABEL = 28


def reply(context: Context) -> Screen:
    request = context.request
    earlier = Earlier(request.table, request.changing, request.page)
    query = meals.leaning_home(context)
    table = context.engine.tables.menu(query, context.pantry, earlier, date.today().month)
    # Every button holds the table as it is now, as nothing else remembers it.
    laid = replace(request, table=table.keys, changing=None)
    return MenuPage(table, replace(context, request=laid)).screen()


class MenuPage:
    def __init__(self, table: Table, context: Context) -> None:
        self._table, self._context = table, context
        self._request, self._locale = context.request, context.locale
        self._cooking = context.engine.cooking
        self._servings = [self._serving(dish) for dish in table.served]
        self._lists = [self._cooking.shopping_list([each]) for each in self._servings]
        self._to_buy = self._cooking.shopping_list(self._servings, context.pantry)

    def screen(self) -> Screen:
        context, locale, step = self._context, self._locale, self._request.step
        if not self._servings:
            body: list[Line] = [locale._("I have no recipes that suit all of that.")]
            return meals.framed(context, locale._("Menu"), body, [], self._findings())
        is_shopping = step is Step.SHOPPING
        screen = meals.framed(
            context,
            self._title(),
            list(self._shopping() if is_shopping else self._lines()),
            [],
            self._findings(),
            [] if is_shopping else list(self._notes()),
        )
        pressing = [button for row in screen.buttons for button in row]
        return replace(screen, buttons=self._buttons(pressing))

    def _serving(self, dish: Dish) -> Serving:
        """Scale the dish to the table, but never a cake or a tart below its tin."""
        serves = self._context.query.serves or USUAL_SERVINGS
        if dish.recipe and dish.course is Course.SWEET:
            serves = max(serves, dish.recipe.serves)
        return self._cooking.serving(dish, replace(self._context.query, serves=serves))

    def _findings(self) -> Findings:
        context, wanted = self._context, {portion.food for portion in self._to_buy}
        shown = [
            ShownDish(
                each.dish,
                [portion.food for portion in needed if portion.food not in wanted],
                [portion.food for portion in needed if portion.food in wanted],
                each,
                standing=context.engine.standings.of_dish(each.dish, context.query).standing,
            )
            for each, needed in zip(self._servings, self._lists, strict=True)
        ]
        drinks = [self._table.drink] if self._table.drink else []
        return Findings(drinks, dishes=shown)

    def _title(self) -> str:
        locale, query, count = self._locale, self._context.query, len(self._servings)
        title = locale._("Menu")
        if query.meals:
            title = locale.ngettext("{count} dinner", "{count} dinners", count).format(count=count)
        serves = min(query.serves or USUAL_SERVINGS, MOST_SERVINGS)
        servings = locale.ngettext("{count} serving", "{count} servings", serves)
        return f"{title} · {servings.format(count=serves)}"

    def _lines(self) -> Iterator[Line]:
        context, locale, table = self._context, self._locale, self._table
        for rank, (place, dish) in enumerate(zip(table.places, table.dishes, strict=True), 1):
            if dish:
                facts = [] if context.query.meals else [locale.label("menu_course", place)]
                facts.append(locale.gloss(dish.title) or self._about(dish))
                facts += [amounts.duration(dish.recipe.minutes, locale)] if dish.recipe else []
                title = wording.dish_title(dish, locale)
                yield frame.numbered(rank, title, " · ".join(filter(None, facts)), context)
        if match := table.drink:
            facts = [locale.label("menu_course", "drink"), locale.label("match", match.reason)]
            style = drink.style(match, locale)
            yield frame.numbered(len(table.dishes) + 1, style, " · ".join(facts), context)

    def _about(self, dish: Dish) -> str:
        """Name the defining foods that the title leaves unsaid."""
        title, main = self._locale.dish_name(dish.title).casefold(), main_foods(dish)
        names = (self._locale.name(food) for food in dish.defining if food.base in main)
        return ", ".join(name for name in names if name.casefold()[:4] not in title)

    def _notes(self) -> Iterator[Line]:
        locale, query, table = self._locale, self._context.query, self._table
        held = {
            f for d in table.served for food in d.ingredients for f in (food, *food.ancestors())
        }
        broken = {conflict.food for conflict in frame.conflicts_of(self._context)}
        is_dish = self._context.engine.tables.named(query)
        if not is_dish and (
            lacking := [food for food in query.ingredients if food not in held | broken]
        ):
            text = locale._("I could not fit this in: {names}.")
            yield text.format(names=locale.names(lacking))
        if query.cuisine and any(dish.cuisine != query.cuisine for dish in table.served):
            yield locale._("I have too few recipes of that cuisine that suit, so I added others.")
        if (query.meals or 0) > MOST_DINNERS:
            yield locale._("I plan a week at most.")
        if None in table.dishes:
            yield locale._("I have no more recipes that suit.")
        counts = Counter(food for needed in self._lists for food in {p.food: 0 for p in needed})
        wanted = {portion.food for portion in self._to_buy}
        shared = [food for food, count in counts.most_common() if count > 1 and food in wanted]
        if query.meals and shared:
            # Translators: the foods that several of the dinners use.
            text = locale._("Bought once, used again: {names}.")
            yield text.format(names=locale.names(shared[:SHARED_NAMED]))
        if self._context.has_buttons:
            yield locale._("Tap 🔄 to change one.")

    def _shopping(self) -> Iterator[Line]:
        locale = self._locale
        yield ", ".join(wording.dish_title(dish, locale) for dish in self._table.served)
        yield from ("", Bold("🛒 " + locale._("Shopping list")))
        yield from ["• " + line for line in self._purchases()] or [locale._("Nothing to buy.")]
        yield ""
        yield locale._("I left out what you have, and staples such as salt, oil and flour.")

    def _purchases(self) -> list[str]:
        """List like foods together, as a shop shelves them."""
        locale, in_cups = self._locale, self._request.is_in_cups
        by_aisle = sorted(self._to_buy, key=lambda p: (p.food.role, locale.name(p.food)))
        lines = [amounts.line(self._cooking.rounded(p, in_cups=in_cups), locale) for p in by_aisle]
        return lines + ([drink.style(self._table.drink, locale)] if self._table.drink else [])

    def _buttons(self, pressing: list[AnyButton]) -> list[frame.Row]:
        request, locale, back = self._request, self._locale, frame.back(self._context)
        if request.step is Step.SHOPPING:
            label = locale._("Grams") if request.is_in_cups else locale._("Cups")
            units = Button(label, replace(request, is_in_cups=not request.is_in_cups))
            return [[back, units, *dishes.shopping_list(self._purchases(), locale)]]
        if request.step is Step.OPTIONS:
            diet = Button(locale._("Diet…"), replace(request, step=Step.CHOOSE_DIET))
            return [[back, diet], *rows(list(self._recipe_buttons()), 2)]
        changes = [
            Button(f"🔄 {at + 1}", replace(request, changing=at))
            for at, key in enumerate(request.table)
            if key
        ]
        another = replace(request, table=(), page=(request.page + 1) % (LAST_PAGE + 1))
        last = [
            Button("📖 " + locale._("Recipes"), replace(request, step=Step.OPTIONS)),
            Button("🛒 " + locale._("To buy"), replace(request, step=Step.SHOPPING)),
            # Translators: a button for a whole new menu.
            Button(locale._("Another"), another),
        ]
        return [changes, [*last, *pressing[:1]]]

    def _recipe_buttons(self) -> Iterator[Button]:
        for each in self._servings:
            query = replace(
                self._request.query.restrictions, dish=each.dish.key, serves=each.serves
            )
            label = shortened(wording.dish_title(each.dish, self._locale), LONGEST_LABEL)
            yield Button(label, Request(Action.DISH, query))
