"""Results, evidence and a taste profile as JSON."""

from typing import Any, assert_never

from bot.core.findings import Findings
from bot.views import reasons, stand_ins
from bot.views.locale import Locale
from engine import Entry, Evidence, Match, Seasonal, StandIn
from engine.knowledge.lexicon import names_of
from engine.knowledge.tastes import TASTES

PARTS = ("recipes", "forward", "reverse")


def result_record(
    result: Entry | Match | Seasonal, found: Findings, english: Locale
) -> dict[str, Any]:
    match result:
        case StandIn():
            return _entry(result) | {
                "amount": stand_ins.amount(result, english) or None,
                "note": stand_ins.note(result, english) or None,
                "mixture": names_of(part.food for part in result.portions),
            }
        case Entry():
            return _entry(result) | {"note": reasons.reason(result, english)}
        case Match():
            style, food = english.label("drink", result.style.key), result.food and result.food.name
            return {
                "name": food if found.is_backwards else style,
                "score": round(result.score, 4),
                "reason": english.label("match", result.reason),
                "note": english.label("match", result.reason),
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


def evidence_record(evidence: Evidence, english: Locale) -> dict[str, Any]:
    return {
        "verdict": evidence.verdict,
        "note": reasons.on_pair(evidence, english) or None,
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


def taste_record(found: Findings, english: Locale) -> dict[str, Any] | None:
    if not (profile := found.taste):
        return None
    return {
        **dict(zip(TASTES, profile.levels, strict=True)),
        "strength": profile.strength,
        "texture": profile.texture,
        "aromas": profile.aromas,
        "use": profile.use,
        "when": profile.when,
    }
