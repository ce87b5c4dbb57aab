"""How a text follows on from the request before it. All that is remembered is that request."""

from msgspec.structs import fields, replace

from bot.core.commands import Action, Kind
from bot.core.doubts import settled
from bot.core.findings import Findings
from bot.core.request import (
    LAST_PAGE,
    NO_DOUBT,
    NO_QUERY,
    NO_REMARKS,
    Request,
    Step,
    restricted,
    unrestricted,
)
from bot.core.shown_dish import ShownDish
from engine import Intent, Match, Query, Reading
from engine.contents import Contents

# Adding a food to these turns them into a list.
ABOUT_ONE_THING = (Action.WHY, Action.DISH, Action.TASTE, Action.CHECK, Action.CONVERT)
_PAIRINGS = (Action.PAIR, Action.SURPRISE)
_LISTING_DISHES = (Action.COOK, Action.SIDE, Action.MENU)
_CONTEXTS = [field.name for field in fields(Query) if field.default is None]


def awaited(earlier: Request, has_pantry: bool) -> Action | None:
    """The command that is still waiting for its food."""
    query, action = earlier.query, earlier.action
    prompts = not has_pantry if action in (Action.COOK, Action.PANTRY) else action.command.prompts
    is_bare = not (query.ingredients or query.dish or query.dish_kind or query.cuisine)
    is_bare = is_bare and not (query.amount or earlier.contents)
    is_waiting = prompts and is_bare and earlier.doubt == NO_DOUBT
    return action if is_waiting or earlier.step is Step.PROMPT else None


def continued(
    earlier: Request, new: Request, reading: Reading, *, is_reply: bool
) -> Request | None:
    """What the two requests ask together, or None if the new one stands alone."""
    foods = new.query.ingredients
    if earlier.doubt.is_loose or earlier.doubt.foods:
        return _answered(earlier, new, reading)
    if not (earlier.action.command.is_list or earlier.action in ABOUT_ONE_THING):
        return None
    if reading.intent is Intent.MORE:
        # The first button under a list is More, which is a page ahead already.
        is_ahead = is_reply and earlier.step is Step.LIST and earlier.page > 0
        page = min(earlier.page + (not is_ahead), LAST_PAGE)
        return replace(
            _as_list(earlier),
            query=restricted(earlier.query, new.query),
            page=page if earlier.action.command.is_list else 0,
            table=(),
            lasting=new.lasting,
        )
    if reading.intent is Intent.UNSTOCK and set(foods) & set(earlier.query.ingredients):
        left = tuple(food for food in earlier.query.ingredients if food not in foods)
        return replace(earlier.asking(ingredients=left), lasting=new.lasting) if left else None
    if new.action is Action.WHY and len(foods) == 1 and earlier.action in _PAIRINGS:
        return replace(_joined(earlier, _without_foods(new)), step=Step.WHY, partner=foods[0])
    if (
        new.action is Action.WHY
        and len(foods) == 1
        and earlier.query.ingredients[:1] not in ((), foods)
    ):
        pair = (earlier.query.ingredients[0], *foods)
        return replace(new, query=restricted(replace(new.query, ingredients=pair), earlier.query))
    is_pairing = reading.intent is Intent.PAIR
    if reading.intent is Intent.ADD or (
        is_pairing and reading.is_plain and earlier.step is Step.CHOOSE_ADD
    ):
        return _joined(_as_list(earlier), new)
    if names_subject(reading) or new.action.command.kind is Kind.PAGE:
        return None
    says_something = new.query != NO_QUERY or new.lifted != NO_QUERY or new.doubt != NO_DOUBT
    is_narrowing = says_something and (is_pairing or new.action is Action.DIET)
    is_narrowing = is_narrowing and earlier.action is not Action.CONVERT
    if (
        is_narrowing
        or new.action is earlier.action
        or (new.query.amount and earlier.action is Action.SWAP and not new.query.into)
    ):
        return _joined(earlier, new)
    if new.action.command.prompts and not (
        new.query.dish_kind or new.query.cuisine or new.query.amount
    ):
        is_recipe_for_foods = new.action is Action.DISH and not earlier.query.dish
        turned = earlier.asking(kind=None).turned_to(
            Action.COOK if is_recipe_for_foods else new.action
        )
        return _joined(turned, new)  # "and what to drink?"
    return None


def names_subject(reading: Reading) -> bool:
    """Say whether the text names what it asks about, rather than leaning on the last answer."""
    query = reading.query
    has_contents = reading.contents not in (None, Contents())
    is_unknown = bool(reading.unknown) and not reading.has_loose_restriction
    return bool(
        query.ingredients or query.dish or reading.suggestions or is_unknown or has_contents
    )


