"""Text in, typed results out. Knows nothing of Telegram."""

from engine.engine import Engine
from engine.errors import (
    MAX_AT_HAND,
    MAX_CHARACTERS,
    MAX_INGREDIENTS,
    DataError,
    LimitError,
    TooLongError,
    TooManyIngredientsError,
)
from engine.evidence import Evidence, Verdict
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.diets import Conflict, Mask
from engine.knowledge.dishes import Cited, Dish
from engine.knowledge.drinks import Style
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.seasons import InSeason, Seasonal
from engine.knowledge.stand_ins import Portion
from engine.query import (
    NOW,
    PURPOSES,
    SEASONS,
    UNITS,
    Amount,
    Course,
    Intent,
    Query,
    Reading,
    Region,
)
from engine.ranking.cooking.results import Change, Proposal, Purchase
from engine.ranking.drinks import Match
from engine.ranking.results import Entry, Kinship, Listing, Reason
from engine.ranking.swaps import StandIn, Swaps

__all__ = [
    "ENGLISH",
    "MAX_AT_HAND",
    "MAX_CHARACTERS",
    "MAX_INGREDIENTS",
    "NOW",
    "PURPOSES",
    "SEASONS",
    "UNITS",
    "Amount",
    "Change",
    "Cited",
    "Conflict",
    "Course",
    "DataError",
    "Dish",
    "Engine",
    "Entry",
    "Evidence",
    "InSeason",
    "Ingredient",
    "Intent",
    "Kinship",
    "LimitError",
    "Listing",
    "Mask",
    "Match",
    "Portion",
    "Proposal",
    "Purchase",
    "Query",
    "Reading",
    "Reason",
    "Region",
    "Seasonal",
    "StandIn",
    "Style",
    "Swaps",
    "TooLongError",
    "TooManyIngredientsError",
    "Verdict",
]
