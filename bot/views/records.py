"""An answer as JSON, with English names."""

from collections.abc import Iterable
from typing import Any

from bot.core.answering import Answer
from engine.evidence import Evidence
from engine.knowledge.lexicon import Ingredient
from engine.ranking.results import Entry


def record(text: str, answer: Answer) -> dict[str, Any]:
    query, remarks, evidence = answer.request.query, answer.request.remarks, answer.evidence
    return {
        "query": text,
        "ingredients": _names(evidence.pair if evidence else query.ingredients),
        "unknown": list(remarks.unknown),
        "suggestions": _names(remarks.suggestions),
        "left_out": _names(remarks.left_out),
        "excluded": _names(query.excluded),
        "diets": sorted(query.diets),
        "cuisine": query.cuisine,
        "leans_on_all_cuisines": answer.leans_on_all_cuisines,
        "results": [_entry(entry) for entry in answer.entries],
        **({"evidence": _evidence(evidence)} if evidence else {}),
    }


def _names(ingredients: Iterable[Ingredient]) -> list[str]:
    return [ingredient.name for ingredient in ingredients]


def _entry(entry: Entry) -> dict[str, Any]:
    parts = (round(part, 4) for part in entry.parts)
    return {
        "name": entry.ingredient.name,
        "score": round(entry.score, 4),
        "reason": entry.reason,
        "with": entry.subject.name,
        "via": entry.via and entry.via.name,
        "together": entry.together,
        "lift": round(entry.lift, 2),
        "parts": dict(zip(("recipes", "forward", "reverse"), parts, strict=True)),
    }


def _evidence(evidence: Evidence) -> dict[str, Any]:
    return {
        "together": evidence.together,
        "by_chance": round(evidence.by_chance, 2),
        "lift": round(evidence.lift, 2),
        "rare": evidence.is_rare,
        "shared_compounds": evidence.shared_compounds,
        "aromas": evidence.aromas,
        "cuisines": dict(evidence.cuisines),
        "dishes": [{"title": dish.title, "url": dish.url} for dish in evidence.dishes],
    }
