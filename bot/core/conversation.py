"""How a text follows on from the request before it. All that is remembered is that request."""

from msgspec.structs import fields, replace

from bot.core.commands import Action, Kind
from bot.core.request import (
    LAST_PAGE,
    NO_DOUBT,
    NO_QUERY,
    Doubt,
    Operation,
    Remarks,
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
    if earlier.doubt.is_loose or earlier.doubt.foods:
        return _settled(earlier, new, reading)
    if not (earlier.action.command.is_list or earlier.action in ABOUT_ONE_THING):
        return None
    if reading.intent is Intent.MORE:
        # The first button under a list is More, which is a page ahead already.
        is_ahead = is_reply and earlier.step is Step.LIST and earlier.page > 0
        page = min(earlier.page + (not is_ahead), LAST_PAGE)
        return replace(_as_list(earlier), page=page if earlier.action.command.is_list else 0)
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


def with_stated(request: Request, last: Request | None) -> Request:
    """A restriction said of a person, or on its own, holds while the conversation lasts."""
    if request.operation is Operation.CLEAR and request.action is not Action.PANTRY:
        return request if _is_setting(request) else replace(request, operation=Operation.ADD)
    earlier = last.remarks.stated if last else NO_QUERY
    is_diet = request.action is Action.DIET
    if not (earlier.is_restricted or is_diet):
        return request
    stated = unrestricted(restricted(earlier, request.remarks.stated), request.lifted)
    if is_diet and request.operation is Operation.OFFER:
        # Until the question is answered, a food in doubt counts as ruled out.
        stated = restricted(restricted(stated, request.query), Query(excluded=request.doubt.foods))
    elif is_diet:
        stated = unrestricted(stated, request.query)  # from here on, the saved settings decide
    elif last and last.doubt.foods:
        wanted = tuple(food for food in last.doubt.foods if food in request.query.ingredients)
        stated = unrestricted(stated, Query(excluded=wanted))
    if not _is_setting(request):
        request = replace(request, query=restricted(request.query, stated))
    return replace(request, remarks=replace(request.remarks, stated=stated))


def remembered(request: Request) -> Request:
    return replace(request, remarks=Remarks(stated=request.remarks.stated), lifted=NO_QUERY)


def _settled(earlier: Request, new: Request, reading: Reading) -> Request | None:
    """The answer to our question. A food named in reply to "without what?" is ruled out."""
    query, doubt = new.query, earlier.doubt
    if doubt.is_loose and reading.is_plain and query.ingredients:
        query = Query(excluded=(*query.excluded, *query.ingredients), diets=query.diets)
    elif doubt.foods and new.doubt.is_loose and not query.ingredients:  # "no", "without"
        query, new = replace(query, excluded=doubt.foods), replace(new, doubt=NO_DOUBT)
    if query.ingredients or not query.is_restricted:
        return None
    still_open = tuple(food for food in doubt.foods if food not in query.excluded)
    joined = _joined(earlier, replace(new, query=query))
    return replace(joined, doubt=Doubt((*still_open, *new.doubt.foods), new.doubt.is_loose))


def _is_setting(request: Request) -> bool:
    return request.action.command.kind is Kind.SETTING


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
    )
