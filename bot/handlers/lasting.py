"""What any reply says of lasting restrictions: that one was saved, or could not be, or is gone."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.core.commands import Action, Kind
from bot.core.request import NO_QUERY, Operation, Place, Refusal, Request, Step, unrestricted
from bot.core.saved import MAX_EXCLUSIONS, NOBODY, as_profile, held, not_held
from bot.handlers.context import Context, Picture, Reply
from bot.views import notices, wording
from bot.views.screen import Button, Screen
from engine import Query

Note = tuple[str, Button | None]


def with_notes(reply: Reply, context: Context) -> Reply:
    """Put the notes under the reply, and their buttons in a last row."""
    if not (notes := list(_notes(context))):
        return reply
    if isinstance(reply, Picture):
        return reply._replace(
            caption=_noted(reply.caption, notes), as_text=_noted(reply.as_text, notes)
        )
    return _noted(reply, notes) if isinstance(reply, Screen) else reply


def _noted(screen: Screen, notes: list[Note]) -> Screen:
    screen = replace(screen, footer=[*screen.footer, *(line for line, _ in notes)])
    if row := [button for _, button in notes if button]:
        return replace(screen, buttons=[*screen.buttons, row], prompt=None)
    return screen


def _notes(context: Context) -> Iterator[Note]:
    request, locale, saved = context.request, context.locale, context.saved
    if request.action.command.kind is Kind.LOOKUP and context.has_lost_foods:
        yield notices.lost_food(locale), None
    if context.place not in (Place.PRIVATE, Place.GROUP):
        return
    if request.lasting.is_restricted:
        yield from _saving(context)
    if request.undone.is_restricted:
        yield _filled(locale._("No longer saved: {restrictions}."), request.undone, context), None
    is_asked_there = request.action is Action.DIET
    if not is_asked_there and (lifted := held(request.lifted, saved.here)).is_restricted:
        drop = Request(Action.DIET, lifted, operation=Operation.REMOVE, is_personal=True)
        question = _filled(locale._("Shall I drop this: {restrictions}?"), lifted, context)
        yield question, Button(locale._("Yes"), drop)


def _saving(context: Context) -> Iterator[Note]:
    request, locale, saved = context.request, context.locale, context.saved
    refused = not_held(request.lasting, saved.here)
    added = unrestricted(request.remarks.newly_saved, refused)
    is_switch = request.action is Action.DIET and request.step is Step.OPTIONS  # its tick says it
    if added.is_restricted and (saved.is_pending or not is_switch):
        if saved.is_pending:
            text = "⚠️ " + locale._(
                "I could not save this yet: {restrictions}. I follow it, and keep trying. "
                "Check /diet later."
            )
        elif context.place is Place.GROUP:
            text = "✓ " + locale._("Saved for this group: {restrictions}.")
        else:
            text = "✓ " + locale._("Saved until you remove it: {restrictions}.")
        # Translators: a button that takes back the saving of an allergy or a diet.
        yield _filled(text, added, context), Button(locale._("Undo"), _undoing(request, added))
    is_full = len(saved.here.excluded | as_profile(refused).excluded) > MAX_EXCLUSIONS
    if refused.is_restricted and (is_full or saved.alias == NOBODY):
        text = "⚠️ " + locale._("Not saved, so later answers will not follow it: {restrictions}.")
        why = notices.too_many_exclusions(locale)
        if saved.alias == NOBODY:
            why = notices.refusal(Refusal.ANONYMOUS, locale).plain()
        yield f"{_filled(text, refused, context)} {why}", None


def _undoing(request: Request, added: Query) -> Request:
    """Show the same answer again, with the restriction as a wish that holds for it alone."""
    if request.action.command.kind is not Kind.LOOKUP:
        return Request(
            Action.DIET, added, operation=Operation.REMOVE, undone=added, is_personal=True
        )
    return replace(request, lasting=NO_QUERY, undone=added, is_personal=True)


def _filled(text: str, restrictions: Query, context: Context) -> str:
    return text.format(restrictions=wording.restrictions(restrictions, context.locale))
