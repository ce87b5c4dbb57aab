"""The reply to a question about ingredients: a header, a list or evidence, notes and buttons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.answering import Answer
from bot.core.request import PAGE, Action, Remarks, Request, Step
from bot.views.evidence import evidence_lines
from bot.views.locale import Locale, capitalised
from bot.views.notices import unrecognised
from bot.views.reasons import reason
from bot.views.screen import Bold, Button, Line, Screen, rows
from engine.knowledge.lexicon import Ingredient
from engine.query import Query


def lookup(
    answer: Answer,
    locale: Locale,
    named_diets: frozenset[str] = frozenset(),
    *,
    has_chat: bool = True,
) -> Screen:
    """`named_diets` are the saved ones that those who can see the reply may know of."""
    request, remarks = answer.request, answer.request.remarks
    choices = _suggestions(request, remarks, locale)
    if not request.query.ingredients:
        return Screen(_notes(remarks, locale), choices)
    lines = [*_heading(answer, locale, named_diets), ""]
    lines += evidence_lines(answer.evidence, locale) if answer.evidence else _list(answer, locale)
    if notes := [*_caveats(answer, locale), *_notes(remarks, locale)]:
        lines += ["", *notes]
    return Screen(lines, [*choices, *_buttons(answer, locale, has_chat)])


def caption(answer: Answer, locale: Locale, named_diets: frozenset[str]) -> Screen:
    """What stands under a chart."""
    heading = _heading(answer, locale, named_diets)
    return Screen([*heading, *_caveats(answer, locale), *_notes(answer.request.remarks, locale)])


def _heading(answer: Answer, locale: Locale, named_diets: frozenset[str]) -> list[Line]:
    said = filters(answer.request.query, named_diets, locale)
    return [Bold(header(answer, locale)), *([said] if said else [])]


def header(answer: Answer, locale: Locale) -> str:
    request = answer.request
    asked = answer.evidence.pair if answer.evidence else request.query.ingredients
    emoji = "".join(dict.fromkeys(i.emoji for i in asked[:3]))
    if answer.evidence:
        text = "{name}"
    elif request.action is Action.SWAP:
        text = locale._("Stand-ins for {name}")
    elif request.action is Action.SURPRISE:
        text = locale._("Surprises for {name}")
    else:
        # Translators: a list of partners follows. Several names are joined by " + ".
        text = locale.ngettext("{name} goes with", "{name} go with", min(len(asked), 2))
    return f"{emoji} {capitalised(text.format(name=' + '.join(map(locale.name, asked))))}".lstrip()


def filters(query: Query, named_diets: Iterable[str], locale: Locale) -> str:
    said = [locale.label("cuisine", query.cuisine)] if query.cuisine else []
    said += sorted(locale.label("diet", diet) for diet in query.diets.union(named_diets))
    if query.excluded:
        said.append(locale._("without {names}").format(names=locale.names(query.excluded)))
    return capitalised(" · ".join(said))


def _list(answer: Answer, locale: Locale) -> list[Line]:
    request = answer.request
    if not answer.entries:
        return [locale._("I have nothing to suggest here.")]
    several = len(request.query.ingredients) > 1
    # Translators: a line of a list. Only what stands between the two parts may change.
    between = locale._("{name}: {reason}").format(name="", reason="")
    lines: list[Line] = []
    for rank, entry in enumerate(answer.entries, request.page * PAGE + 1):
        why = reason(entry, locale, name_subject=several)
        lines.append([f"{rank}. ", Bold(locale.title(entry.ingredient)), between + why])
    return lines


def _caveats(answer: Answer, locale: Locale) -> Iterable[Line]:
    if answer.leans_on_all_cuisines:
        yield locale._("This cuisine has few such recipes, so the list leans on all cuisines.")
    is_why = answer.request.action is Action.WHY or answer.request.step is Step.CHOOSE_WHY
    if is_why and not answer.evidence:
        yield locale._("Which one shall I explain?")
    elif answer.request.step is Step.CHOOSE_ADD:
        yield locale._("Which one goes into the dish?")


def _notes(remarks: Remarks, locale: Locale) -> list[Line]:
    lines: list[Line] = []
    if remarks.unknown:
        lines.append(unrecognised(remarks.unknown, locale))
    if remarks.left_out:
        lines.append(
            locale._("Left out: {names}").format(names=locale.names(remarks.left_out[:20]))
        )
    if remarks.suggestions:
        lines.append(
            locale._("Did you mean: {names}?").format(names=locale.names(remarks.suggestions))
        )
    return lines


def _suggestions(request: Request, remarks: Remarks, locale: Locale) -> list[Sequence[Button]]:
    if not remarks.suggestions or request.query.is_full:
        return []
    return [[Button(locale.title(guess), request.adding(guess)) for guess in remarks.suggestions]]


def _buttons(answer: Answer, locale: Locale, has_chat: bool) -> list[Sequence[Button]]:
    request, query = answer.request, answer.request.query
    back = "‹ " + locale._("Back")
    if request.action is Action.WHY:
        partners = [
            Button(locale.title(entry.ingredient), request.adding(entry.ingredient))
            for entry in answer.entries
        ]
        first_food = replace(query, ingredients=query.ingredients[:1])
        return [*rows(partners, 2), [Button(back, Request(Action.PAIR, first_food))]]
    if request.step is not Step.LIST:
        partners = [
            Button(locale.title(entry.ingredient), _choosing(request, entry.ingredient))
            for entry in answer.entries
        ]
        return [*rows(partners, 2), [Button(back, request._replace(step=Step.LIST, partner=None))]]

    first, second = [], []
    if answer.has_more:
        first.append(Button(locale._("More"), request._replace(page=request.page + 1)))
    if earlier := _way_back(request):
        second.append(Button(back, earlier))
    if request.action is not Action.SWAP and answer.entries:
        first.append(Button(locale._("Why?"), request._replace(step=Step.CHOOSE_WHY)))
        if request.action is Action.PAIR:
            first.append(Button(locale._("Surprise me"), Request(Action.SURPRISE, query)))
        if not query.is_full:
            second.append(Button("＋ " + locale._("Add"), request._replace(step=Step.CHOOSE_ADD)))
        if has_chat and request.action is Action.PAIR:
            second.append(Button(locale._("Chart"), Request(Action.CHART, query)))
    return [row for row in (first, second) if row]


def _choosing(request: Request, partner: Ingredient) -> Request:
    if request.step is Step.CHOOSE_ADD:
        return Request(Action.PAIR, request.query).adding(partner)
    return request._replace(step=Step.WHY, partner=partner)


def _way_back(request: Request) -> Request | None:
    """The page before; from surprises, the usual list; from a dish, the dish one step earlier."""
    query = request.query
    if request.page:
        return request._replace(page=request.page - 1)
    if request.action is Action.SURPRISE:
        return Request(Action.PAIR, query)
    if len(query.ingredients) > 1:
        return request._replace(query=replace(query, ingredients=query.ingredients[:-1]))
    return None
