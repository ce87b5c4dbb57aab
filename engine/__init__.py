"""Text in, typed results out. Knows nothing of Telegram."""

from engine.engine import Engine
from engine.errors import (
    MAX_CHARACTERS,
    MAX_INGREDIENTS,
    DataError,
    LimitError,
    TooLongError,
    TooManyIngredientsError,
)
from engine.evidence import Evidence, Verdict
from engine.knowledge.diets import Conflict
from engine.knowledge.dishes import Dish
from engine.knowledge.lexicon import Ingredient
from engine.query import Amount, Course, Intent, Query, Reading, Region
from engine.ranking.results import Entry, Kinship, Listing, Reason

__all__ = [
    "MAX_CHARACTERS",
    "MAX_INGREDIENTS",
    "Amount",
    "Conflict",
    "Course",
    "DataError",
    "Dish",
    "Engine",
    "Entry",
    "Evidence",
    "Ingredient",
    "Intent",
    "Kinship",
    "LimitError",
    "Listing",
    "Query",
    "Reading",
    "Reason",
    "Region",
    "TooLongError",
    "TooManyIngredientsError",
    "Verdict",
]
