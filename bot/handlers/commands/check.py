"""/check: how a food, a dish or a label stands with a diet. It never gives a bare yes."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import Place
from bot.handlers import frame, questions
from bot.handlers.context import Context
from bot.views import notices, standings, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Screen
from engine import Dish, Ingredient
from engine.contents import Contents, Item, Presence
from engine.standing import Standing, Verdict

MOST_DESCRIBED = 3  # foods and dishes; a label with more is summed up
SOURCES_NAMED = 8
INGREDIENTS_NAMED = 15
SLAUGHTERING_DIETS = frozenset({"halal", "kosher"})
# They serve one diet each, and would be noise in a list of what a food contains.
UNSPOKEN_TAGS = frozenset(
    {"root", "not-halal", "not-kosher", "liver", "shellfish", "cocoa", "cilantro", "salt"}
)


def reply(context: Context) -> Screen:
    locale, engine, contents = context.locale, context.engine, _contents(context)
    if not (contents.items or (contents.unknown and context.query.is_restricted)):
        return questions.for_food(context)
    verdict = engine.standings.of_contents(contents, context.query)
    dishes = [d for item in contents.items if item.dish and (d := engine.dishes.find(item.dish))]
    foods = [*contents.foods, *(food for dish in dishes for food in dish.ingredients)]
    is_label = len(contents.foods) + len(dishes) > MOST_DESCRIBED
    is_one_food = len(contents.items) == 1 and not dishes
    described = [food for food in contents.foods if is_one_food or not food.is_group]
    typed = {i.food: i.words for i in contents.items if i.presence is Presence.CERTAIN}
    standing = frame.standing_lines(
        verdict,
        context,
        lambda food: "" if is_label or dishes else frame.stand_ins_named(food, context),
        lambda food: standings.with_words(locale.name(food), typed.get(food, ""), locale),
    )
    remarks = replace(
        context.request.remarks, unknown=contents.unknown, left_out=(), suggestions=()
    )
    blocks: list[list[Line]] = [
        [*frame.cautions(foods, context), *_slaughter(foods, verdict, context), *standing],
        *([[*_summary(contents, foods, context)]] if is_label else []),
        *([*_dish(dish, context)] for dish in dishes if not is_label),
        *(_food(food, context, is_one_food) for food in described if not is_label),
        [*_limits(verdict, context), *notices.remarks(remarks, locale)],
    ]
    lines = [line for block in blocks if block for line in ("", *block)][1:]
    findings = Findings(conflicts=verdict.conflicts, standing=verdict.standing, is_a_reply=True)
    return Screen(lines, [[*_buttons(verdict, dishes, is_label, context)]], findings=findings)


def _contents(context: Context) -> Contents:
    """Without a reading of the words, as from a button, the query says what is asked about."""
    request, query = context.request, context.query
    if request.contents and request.contents != Contents():
        return request.contents
    items = [Item(food) for food in (*query.ingredients, *request.remarks.left_out)]
    if query.dish:
        items.append(Item(dish=query.dish))
    if query.dish_kind:
        items.append(Item(next(iter(query.ingredients), None), style=query.dish_kind))
    return Contents(tuple(items), request.remarks.unknown)


def _food(food: Ingredient, context: Context, is_alone: bool) -> list[Line]:
    facts = list(_facts(food, context, is_alone))
    return [Bold(wording.header("{name}", [food], context.locale)), *facts] if facts else []


def _facts(food: Ingredient, context: Context, is_alone: bool) -> Iterator[Line]:
    engine, locale = context.engine, context.locale
    if food.made_with:
        names = locale.names(food.made_with[:SOURCES_NAMED])
        yield locale._("Usually made with: {names}.").format(names=names)
    broken = {tag for each in engine.diets.conflicts([food], context.named) for tag in each.tags}
    if food.contains is None:
        yield locale._("{name}: I do not know what it contains.").format(name=locale.title(food))
    elif tags := food.contains - UNSPOKEN_TAGS | broken:
        yield locale._("Usually contains: {names}.").format(names=_named(tags, context))
    elif is_alone and not food.is_group and food not in engine.cautions:
        yield locale._("It is not among the common allergens. That does not make it safe to eat.")


def _dish(dish: Dish, context: Context) -> Iterator[Line]:
    locale = context.locale
    yield Bold(wording.dish_title(dish, locale))
    names = locale.names(dish.ingredients[:INGREDIENTS_NAMED])
    yield locale._("Usually made with: {names}.").format(names=names)
    if tags := {tag for food in dish.ingredients for tag in food.contains or ()} - UNSPOKEN_TAGS:
        yield locale._("Usually contains: {names}.").format(names=_named(tags, context))
    shares = None if context.query.is_restricted else context.engine.standings.shares(dish)
    if shares and (others := shares.frequent_tags - tags - UNSPOKEN_TAGS):
        yield locale._("May contain: {names}.").format(names=_named(others, context))


def _summary(contents: Contents, foods: list[Ingredient], context: Context) -> Iterator[Line]:
    """Name the allergens of a whole label."""
    locale = context.locale
    held = {tag for food in foods for tag in food.contains or ()}
    possible: set[str] = set()
    for item in contents.items:
        tags = {item.tag} if item.tag else set(item.food.contains or ()) if item.food else set()
        if item.presence is not Presence.VAGUE:
            (held if item.presence is Presence.CERTAIN else possible).update(tags)
    if tags := held - UNSPOKEN_TAGS:
        yield locale._("Usually contains: {names}.").format(names=_named(tags, context))
    if tags := possible - held - UNSPOKEN_TAGS:
        yield locale._("May contain: {names}.").format(names=_named(tags, context))
    names = locale.names(foods[:INGREDIENTS_NAMED]) + ", …" * (len(foods) > INGREDIENTS_NAMED)
    yield capitalised(locale._("I read: {names}").format(names=names))


def _named(tags: set[str] | frozenset[str], context: Context) -> str:
    return ", ".join(sorted(context.locale.label("tag", tag) for tag in tags))


def _slaughter(foods: list[Ingredient], verdict: Verdict, context: Context) -> Iterator[Line]:
    has_meat = any("meat" in (food.contains or ()) for food in foods)
    if has_meat and context.named.diets & SLAUGHTERING_DIETS and not verdict.conflicts:
        yield "⚠️ " + context.locale._(
            "Meat is halal or kosher only if the animal was slaughtered by those rules, "
            "so look for certification."
        )


def _limits(verdict: Verdict, context: Context) -> Iterator[Line]:
    locale = context.locale
    is_silent = verdict.standing is Standing.NOT_FOUND and not context.named.is_restricted
    if verdict.standing is None or is_silent:
        yield notices.read_the_label(locale)
        yield locale._(
            "I know usual ingredients. I can't tell whether food is fresh or cooked enough, "
            "or safe for a pet or an illness."
        )


def _buttons(
    verdict: Verdict, dishes: list[Dish], is_label: bool, context: Context
) -> Iterator[Button]:
    request, locale = context.request, context.locale
    if dishes and not is_label:
        asked = request.asking(dish=dishes[0].key, ingredients=()).turned_to(Action.DISH)
        yield Button(wording.dish_title(dishes[0], locale), asked)
    elif request.query.ingredients and not is_label:
        yield Button(locale._("What goes with it"), request.turned_to(Action.PAIR))
    yield from frame.stand_ins_button(verdict.conflicts, context)
    if (request.query.diets or request.query.excluded) and context.place is not Place.INLINE:
        yield Button(locale._("Save restriction"), request.turned_to(Action.DIET))
