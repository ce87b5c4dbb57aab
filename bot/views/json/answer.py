"""The one JSON object that a query gets."""

from typing import Any

from bot.core.commands import Action
from bot.core.findings import Findings
from bot.core.request import NO_DOUBT, Request, SmallTalk
from bot.views.json.dishes import dish_record
from bot.views.json.pairings import evidence_record, result_record, taste_record
from bot.views.locale import Locale
from engine import Engine
from engine.knowledge.lexicon import names_of
from engine.reader.ordering import distinct


def record(text: str, request: Request, found: Findings, engine: Engine) -> dict[str, Any]:
    query, remarks, english = request.query, request.remarks, Locale.of(engine, "en")
    return {
        "query": text,
        "action": _action(request),
        "ingredients": names_of(distinct((*query.ingredients, query.proposed))),
        "unknown": list(remarks.unknown),
        "suggestions": names_of(remarks.suggestions),
        "left_out": names_of(remarks.left_out),
        "doubtful": names_of(request.doubt.foods),
        "excluded": names_of(query.excluded),
        "diets": sorted(query.diets),
        "cuisine": query.cuisine,
        "kind": query.kind and engine.kinds.key(query.kind),
        "course": query.course,
        "dish_kind": query.dish_kind,
        "conflicts": names_of(conflict.food for conflict in found.conflicts),
        "cautions": {
            food.name: english.label("caution", engine.cautions[food])
            for food in query.ingredients
            if food in engine.cautions
        },
        "leans_on_all_cuisines": found.leans_on_all_cuisines,
        "results": [result_record(result, found, english) for result in found.results],
        "standing": found.standing,
        "taste": taste_record(found, english),
        "converted": found.converted
        and {"amount": found.converted.value, "unit": found.converted.unit},
        "ideas": list(found.ideas),
        "dishes": [dish_record(shown, english) for shown in found.dishes],
        **({"evidence": evidence_record(found.evidence, english)} if found.evidence else {}),
    }


def _action(request: Request) -> str:
    if request.doubt != NO_DOUBT:
        return "unclear"
    if request.small_talk is SmallTalk.EMERGENCY:
        return "emergency"
    if request.small_talk not in (None, SmallTalk.THANKS):
        return "declined"
    if request.action in (Action.START, Action.HELP, Action.ABOUT):
        return "chat"
    return Action.PAIR if request.action is Action.CHART else request.action
