"""What was asked, once the text has been read."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from engine.contents import Contents
from engine.errors import MAX_INGREDIENTS
from engine.knowledge.lexicon import Ingredient

NOW = "now"
SEASONS = (NOW, "spring", "summer", "autumn", "winter", *map(str, range(1, 13)))
PURPOSES = ("baking", "frying", "binding", "raising", "whipping", "thickening", "glazing", "raw")
UNITS = (
    "g", "kg", "oz", "lb", "ml", "l", "cup", "tbsp", "tsp", "piece",
    "floz", "pint", "quart", "gallon", "glass", "stick", "pinch", "celsius", "fahrenheit",
)  # fmt: skip
STATES = ("fresh", "dried", "cooked")
# What a plate can lack or have too much of. A bland one lacks "flavour".
QUALITIES = (
    "sweet", "sour", "salty", "bitter", "umami", "fat", "heat",
    "crunchy", "creamy", "fresh", "smoky", "flavour",
)  # fmt: skip


class Course(StrEnum):
    SAVOURY = "savoury"
    SWEET = "sweet"
    DRINK = "drink"


class Region(StrEnum):
    NORTH = "north"
    SOUTH = "south"


class Eater(StrEnum):
    """Who the food is for, where that alone rules something out."""

    BABY = auto()
    CHILD = auto()
    PREGNANT = auto()
    SOBER = auto()


class Intent(StrEnum):
    """What a text asks for."""

    PAIR = auto()
    SURPRISE = auto()
    SWAP = auto()
    WHY = auto()
    TASTE = auto()
    BALANCE = auto()
    BRIDGE = auto()
    CHART = auto()
    COOK = auto()
    DISH = auto()  # a named dish, or the foods of a pasted recipe
    SIDE = auto()
    MENU = auto()
    CONVERT = auto()
    DRINK = auto()
    SEASON = auto()
    DIET = auto()  # it only states or lifts a restriction
    CHECK = auto()  # is this food all right for a diet?
    ADD = auto()  # "and mint"
    MORE = auto()
    PICK = auto()  # "the second one"
    PANTRY = auto()
    STOCK = auto()  # put these into the pantry
    UNSTOCK = auto()
    CUISINE = auto()  # save a home cuisine
    HELLO = auto()
    THANKS = auto()
    HELP = auto()
    EMERGENCY = auto()
    STORAGE = auto()  # this and the next five are not our subject
    NUTRITION = auto()
    TECHNIQUE = auto()
    SHOPPING = auto()
    PET = auto()
    OTHER = auto()
    LINK = auto()
    UNCLEAR = auto()  # one of `Reading.likely`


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
    amount: Amount | None = None  # of the food to be replaced or converted
    dish: int | None = None  # the `Dish.key` of a named dish
    lean: str | None = None  # a cuisine to lean to mildly, where none was asked for
    region: Region = Region.NORTH
    eaters: frozenset[Eater] = frozenset()
    proposed: Ingredient | None = None  # the stand-in that the cook has in mind
    into: str | None = None  # the unit to convert to: one of UNITS
    more: str | None = None  # the one of QUALITIES that is wanted
    less: str | None = None  # the one of QUALITIES that there is too much of
    serves: int | None = None
    minutes: int | None = None  # the most that a dish may take
    state: str | None = None  # of the food to be converted: fresh, dried or cooked
    meals: int | None = None  # how many dinners a menu plans; 0 or None asks for courses

    @property
    def size(self) -> int:
        return len(self.ingredients) + len(self.excluded)

    @property
    def is_full(self) -> bool:
        return self.size >= MAX_INGREDIENTS

    @property
    def is_restricted(self) -> bool:
        return bool(self.excluded or self.diets or self.eaters)

    @property
    def restrictions(self) -> "Query":
        """A query with these restrictions and nothing else."""
        return Query(excluded=self.excluded, diets=self.diets, eaters=self.eaters)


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
    lasting: Query = Query()  # those of the query's restrictions that are said of a person
    is_plain: bool = True  # names, amounts and filters alone, with no question put in words
    contents: Contents | None = None  # of the thing that a check asks about
    pick: int | None = None  # a place in the last list, from 1; the last place is -1

    @property
    def is_in_doubt(self) -> bool:
        """Such a text gets a question, and no list."""
        return bool(self.doubtful) or self.has_loose_restriction
