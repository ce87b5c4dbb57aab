"""The reply to a question about ingredients: a header, a list or evidence, notes and buttons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.requests import PAGE, Action, Answer, Request, Step
from bot.views.evidence import evidence_lines
from bot.views.notices import unrecognised
from bot.views.reasons import reason
from bot.views.screen import Bold, Button, Line, Screen, rows
from bot.views.voice import Voice, capitalised
from engine.knowledge.lexicon import Ingredient
from engine.query import Query


class Remarks(NamedTuple):
    """What a reply says about the text that it answers."""

    unknown: Sequence[str] = ()
    suggestions: Sequence[Ingredient] = ()
    left_out: Sequence[Ingredient] = ()


def lookup(
    answer: Answer,
    voice: Voice,
    remarks: Remarks = Remarks(),  # noqa: B008
    named_diets: frozenset[str] = frozenset(),
    *,
    has_chat: bool = True,
) -> Screen:
    """`named_diets` are the saved ones that those who can see the reply may know of."""
    request = answer.request
    choices = _suggestions(request, remarks, voice)
    if not request.query.ingredients:
        return Screen(_notes(remarks, voice), choices)
    lines = [*_heading(answer, voice, named_diets), ""]
    lines += evidence_lines(answer.evidence, voice) if answer.evidence else _list(answer, voice)
    if notes := [*_caveats(answer, voice), *_notes(remarks, voice)]:
        lines += ["", *notes]
    return Screen(lines, [*choices, *_buttons(answer, voice, has_chat)])


def caption(answer: Answer, voice: Voice, remarks: Remarks, named_diets: frozenset[str]) -> Screen:
    """What stands under a chart."""
    heading = _heading(answer, voice, named_diets)
    return Screen([*heading, *_caveats(answer, voice), *_notes(remarks, voice)])


def _heading(answer: Answer, voice: Voice, named_diets: frozenset[str]) -> list[Line]:
    said = filters(answer.request.query, named_diets, voice)
    return [Bold(header(answer, voice)), *([said] if said else [])]


def header(answer: Answer, voice: Voice) -> str:
    request = answer.request
    asked = answer.evidence.pair if answer.evidence else request.query.ingredients
    emoji = "".join(dict.fromkeys(i.emoji for i in asked[:3]))
    if answer.evidence:
        text = "{name}"
    elif request.action is Action.SWAP:
        text = voice._("Stand-ins for {name}")
    elif request.action is Action.SURPRISE:
        text = voice._("Surprises for {name}")
    else:
        # Translators: a list of partners follows. Several names are joined by " + ".
        text = voice.ngettext("{name} goes with", "{name} go with", min(len(asked), 2))
    return f"{emoji} {capitalised(text.format(name=' + '.join(map(voice.name, asked))))}".lstrip()


def filters(query: Query, named_diets: Iterable[str], voice: Voice) -> str:
    said = [voice.label("cuisine", query.cuisine)] if query.cuisine else []
    said += sorted(voice.label("diet", diet) for diet in query.diets.union(named_diets))
    if query.excluded:
        said.append(voice._("without {names}").format(names=voice.names(query.excluded)))
    return capitalised(" · ".join(said))


def _list(answer: Answer, voice: Voice) -> list[Line]:
    request = answer.request
    if not answer.entries:
        return [voice._("I have nothing to suggest here.")]
    several = len(request.query.ingredients) > 1
    # Translators: a line of a list. Only what stands between the two parts may change.
    between = voice._("{name}: {reason}").format(name="", reason="")
    lines: list[Line] = []
    for rank, entry in enumerate(answer.entries, request.page * PAGE + 1):
        why = reason(entry, voice, name_subject=several)
        lines.append([f"{rank}. ", Bold(voice.title(entry.ingredient)), between + why])
    return lines


def _caveats(answer: Answer, voice: Voice) -> Iterable[Line]:
    if answer.leans_on_all_cuisines:
        yield voice._("This cuisine has few such recipes, so the list leans on all cuisines.")
    if answer.request.step is Step.CHOOSE_WHY:
        yield voice._("Which one shall I explain?")
    elif answer.request.step is Step.CHOOSE_ADD:
        yield voice._("Which one goes into the dish?")


def _notes(remarks: Remarks, voice: Voice) -> list[Line]:
    lines: list[Line] = []
    if remarks.unknown:
        lines.append(unrecognised(remarks.unknown, voice))
    if remarks.left_out:
        lines.append(voice._("Left out: {names}").format(names=voice.names(remarks.left_out[:20])))
    if remarks.suggestions:
        lines.append(
            voice._("Did you mean: {names}?").format(names=voice.names(remarks.suggestions))
        )
    return lines


def _suggestions(request: Request, remarks: Remarks, voice: Voice) -> list[Sequence[Button]]:
    if not remarks.suggestions or request.query.is_full:
        return []
    return [[Button(voice.title(guess), request.adding(guess)) for guess in remarks.suggestions]]


def _buttons(answer: Answer, voice: Voice, has_chat: bool) -> list[Sequence[Button]]:
    request, query = answer.request, answer.request.query
    back = "‹ " + voice._("Back")
    if request.step is not Step.LIST:
        partners = [
            Button(voice.title(entry.ingredient), _choosing(request, entry.ingredient))
            for entry in answer.entries
        ]
        return [*rows(partners, 2), [Button(back, request._replace(step=Step.LIST, partner=None))]]

    first, second = [], []
    if answer.has_more:
        first.append(Button(voice._("More"), request._replace(page=request.page + 1)))
    if earlier := _way_back(request):
        second.append(Button(back, earlier))
    if request.action is not Action.SWAP and answer.entries:
        first.append(Button(voice._("Why?"), request._replace(step=Step.CHOOSE_WHY)))
        if request.action is Action.PAIR:
            first.append(Button(voice._("Surprise me"), Request(Action.SURPRISE, query)))
        if not query.is_full:
            second.append(Button("＋ " + voice._("Add"), request._replace(step=Step.CHOOSE_ADD)))
        if has_chat and request.action is Action.PAIR:
            second.append(Button(voice._("Chart"), Request(Action.CHART, query)))
    return [row for row in (first, second) if row]


def _choosing(request: Request, partner: Ingredient) -> Request:
    if request.step is Step.CHOOSE_ADD:
        request = Request(Action.PAIR, request.query)
    return request.adding(partner)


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
