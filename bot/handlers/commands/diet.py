"""/diet: saved diets and exclusions, and the offer to save one that was only stated."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import IN_WORDS
from bot.core.request import Operation, Place, Refusal, Request
from bot.core.saved import BLANK, MAX_EXCLUSIONS, Change, ClearTable, Edit, Profile, Saved
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views import notices, wording
from bot.views.locale import capitalised
from bot.views.screen import Bold, Button, Line, Screen, rows
from engine import Query


def change(request: Request, saved: Saved, place: Place) -> Change | None:
    named, lifted = _profile(request.query), _profile(request.lifted)
    if named == lifted == BLANK and request.operation is not Operation.CLEAR:
        return None
    match request.operation:
        case Operation.OFFER:
            return None
        case Operation.CLEAR:
            everything = Profile(saved.here.diets, saved.here.excluded)
            return ClearTable() if place is Place.GROUP else Edit(remove=everything)
        case Operation.ADD:
            return Edit(add=named, remove=lifted)
        case Operation.REMOVE:
            return Edit(remove=named)
        case Operation.TOGGLE:
            is_on = named.diets <= saved.here.diets and named.excluded <= saved.here.excluded
            return Edit(remove=named) if is_on else Edit(add=named)
        case _:
            assert_never(request.operation)


def reply(context: Context) -> Screen:
    request = context.request
    if request.operation is Operation.OFFER and (
        request.query.is_restricted or request.lifted.is_restricted
    ):
        return _offer(context)
    return _settings(context)


def _profile(query: Query) -> Profile:
    return Profile(query.diets, frozenset(food.id for food in query.excluded))


def _offer(context: Context) -> Screen:
    request, locale = context.request, context.locale
    lines: list[Line] = []
    if request.query.is_restricted:
        said = wording.restrictions(request.query, locale)
        lines.append(Bold(locale._("Shall I save this: {restrictions}?").format(restrictions=said)))
        lines += _leaving_out(request.query.diets, context)
    if request.lifted.is_restricted:
        said = wording.restrictions(request.lifted, locale)
        lines.append(Bold(locale._("Shall I drop this: {restrictions}?").format(restrictions=said)))
    if context.place in (Place.INLINE, Place.TERMINAL):
        return Screen(
            [*lines, notices.refusal(Refusal.CHAT_ONLY, locale).plain()], findings=IN_WORDS
        )
    if context.place is Place.GROUP and request.query.is_restricted:
        lines.append(locale._("Until it is saved, lists here do not follow it."))
    elif request.query.is_restricted:
        lines.append(locale._("Until it is saved, it holds only in this conversation."))
    lines += notices.remarks(replace(request.remarks, suggestions=()), locale)
    buttons = [
        Button(locale._("Yes"), replace(request, operation=Operation.ADD)),
        Button(locale._("Show my diets"), Request(Action.DIET)),
    ]
    return Screen(lines, [buttons], findings=IN_WORDS)


def _settings(context: Context) -> Screen:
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
    # Translators: an example that the bot must be able to read.
    example = "/diet " + locale._("without peanuts")
    unknown = request.remarks.unknown
    lines: list[Line] = [notices.unrecognised(unknown, locale), ""] if unknown else []
    lines += [
        Bold(heading.format(diets=said)),
        *_leaving_out(shown.diets, context),
        "",
        *notes,
        locale._("Any food can be ruled out: {example}").format(example=example),
        notices.read_the_label(locale),
    ]
    return Screen(lines, _buttons(chosen, context), findings=IN_WORDS)


def _leaving_out(diets: frozenset[str], context: Context) -> Iterator[Line]:
    locale = context.locale
    for diet in context.engine.diets.names:
        if diet in diets:
            # Translators: a diet's name, then a list of foods in the nominative.
            yield locale._("{diet} leaves out: {foods}.").format(
                diet=capitalised(locale.label("diet", diet)), foods=locale.label("leaves_out", diet)
            )


def _buttons(chosen: Query, context: Context) -> list[frame.Row]:
    request, locale, in_group = context.request, context.locale, context.place is Place.GROUP
    # A tick in a group may be another member's, so there the tap decides by who tapped.
    untick = Operation.TOGGLE if in_group else Operation.REMOVE

    def switch(one: Query, is_on: bool) -> Button:
        label = wording.ticked(capitalised(wording.restrictions(one, locale)), is_on)
        return Button(
            label, Request(Action.DIET, one, operation=untick if is_on else Operation.ADD)
        )

    guessed = [switch(Query(excluded=(food,)), False) for food in request.remarks.suggestions]
    foods = [switch(Query(excluded=(food,)), True) for food in chosen.excluded]
    diets = [
        switch(Query(diets=frozenset({diet})), diet in chosen.diets)
        for diet in context.engine.diets.names
    ]
    last = []
    if request.query.ingredients:  # it was saved from a list
        last.append(frame.back(context, request.turned_to(Action.PAIR)))
    if in_group and chosen.is_restricted:
        clear = Request(Action.DIET, operation=Operation.CLEAR)
        last.append(Button(locale._("Clear the table (admins)"), clear))
    return [*rows([*guessed, *foods[:MAX_EXCLUSIONS], *diets], 2), *rows(last, 2)]