def place_meant(earlier: Request, new: Request, reading: Reading) -> int | None:
    """Return the place in the last list that the text points to. A bare "it" is the first."""
    if earlier.doubt != NO_DOUBT or not earlier.action.command.is_list or names_subject(reading):
        return None
    is_about_dish = new.action is Action.DISH and earlier.action in _LISTING_DISHES
    return reading.pick or (1 if is_about_dish or reading.intent is Intent.PICK else None)


def picked(earlier: Request, new: Request, found: Findings, place: int) -> Request:
    """Ask about one item of a list: a dish opens, and a partner is explained."""
    items = found.dishes or found.results
    # A later page goes on with the numbering, but "the first" may mean its own first.
    at = (place - 1) % len(items) if items and place > 0 else -1
    if not items or place > len(items) * (earlier.page + 1):
        return _joined(earlier, new)
    item, asked = items[at], new.action if new.action.command.prompts else None
    query = restricted(new.query, earlier.query)
    if isinstance(item, ShownDish):
        at_hand = (
            earlier.query.ingredients
            if earlier.action is Action.COOK and asked in (None, Action.DISH)
            else ()
        )
        query = replace(query, dish=item.dish.key, ingredients=at_hand)
        action = asked or Action.DISH
        return replace(new, action=action, query=query, contents=None, is_at_hand=bool(at_hand))
    food = item.style.ingredient if isinstance(item, Match) else item.ingredient
    if earlier.action in _PAIRINGS and asked in (None, Action.WHY):
        return replace(_joined(earlier, new), step=Step.WHY, partner=food)
    return replace(
        new, action=asked or Action.TASTE, query=replace(query, ingredients=(food,)), contents=None
    )


def remembered(request: Request) -> Request:
    """Return the part of a request that a later text may continue."""
    doubt = replace(request.doubt, answer=None)
    return replace(request.repeatable(), remarks=NO_REMARKS, lifted=NO_QUERY, doubt=doubt)


def _answered(earlier: Request, new: Request, reading: Reading) -> Request | None:
    """Take the text as the answer to our question, unless it asks something of its own.

    What it rules out is saved. What is still in doubt after it is left out of this list alone.
    """
    query, doubt, lasting = new.query, earlier.doubt, new.lasting
    is_unread = new.doubt.is_loose or bool(new.remarks.unknown)
    if doubt.is_loose and reading.is_plain and query.ingredients:
        query = restricted(query.restrictions, Query(excluded=query.ingredients))
    elif doubt.foods and new.doubt.is_loose and not new.remarks.unknown:  # "no", "without"
        query, is_unread = restricted(query, Query(excluded=doubt.foods)), doubt.is_loose
    query = restricted(query, Query(excluded=new.doubt.foods))
    is_answer = query.is_restricted or new.doubt.is_loose or new.lifted.is_restricted
    if query.ingredients or query.dish or not is_answer:
        return None
    left_out = tuple(food for food in doubt.foods if food not in new.lifted.excluded)
    joined = _joined(settled(earlier, Query(excluded=left_out)), replace(new, query=query))
    return replace(
        joined,
        doubt=NO_DOUBT,
        lasting=restricted(lasting, query),
        remarks=replace(joined.remarks, has_unread_restriction=is_unread),
    )


def _without_foods(request: Request) -> Request:
    return replace(request, query=replace(request.query, ingredients=()))


def _as_list(earlier: Request) -> Request:
    if earlier.action in ABOUT_ONE_THING and earlier.query.ingredients:
        return earlier.turned_to(Action.PAIR)
    return replace(earlier, step=Step.LIST, partner=None, region=None)


def _joined(earlier: Request, new: Request) -> Request:
    old, added = earlier.query, new.query
    kept = (food for food in old.ingredients if food not in added.excluded)
    query = replace(
        unrestricted(restricted(old, added), new.lifted),
        ingredients=tuple(dict.fromkeys((*kept, *added.ingredients))) or old.ingredients,
        **{name: value for name in _CONTEXTS if (value := getattr(added, name)) is not None},
    )
    return replace(
        earlier,
        query=query,
        page=0,
        step=Step.LIST,
        partner=None,
        region=None,
        changing=None,
        table=earlier.table if replace(query, serves=old.serves) == old else (),
        remarks=replace(new.remarks, suggested_at=None),
        doubt=new.doubt,
        lifted=new.lifted,
        lasting=new.lasting,
    )
