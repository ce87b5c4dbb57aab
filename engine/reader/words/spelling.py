"""Finding the phrases that a mistyped text may stand for, by spelling or by sound."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.packed import packed_texts
from engine.reader.text import phrase
from engine.reader.words.edits import nearest_texts
from engine.reader.words.meanings import UNKNOWN, Meaning
from engine.reader.words.phrasebook import Phrasebook
from engine.reader.words.typos import slip_cost, sound

# Costs are those of `slip_cost`, on which a wrong letter is about 1.
SMALL_SLIP = 0.75
PLURAL_PENALTY = 0.15
SOUND_PENALTY = 0.7
RAREST_FOOD = 0.3  # a slip for a common food is likelier than a slip for a rare one
COMMON_FOOD_DIGITS = 4  # a food in 10,000 recipes has no such cost
OTHER_WORD = 0.35  # a slip for a word that is neither a food nor a restriction

RARE_FOOD = 200  # recipes
COMMON_FOOD = 5000

MAX_LETTERS = 40
LONGEST_MISTAKEN = 7  # letters; a slip in a longer word hardly ever spells another food
SOUND_SLACK = 3  # letters by which a spelling and its sound-alike may differ in length
SHORTEST_MISHEARD = 5  # sounds; fewer must match exactly
MOST_NEAR = 8  # phrases that one search gives
LETTER_BITS = 32


class Candidate(Struct, frozen=True):
    cost: float
    meaning: Meaning
    book: Phrasebook


class Spellings:
    """Texts to search, spaces aside. A bit for each letter rules most out before rapidfuzz."""

    def __init__(self, texts: Sequence[str], lengths: Sequence[int] | None = None) -> None:
        """`lengths` are those by which the texts are found, if not their own."""
        self._texts = texts
        joined = "\0".join([*texts, ""]).replace(" ", "")
        codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
        starts = np.flatnonzero(np.append(True, codes[:-1] == 0))
        sizes = np.diff(starts, append=len(codes)) - 1 if lengths is None else np.array(lengths)
        self._by_length = sizes.argsort(kind="stable").astype(np.min_scalar_type(len(texts)))
        self._starts = np.append(0, np.bincount(sizes, minlength=2 * MAX_LETTERS).cumsum()).tolist()
        bits = np.uint32(1) << codes % LETTER_BITS
        self._letters = np.bitwise_or.reduceat(bits, starts)[self._by_length]

    def near(
        self, typed: str, edits: int, length: int, slack: int, most: int = MOST_NEAR
    ) -> dict[int, str]:
        """The nearest few of about that length, by place."""
        within = slice(self._starts[max(length - slack, 0)], self._starts[length + slack + 1])
        letters = self._letters[within]
        own = sum({1 << ord(letter) % LETTER_BITS for letter in f"{typed}\0"})
        # An edit adds one letter at most, and takes one away.
        shared = np.bitwise_count(letters & own)
        may_be_near = np.maximum(np.bitwise_count(letters), own.bit_count()) - shared <= edits
        places = self._by_length[within][may_be_near].tolist()
        if not places:
            return {}
        choices = [self._texts[at].replace(" ", "") for at in places]
        return {places[at]: text for text, _, at in nearest_texts(typed, choices, edits, most)}


class Speller:
    """Searches one language. What is typed has no spaces, and at most MAX_LETTERS."""

    def __init__(self, book: Phrasebook, recipes: Sequence[int]) -> None:
        self._book = book
        self._recipes = recipes

    def prepare(self) -> None:
        _ = self._spellings
        if self._book.code == ENGLISH:
            _ = self._sounds

    def candidates(self, typed: str, edits: int, thorough: bool = False) -> list[Candidate]:
        """Each further search is made only if the last found no small slip."""
        if typed.isascii() != self._book.is_latin:
            return []
        costs: dict[int, float] = {}
        for found in self._searches(typed, edits, thorough):
            costs |= {at: cost for at, cost in found if cost < costs.get(at, math.inf)}
            if costs and min(costs.values()) <= SMALL_SLIP:
                break
        return [self._candidate(at, cost) for at, cost in costs.items()]

    def one_slip_from(self, word: str) -> dict[str, Meaning]:
        """The foods and allergens with such a name of one word, by that name."""
        if len(word) > MAX_LETTERS:
            return {}
        near = self._spellings.near(word, 1, len(word), slack=1, most=len(self._book.phrases))
        names = [name for at in near if " " not in (name := self._book.phrases[at])]
        meanings = {name: self._book.exact[name] for name in names}
        return {name: m for name, m in meanings.items() if m.ingredient or m.avoided_by}

    def likelier_than(self, word: str, food: Ingredient) -> dict[str, Meaning]:
        """The word names a rare food, but is a small slip for one that many avoid: "milo"."""
        is_rare = self._recipes[food.index] <= RARE_FOOD and not food.is_group
        if (
            not is_rare
            or len(word) > LONGEST_MISTAKEN
            or self._book.exact.get(word, UNKNOWN).avoided_by
        ):
            return {}
        return {
            name: meaning
            for name, meaning in self.one_slip_from(word).items()
            if meaning.avoided_by or self._is_often_avoided(name, meaning.ingredient)
            if meaning.ingredient is not food and slip_cost(word, name) <= SMALL_SLIP
        }

    def _is_often_avoided(self, name: str, food: Ingredient | None) -> bool:
        """A common food that some diet forbids, under its usual name."""
        if not food or not food.contains or self._recipes[food.index] < COMMON_FOOD:
            return False
        return name == phrase(self._book.name(food))

    def _searches(
        self, typed: str, edits: int, thorough: bool
    ) -> Iterator[list[tuple[int, float]]]:
        nearest = self._near(typed, min(edits, 1))
        yield [(at, slip_cost(typed, text)) for at, text in nearest.items()]
        further = self._near(typed, edits) if edits > 1 else {}
        yield [(at, slip_cost(typed, text)) for at, text in further.items() if at not in nearest]
        if thorough and len(singular := self._singular(typed)) < len(typed):
            near = self._near(singular, edits + 1)
            stems = zip(near, self._book.stems(list(near.values())), strict=True)
            yield [(at, PLURAL_PENALTY + slip_cost(singular, stem)) for at, stem in stems]
        if thorough and self._book.code == ENGLISH:
            heard = sound(typed)
            slips = 1 if len(heard) >= SHORTEST_MISHEARD else 0
            near = self._sounds.near(heard, slips, len(typed), SOUND_SLACK)
            yield [(at, SOUND_PENALTY + slip_cost(heard, text)) for at, text in near.items()]

    def _near(self, typed: str, edits: int) -> dict[int, str]:
        return self._spellings.near(typed, edits, len(typed), slack=edits)

    def _singular(self, typed: str) -> str:
        """A slip in a plural is two steps from the name. Other endings may be the slip itself."""
        is_plural = typed.endswith("s") or not self._book.is_latin
        return self._book.stems([typed])[0] if is_plural else typed

    def _candidate(self, at: int, cost: float) -> Candidate:
        meaning = self._book.exact[self._book.phrases[at]]
        if food := meaning.ingredient:
            digits = min(math.log10(1 + self._recipes[food.index]), COMMON_FOOD_DIGITS)
            rarity = RAREST_FOOD * (1 - digits / COMMON_FOOD_DIGITS)
        else:
            is_restricting = meaning.kind in ("diet", "without") or meaning.avoided_by
            rarity = 0.0 if is_restricting else OTHER_WORD
        return Candidate(cost + rarity if cost else 0.0, meaning, self._book)

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._book.phrases)

    @cached_property
    def _sounds(self) -> Spellings:
        spelt = "\n".join(self._book.phrases).replace(" ", "")
        lengths = [len(text) for text in spelt.split("\n")]
        return Spellings(packed_texts(sound(spelt).split("\n")), lengths)
