"""/diet: saved diets and exclusions, and the offer to save one that was only wished for."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import IN_WORDS
from bot.core.request import Operation, Place, Refusal, Request, Step
from bot.core.saved import (
    BLANK,
    MAX_EXCLUSIONS,
    Change,
    ClearTable,
    Edit,
    Profile,
    Saved,
    as_profile,
    not_held,
)
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Screen, rows
from engine import Query


def change(request: Request, saved: Saved, place: Place) -> Change | None:
    """What is added is saved like any lasting restriction: see `routing.to_save`."""
    if request.lost_foods:
        return Edit(remove=Profile(excluded=frozenset(request.lost_foods)))
    named, lifted = as_profile(request.query), as_profile(request.lifted)
    if named == lifted == BLANK and request.operation is not Operation.CLEAR:
        return None
    match request.operation:
        case Operation.OFFER:
            return None
        case Operation.CLEAR:
            everything = Profile(saved.here.diets, saved.here.excluded)
            return ClearTable() if place is Place.GROUP else Edit(remove=everything)
        case Operation.ADD:
            return None if lifted == BLANK else Edit(remove=lifted)
        case Operation.REMOVE:
            return Edit(remove=named)
        case Operation.TOGGLE:
            is_on = named.diets <= saved.here.diets and named.excluded <= saved.here.excluded
            return Edit(remove=named) if is_on else Edit(add=named)
        case _:
            assert_never(request.operation)


def reply(context: Context) -> Screen:
    request = context.request
    wished = not_held(request.query, context.saved.here)
    if request.operation is Operation.OFFER and (
        wished.is_restricted or request.lifted.is_restricted
    ):
        return _offer(wished, context)
    names_some = request.query.is_restricted or request.lifted.is_restricted
    return _settings(context, is_brief=names_some and request.step is not Step.OPTIONS)


def _offer(wished: Query, context: Context) -> Screen:
    request, locale = context.request, context.locale
    lines: list[Line] = []
    if wished.is_restricted:
        said = wording.restrictions(wished, locale)
        lines.append(Bold(locale._("Shall I save this: {restrictions}?").format(restrictions=said)))
        lines += _leaving_out(wished.diets, context)
    if request.lifted.is_restricted:
        said = wording.restrictions(request.lifted, locale)
        lines.append(Bold(locale._("Shall I drop this: {restrictions}?").format(restrictions=said)))
    if context.place in (Place.INLINE, Place.TERMINAL):
        return Screen(
            [*lines, notices.refusal(Refusal.CHAT_ONLY, locale).plain()], findings=IN_WORDS
        )
    if wished.is_restricted:
        lines.append(locale._("Until it is saved, lists here do not follow it."))
    lines += notices.remarks(replace(request.remarks, suggestions=()), locale)
    buttons = [
        Button(locale._("Yes"), replace(request, operation=Operation.ADD, is_personal=True)),
        Button(locale._("Show my diets"), Request(Action.DIET)),
    ]
    return Screen(lines, [buttons], findings=IN_WORDS)


def _settings(context: Context, *, is_brief: bool) -> Screen:
    """After a change in words it is brief. Otherwise it has a switch for every diet."""
    request, locale, shown = context.request, context.locale, context.shown_restrictions
    chosen = Query(excluded=context.foods(shown.excluded), diets=shown.diets)
    if context.place is Place.GROUP:
        heading = locale._("This table's diet: {diets}")
        notes = [
            locale._("Tap to add yours, and again to remove it. Lists here suit everyone."),
            locale._("Inline lists follow only the sender's private diet."),
        ]
    else:
        heading = locale._("Your diet: {diets}")
        notes = [locale._("Tap to switch. It applies in every chat, and is named only here.")]
    # Translators: no diet is chosen.
    said = wording.restrictions(chosen, locale) or locale._("anything goes")
    lines: list[Line] = [
        *notices.remarks(replace(request.remarks, suggestions=(), left_out=()), locale),
        Bold(heading.format(diets=said)),
        *_leaving_out(shown.diets & request.query.diets if is_brief else shown.diets, context),
    ]
    if request.query.eaters:
        lines.append(locale._("I do not save who is eating, so say that with each question."))
    buttons = [
        _switch(Query(excluded=(food,)), False, context) for food in request.remarks.suggestions
    ]
    if lost := tuple(sorted(context.saved.here.excluded - context.engine.lexicon.by_id.keys())):
        lines.append(notices.lost_food(locale))
        dropping = Request(Action.DIET, lost_foods=lost)
        buttons.append(Button(locale._("Drop the old entry"), dropping))
    if is_brief:
        buttons.append(Button(locale._("Show my diets"), Request(Action.DIET)))
    else:
        # Translators: an example that the bot must be able to read.
        example = "/diet " + locale._("without peanuts")
        lines += [
            "",
            *notes,
            locale._("Any food can be ruled out: {example}").format(example=example),
        ]
        buttons += _switches(chosen, context)
    if request.query.ingredients:  # it was saved from a list
        buttons.append(frame.back(context, request.turned_to(Action.PAIR)))
    lines.append(notices.read_the_label(locale))
    return Screen(lines, rows(buttons, 2), findings=IN_WORDS)


def _leaving_out(diets: frozenset[str], context: Context) -> Iterator[Line]:
    locale = context.locale
    for diet in context.engine.diets.names:
        if diet in diets:
            # Translators: a diet's name, then a list of foods in the nominative.
            yield locale._("{diet} leaves out: {foods}.").format(
                diet=capitalised(locale.label("diet", diet)), foods=locale.label("leaves_out", diet)
            )


def _switches(chosen: Query, context: Context) -> Iterator[Button]:
    for food in chosen.excluded[:MAX_EXCLUSIONS]:
        yield _switch(Query(excluded=(food,)), True, context)
    for diet in context.engine.diets.names:
        yield _switch(Query(diets=frozenset({diet})), diet in chosen.diets, context)
    if context.place is Place.GROUP and chosen.is_restricted:
        clear = Request(Action.DIET, operation=Operation.CLEAR)
        yield Button(context.locale._("Clear the table (admins)"), clear)


def _switch(one: Query, is_on: bool, context: Context) -> Button:
    # A tick in a group may be another member's, so there the tap decides by who tapped.
    untick = Operation.TOGGLE if context.place is Place.GROUP else Operation.REMOVE
    label = wording.ticked(capitalised(wording.restrictions(one, context.locale)), is_on)
    operation = untick if is_on else Operation.ADD
    return Button(label, Request(Action.DIET, one, step=Step.OPTIONS, operation=operation))
