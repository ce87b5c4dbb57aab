"""What the engine answers with."""

from enum import StrEnum

from msgspec import Struct

from engine.knowledge.clashes import Clash
from engine.knowledge.dishes import Cited
from engine.knowledge.lexicon import Ingredient
from engine.query import Course


class Reason(StrEnum):
    """What ranked an entry."""

    CLASSIC = "classic"  # both define `dish`, which is from the repertoire
    DISH = "dish"  # both are in `dish`
    TITLES = "titles"  # `titles` recipes name both in their title
    RECIPES = "recipes"  # `together` recipes hold both, `lift` times what chance predicts
    CUISINE = "cuisine"  # `together` recipes of the cuisine that was asked for hold both
    DISH_KIND = "dish-kind"  # `together` recipes of the kind of dish that was asked for do
    WRITTEN = "written"  # our tables name the pair, and recipes say little of it
    HOUSE = "house"  # the operator's own recipes
    FORWARD = "forward"  # it tastes like `via`, a partner
    REVERSE = "reverse"  # it goes with `via`, a relative
    POPULAR = "popular"  # `together` recipes hold both, but no more than chance predicts
    STAND_IN = "stand-in"  # the lexicon lists it
    FAMILY = "family"  # both are kinds of `via`


class Kinship(StrEnum):
    """How the reverse pass's `via` is related to what was asked about."""

    FAMILY = "family"
    FLAVOUR = "flavour"
    USE = "use"


class Point(Struct, frozen=True):
    """One thing that a partner does."""

    reason: str  # a key of the labels' kind "match"
    aroma: str | None = None  # the partner's plainest, or the one that the two share
    things: tuple[tuple[str, str], ...] = ()  # what it brings, each as a label's kind and key
    foods: tuple[Ingredient, ...] = ()  # those of several for which it does so


class Note(Struct):
    """Why a partner works, and how to use it."""

    points: tuple[Point, ...]
    use: str | None = None
    aroma: str | None = None  # the partner's, where it is worth adding to a principle
    dish: str | None = None  # the title of one that shows the pair, if the reader would know it
    clash: Clash | None = None
    is_general: bool = False  # no course was asked for, so a note written for the pair holds


class Entry(Struct):
    ingredient: Ingredient
    score: float
    reason: Reason
    subject: Ingredient  # the ingredient in the query that the evidence is about
    via: Ingredient | None = None  # None too when a filter hides it
    kinship: Kinship | None = None
    together: int = 0  # recipes with both
    lift: float = 0.0  # times as often as chance
    parts: tuple[float, float, float] = (0.0, 0.0, 0.0)  # recipes, forward, reverse
    titles: int = 0  # recipes whose title names both
    dish: Cited | None = None
    note: Note | None = None


class Listing(Struct, frozen=True):
    entries: list[Entry]
    leans_on_all_cuisines: bool = False  # the cuisine or kind of dish has few recipes with it
    course: Course | None = None  # the one asked for, or else the one that it leaned to
    other_courses: tuple[Course, ...] = ()  # in which the foods are at home too
    lean: str | None = None  # `Query.lean`, if it was applied
    little_known: tuple[Ingredient, ...] = ()  # asked about, but in few recipes and dishes
    has_more: bool = False
