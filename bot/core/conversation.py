"""How a text follows on from the request before it. All that is remembered is that request."""

from msgspec.structs import fields, replace

from bot.core.commands import Action
from bot.core.doubts import settled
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
from engine import Intent, Query, Reading

ABOUT_ONE_THING = (Action.WHY, Action.DISH)  # adding a food to these turns them into a list
_CONTEXTS = [field.name for field in fields(Query) if field.default is None]


def awaited(earlier: Request, has_pantry: bool) -> Action | None:
    """The command that is still waiting for its food."""
    query, action = earlier.query, earlier.action
    prompts = not has_pantry if action in (Action.COOK, Action.PANTRY) else action.command.prompts
    is_bare = not (query.ingredients or query.dish or query.dish_kind or query.cuisine)
    is_waiting = prompts and is_bare and earlier.doubt == NO_DOUBT
    return action if is_waiting or earlier.step is Step.PROMPT else None


def continued(
    earlier: Request, new: Request, reading: Reading, *, is_reply: bool
) -> Request | None:
    """What the two requests ask together, or None if the new one stands alone."""
    foods = new.query.ingredients
    if new.is_emergency:
        return None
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
            lasting=new.lasting,
        )
    is_pairing = reading.intent is Intent.PAIR
    is_added = reading.intent is Intent.ADD or (
        is_pairing and reading.is_plain and earlier.step is Step.CHOOSE_ADD
    )
    says_something = new.query != NO_QUERY or new.lifted != NO_QUERY or new.doubt != NO_DOUBT
    lacks_subject = says_something and not (foods or new.query.dish or new.remarks.suggestions)
    if is_added or (lacks_subject and (is_pairing or new.action is Action.DIET)):
        return _joined(_as_list(earlier) if is_added else earlier, new)
    has_subject = foods or new.query.dish or new.query.dish_kind or new.query.cuisine
    if not (has_subject or new.remarks.unknown) and new.action.command.prompts:
        return _joined(earlier.turned_to(new.action), new)  # "and what to drink?"
    return None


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
        **{name: value for name in _CONTEXTS if (value := getattr(added, name))},
    )
    return replace(
        earlier,
        query=query,
        page=0,
        step=Step.LIST,
        partner=None,
        region=None,
        remarks=replace(new.remarks, suggested_at=None),
        doubt=new.doubt,
        lifted=new.lifted,
        lasting=new.lasting,
    )
