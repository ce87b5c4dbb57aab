"""What was asked, once the text has been read."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from engine.errors import MAX_INGREDIENTS
from engine.knowledge.lexicon import Ingredient

NOW = "now"
SEASONS = (NOW, "spring", "summer", "autumn", "winter", *map(str, range(1, 13)))
PURPOSES = ("baking", "frying", "binding", "raising", "whipping", "thickening", "glazing", "raw")
UNITS = ("g", "kg", "oz", "lb", "ml", "l", "cup", "tbsp", "tsp", "piece")


class Course(StrEnum):
    SAVOURY = "savoury"
    SWEET = "sweet"
    DRINK = "drink"


class Region(StrEnum):
    NORTH = "north"
    SOUTH = "south"


class Intent(StrEnum):
    """What a text asks for."""

    PAIR = "pair"
    SURPRISE = "surprise"
    SWAP = "swap"  # the first food is to be replaced; a second is the stand-in proposed
    WHY = "why"
    CHART = "chart"
    COOK = "cook"
    DISH = "dish"  # a named dish, or the foods of a pasted recipe
    DRINK = "drink"
    SEASON = "season"
    DIET = "diet"  # it only states or lifts a restriction
    CHECK = "check"  # is this food all right for a diet?
    ADD = "add"  # "and mint"
    MORE = "more"
    PANTRY = "pantry"
    STOCK = "stock"  # put these into the pantry
    UNSTOCK = "unstock"
    CUISINE = "cuisine"  # save a home cuisine
    HELLO = "hello"
    THANKS = "thanks"
    HELP = "help"
    LINK = "link"
    OTHER = "other"
    UNCLEAR = "unclear"  # one of `Reading.likely`


class Amount(NamedTuple):
    value: float
    unit: str  # one of UNITS


class Query(Struct, frozen=True):
    ingredients: tuple[Ingredient, ...] = ()
    excluded: tuple[Ingredient, ...] = ()
    diets: frozenset[str] = frozenset()
    cuisine: str | None = None
    course: Course | None = None
    dish_kind: str | None = None  # soup, pizza: one of `Catalogue.dish_kinds`
    kind: Ingredient | None = None  # the family to which answers are narrowed: herb, cheese
    season: str | None = None  # one of SEASONS; the numbers are months
    purpose: str | None = None  # of a stand-in: one of PURPOSES
    amount: Amount | None = None  # of the food to be replaced
    dish: int | None = None  # the `Dish.key` of a named dish
    lean: str | None = None  # a cuisine to lean to mildly, where none was asked for
    region: Region = Region.NORTH

    @property
    def size(self) -> int:
        return len(self.ingredients) + len(self.excluded)

    @property
    def is_full(self) -> bool:
        return self.size >= MAX_INGREDIENTS

    @property
    def is_restricted(self) -> bool:
        return bool(self.excluded or self.diets)


class Reading(Struct, frozen=True):
    query: Query
    unknown: tuple[str, ...] = ()  # text that was not understood, as typed
    suggestions: tuple[Ingredient, ...] = ()  # for text too uncertain to accept
    left_out: tuple[Ingredient, ...] = ()  # understood, but only an alternative or a remark
    intent: Intent = Intent.PAIR
    likely: tuple[Intent, ...] = ()  # the readings to offer, when the intent is unclear
    doubtful: tuple[Ingredient, ...] = ()  # wanted or ruled out? They are not in the query
    has_loose_restriction: bool = False  # a sign of one that could not be tied to anything
    lifted_diets: frozenset[str] = frozenset()  # "not vegan"
    lifted_foods: tuple[Ingredient, ...] = ()  # "I can eat kiwi again"
    suggested_at: int | None = None  # where among the ingredients a suggestion goes; None: last
    is_lasting: bool = False  # a restriction is said of a person: an allergy, not a mere filter
    is_plain: bool = True  # names, amounts and filters alone, with no question put in words

    @property
    def is_in_doubt(self) -> bool:
        """Such a text gets a question, and no list."""
        return bool(self.doubtful) or self.has_loose_restriction
