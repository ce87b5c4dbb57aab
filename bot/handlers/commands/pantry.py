"""/pantry: the foods that a person has at home. It is private."""

from typing import assert_never

from msgspec.structs import replace

from bot.core.commands import Action
from bot.core.findings import IN_WORDS
from bot.core.request import Operation, Place, Refusal, Request, Step
from bot.core.saved import Change, Edit, Profile, Saved
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views import dishes, notices
from bot.views.screen import Bold, Button, Line, Prompt, Screen, rows
from engine import MAX_AT_HAND, Ingredient, Query

NAMES_IN_A_LINE = 20
BUTTONS_ON_A_PAGE = 40
CHANGES_NAMED = 12


def change(request: Request, saved: Saved, place: Place) -> Change | None:
    named = Profile(pantry=frozenset(food.id for food in request.query.ingredients))
    # "No milk" here says that it has run out.
    gone = Profile(pantry=frozenset(food.id for food in request.query.excluded))
    match request.operation:
        case Operation.OFFER:
            return None
        case Operation.CLEAR:
            return Edit(remove=Profile(pantry=saved.own.pantry))
        case _ if not (named.pantry or gone.pantry):
            return None
        case Operation.ADD | Operation.TOGGLE:
            return Edit(add=named, remove=gone)
        case Operation.REMOVE:
            return Edit(remove=Profile(pantry=named.pantry | gone.pantry))
        case _:
            assert_never(request.operation)


def reply(context: Context) -> Screen:
    request, locale = context.request, context.locale
    if context.place is not Place.PRIVATE:
        is_terminal = context.place is Place.TERMINAL
        return notices.refusal(Refusal.CHAT_ONLY if is_terminal else Refusal.PRIVATE_ONLY, locale)
    foods = sorted(context.pantry, key=lambda food: locale.name(food).casefold())
    if request.step is Step.PROMPT or not (
        foods or request.query.ingredients or request.remarks.suggestions
    ):
        lines = [
            *notices.remarks(request.remarks, locale),
            *([] if foods else [locale._("Your pantry is empty.")]),
            locale._("What do you have at home? Type or paste a list."),
        ]
        example = locale.names(context.engine.examples[:3])
        return Screen(lines, prompt=Prompt(Action.PANTRY, example), findings=IN_WORDS)
    is_removing = request.step is Step.OPTIONS
    buttons = _removing(foods, context) if is_removing else _buttons(foods, context)
    return Screen(_lines(foods, context), buttons, findings=IN_WORDS)


def _lines(foods: list[Ingredient], context: Context) -> list[Line]:
    request, locale = context.request, context.locale
    heading = locale._("Your pantry: {count} of {limit}").format(
        count=len(foods), limit=MAX_AT_HAND
    )
    lines: list[Line] = [Bold(heading)]
    named = request.query.ingredients
    if 0 < len(named) <= CHANGES_NAMED and request.operation is not Operation.OFFER:
        is_removal = request.operation is Operation.REMOVE
        text = locale._("Taken out: {names}.") if is_removal else locale._("Put in: {names}.")
        lines.append(text.format(names=locale.names(named)))
    lines += notices.remarks(request.remarks, locale)
    if foods and (
        best := context.engine.cooking.cook(context.query.restrictions, foods, 1).purchase
    ):
        lines.append(dishes.purchase(best, locale))
    starts = range(0, len(foods), NAMES_IN_A_LINE)
    return [*lines, "", *(locale.names(foods[at : at + NAMES_IN_A_LINE]) for at in starts)]


def _buttons(foods: list[Ingredient], context: Context) -> list[frame.Row]:
    request, locale = context.request, context.locale
    # The rest of the text has been applied already, and must not be again.
    guessed = [
        Button(
            locale.title(food), Request(Action.PANTRY, Query((food,)), operation=request.operation)
        )
        for food in request.remarks.suggestions
    ]
    if request.operation is Operation.OFFER and request.query.ingredients:
        names = locale.names(request.query.ingredients[:3])
        guessed = [
            Button("＋ " + names, replace(request, operation=Operation.ADD)),
            Button("－ " + names, replace(request, operation=Operation.REMOVE)),
        ]
    usual = [Button("＋ " + locale._("Add"), Request(Action.PANTRY, step=Step.PROMPT))]
    if foods:
        usual.insert(0, Button(locale._("Cook"), Request(Action.COOK)))
        usual.append(Button(locale._("Take out…"), Request(Action.PANTRY, step=Step.OPTIONS)))
    return [row for row in (guessed, usual) if row]


def _removing(foods: list[Ingredient], context: Context) -> list[frame.Row]:
    locale = context.locale
    page = min(context.request.page, max(len(foods) - 1, 0) // BUTTONS_ON_A_PAGE)
    here, start = Request(Action.PANTRY, page=page, step=Step.OPTIONS), page * BUTTONS_ON_A_PAGE
    removal = replace(here, operation=Operation.REMOVE)
    buttons = [
        Button("－ " + locale.title(food), replace(removal, query=Query((food,))))
        for food in foods[start : start + BUTTONS_ON_A_PAGE]
    ]
    last = [frame.back(context, replace(here, page=page - 1) if page else Request(Action.PANTRY))]
    if len(foods) > start + BUTTONS_ON_A_PAGE:
        last.append(Button(locale._("More"), replace(here, page=page + 1)))
    return [*rows(buttons, 2), last]
