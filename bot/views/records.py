"""An answer as JSON, with English names."""

from collections.abc import Iterable
from typing import Any, assert_never

from bot.core.commands import Action
from bot.core.findings import Findings, ShownDish
from bot.core.request import NO_DOUBT, Request
from bot.views import stand_ins
from bot.views.locale import Locale
from engine import Engine, Entry, Evidence, Ingredient, Match, Seasonal, StandIn

PARTS = ("recipes", "forward", "reverse")


def record(text: str, request: Request, found: Findings, engine: Engine) -> dict[str, Any]:
    query, remarks, english = request.query, request.remarks, Locale.of(engine, "en")
    return {
        "query": text,
        "action": _action(request),
        "ingredients": _names(query.ingredients),
        "unknown": list(remarks.unknown),
        "suggestions": _names(remarks.suggestions),
        "left_out": _names(remarks.left_out),
        "doubtful": _names(request.doubt.foods),
        "excluded": _names(query.excluded),
        "diets": sorted(query.diets),
        "cuisine": query.cuisine,
        "kind": query.kind and engine.kinds.key(query.kind),
        "course": query.course,
        "dish_kind": query.dish_kind,
        "conflicts": _names(conflict.food for conflict in found.conflicts),
        "cautions": {
            food.name: english.label("caution", engine.cautions[food])
            for food in query.ingredients
            if food in engine.cautions
        },
        "leans_on_all_cuisines": found.leans_on_all_cuisines,
        "results": [_result(result, found, english) for result in found.results],
        "ideas": list(found.ideas),
        "dishes": [_dish(shown) for shown in found.dishes],
        **({"evidence": _evidence(found.evidence)} if found.evidence else {}),
    }


def _action(request: Request) -> str:
    if request.doubt != NO_DOUBT:
        return "unclear"
    if request.action in (Action.START, Action.HELP, Action.ABOUT):
        return "chat"
    return Action.PAIR if request.action is Action.CHART else request.action


def _names(ingredients: Iterable[Ingredient]) -> list[str]:
    return [ingredient.name for ingredient in ingredients]


def _result(result: Entry | Match | Seasonal, found: Findings, english: Locale) -> dict[str, Any]:
    match result:
        case StandIn():
            return _entry(result) | {
                "amount": stand_ins.amount(result, english) or None,
                "note": stand_ins.note(result, english) or None,
                "mixture": _names(part.food for part in result.portions),
            }
        case Entry():
            return _entry(result)
        case Match():
            style, food = english.label("drink", result.style.key), result.food and result.food.name
            return {
                "name": food if found.is_backwards else style,
                "score": round(result.score, 4),
                "reason": english.label("match", result.reason),
                "with": style if found.is_backwards else food,
                "alcohol_free": result.style.is_alcohol_free,
            }
        case Seasonal():
            name, score = result.ingredient.name, round(result.score, 4)
            return {"name": name, "score": score, "months": result.months}
        case _:
            assert_never(result)


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "name": entry.ingredient.name,
        "score": round(entry.score, 4),
        "reason": entry.reason,
        "with": entry.subject.name,
        "via": entry.via and entry.via.name,
        "together": entry.together,
        "lift": round(entry.lift, 2),
        "parts": {name: round(part, 4) for name, part in zip(PARTS, entry.parts, strict=True)},
        "titles": entry.titles,
        "dish": entry.dish and entry.dish.title,
    }


def _dish(shown: ShownDish) -> dict[str, Any]:
    return {
        "title": shown.dish.title,
        "uses": _names(shown.uses),
        "missing": _names(shown.missing),
        "url": shown.dish.url,
        "ingredients": _names(shown.dish.ingredients),
        "defining": _names(shown.dish.defining),
    }


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return {
        "verdict": evidence.verdict,
        "together": evidence.together,
        "titles": evidence.titles,
        "by_chance": round(evidence.by_chance, 2),
        "lift": round(evidence.lift, 2),
        "rare": evidence.is_rare,
        "shared_compounds": evidence.shared_compounds,
        "aromas": evidence.aromas,
        "cuisines": dict(evidence.cuisines),
        "dishes": [{"title": dish.title, "url": dish.url} for dish in evidence.dishes],
    }
