"""How each food tastes, and the traits by which principles and clashes speak of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

import data
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_rows, read_table

TASTES = ("sweet", "sour", "salty", "bitter", "umami", "fat", "heat")
CLEAR, STRONGEST = 2, 3  # levels of a taste
MILD, BOLD, LOUDEST = 2, 4, 5  # levels of strength
RAW_USES = frozenset({"raw-sliced", "raw-shaved", "raw-leaves", "raw-fruit", "torn", "chopped"})
FRESH_AROMAS = frozenset({"green", "herbal", "minty", "citrus", "anise"})
SOFT_TEXTURES = frozenset({"soft", "creamy", "silky", "starchy", "tender", "flaky"})
PLAIN_TEXTURES = frozenset({"dry", "liquid", "leafy"})  # a cook sees these, so they go unsaid
MAIN_ROLES = frozenset({"protein", "seafood", "vegetable", "legume", "starch"})

Traits = frozenset[str]


class Profile(Struct, frozen=True):
    """A food in the state in which it is usually eaten. docs/tastes.md lists the vocabularies."""

    levels: tuple[int, ...]  # from 0 to 3 for each of TASTES
    strength: int  # from 1 to 5
    texture: str
    aromas: tuple[str, ...]  # the plainest first
    use: str
    when: str

    @classmethod
    def parse(cls, row: list[str]) -> "Profile":
        *levels, strength, texture, aromas, use, when = row
        return cls(tuple(map(int, levels)), int(strength), texture, tuple(cells(aromas)), use, when)

    def level(self, taste: str) -> int:
        return self.levels[TASTES.index(taste)]

    @property
    def tastes(self) -> list[str]:
        """The tastes that are clear in it, strongest first."""
        clear = (taste for taste in TASTES if self.level(taste) >= CLEAR)
        return sorted(clear, key=self.level, reverse=True)

    @property
    def traits(self) -> Traits:
        """Its clear tastes, aromas and texture, and what follows from them."""
        is_raw = self.use in RAW_USES
        derived = {
            "mild": self.strength <= MILD,
            "bold": self.strength >= BOLD,
            "pungent": self.strength == LOUDEST,
            "soft": self.texture in SOFT_TEXTURES,
            "served-raw": is_raw,
            "crunchy": self.texture == "crisp" and (is_raw or self.when == "table"),
            "fresh": is_raw and not FRESH_AROMAS.isdisjoint(self.aromas) and not self.level("fat"),
        }
        held = (trait for trait, holds in derived.items() if holds)
        return frozenset({*self.tastes, *self.aromas, self.texture, f"use:{self.use}", *held})


class Condition(Struct, frozen=True):
    """A test of traits, as the tables write it: "sour/bitter !fat" is sour or bitter, not fat."""

    needed: tuple[Traits, ...]  # one of each
    barred: Traits

    @classmethod
    def parse(cls, text: str) -> "Condition":
        terms = text.split()
        return cls(
            tuple(frozenset(term.split("/")) for term in terms if term[0] != "!"),
            frozenset(term[1:] for term in terms if term[0] == "!"),
        )

    def holds(self, traits: Traits) -> bool:
        return self.barred.isdisjoint(traits) and not any(map(traits.isdisjoint, self.needed))


class Conditions:
    """A column of conditions. Those that a food meets are the bits of one number."""

    def __init__(self, conditions: Iterable[Condition]) -> None:
        self._conditions = list(conditions)
        self.met = cache(self._find_met)

    def _find_met(self, traits: Traits) -> int:
        return sum(1 << row for row, each in enumerate(self._conditions) if each.holds(traits))


def rows_in(bits: int) -> Iterator[int]:
    """Yield the rows of `Conditions.met`, from the first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Tastes:
    """The profiles of `tastes.tsv`, with the traits that `traits.tsv` gives by name."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        rows = read_rows(data.FOODS / "tastes.tsv")[1:]
        self._profiles = {name: Profile.parse(row) for name, *row in rows}
        self._named: dict[Ingredient, set[str]] = defaultdict(set)
        for row in read_table(data.FOODS / "traits.tsv"):
            for food in named(row["foods"], lexicon) - named(row["without"], lexicon):
                self._named[food].add(row["trait"])
        self._shared = cache(lambda traits: traits)  # many foods have the same set
        self.profile = cache(self._find_profile)
        self.traits = cache(self._find_traits)
        self.having = cache(self._find_having)

    def _find_profile(self, food: Ingredient) -> Profile | None:
        """Return the food's own profile or its nearest family's. A hazard has none."""
        names = (family.name for family in (food, *food.ancestors()) if food.role != "hazard")
        return next(filter(None, map(self._profiles.get, names)), None)

    def _find_traits(self, food: Ingredient) -> Traits:
        """Return the traits of the food's profile, its role, and those given to it by name."""
        profile, role = self.profile(food), _role(food)
        traits = {f"role:{role}", *self._named.get(food, ()), *(profile.traits if profile else ())}
        if profile and role in MAIN_ROLES and not traits & {"salty", "heat", "pungent"}:
            traits.add("main")  # it is eaten by the plateful, rather than as a seasoning
        shared: Traits = self._shared(frozenset(traits))
        return shared

    def _find_having(self, condition: str) -> Mask:
        """Return the foods of which a condition holds."""
        holds = Condition.parse(condition).holds
        return self._lexicon.mask(f for f in self._lexicon.ingredients if holds(self.traits(f)))


def named(names: str, lexicon: Lexicon) -> set[Ingredient]:
    """Return the foods that a cell names, with their kinds."""
    foods = filter(None, map(lexicon.by_name.get, cells(names)))
    return {kind for food in foods for kind in food.with_kinds()}


def _role(food: Ingredient) -> str:
    """A group such as "fish" has the role of its first member."""
    return next((kind.role for kind in food.with_kinds() if not kind.is_group), food.role)
