"""Pieces of a text, and the cheapest way to cover its tokens with them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient
from engine.reader.text import BREAKS, MINUS
from engine.reader.words.meanings import UNKNOWN, Meaning
from engine.reader.words.phrasebook import Phrasebook

NUMBER = Meaning(kind="number")
COMMA = Meaning(kind="comma")
END = Meaning(kind="end")
PICTURE = Meaning(kind="picture")
_PUNCTUATION = {mark: COMMA if mark in ",:•|" else END for mark in BREAKS}
_PUNCTUATION[MINUS] = Meaning(kind="without")

# What a piece adds to a cover. The cheapest cover wins, so the one with fewest foods:
# "light cream cheese" is one food, not light cream and cheese.
FOOD_COST = 1.0
WORD_COST = 0.5
WORD_COSTS = {
    "unknown": 1.5,
    "class": 0.9,
    "product": 0.9,
    "amount": 0.495,  # "white chocolate" and a bar
}
LENGTH_BONUS = 0.01  # times the square of a name's words
LATENESS_BONUS = 1e-7  # breaks ties for the later name, which in English is the head


class Piece(Struct, eq=False):
    """Tokens `start` to `end`, with what they mean."""

    start: int
    end: int
    meaning: Meaning
    book: Phrasebook | None = None
    guesses: tuple[Ingredient, ...] = ()  # what an unknown piece might be
    is_sure: bool = True  # neither corrected, nor a far-fetched form or language
    is_cue: bool = False  # it says something of the sentence, so it is no part of a mistyped name

    @property
    def length(self) -> int:
        return self.end - self.start


def foods_in(pieces: Iterable[Piece]) -> list[Ingredient]:
    return [food for piece in pieces if (food := piece.meaning.ingredient)]


def cheapest_cover(words: Sequence[str], found: Iterable[Piece]) -> list[Piece]:
    """A token that no piece has to itself is punctuation, a number, a picture or unknown."""
    ending: list[list[Piece]] = [[] for _ in words]
    alone = set()
    for piece in found:
        ending[piece.end - 1].append(piece)
        if piece.end == piece.start + 1:
            alone.add(piece.start)
    costs, last = [0.0], []
    for at, options in enumerate(ending):
        if at not in alone:
            options.append(Piece(at, at + 1, _unlisted(words[at])))
        best = options[0]
        if len(options) > 1:
            best = min(options, key=lambda piece: costs[piece.start] + _cost(piece))
        costs.append(costs[best.start] + _cost(best))
        last.append(best)
    pieces, end = [], len(words)
    while end:
        pieces.append(last[end - 1])
        end = pieces[-1].start
    return pieces[::-1]


def _cost(piece: Piece) -> float:
    if piece.meaning.ingredient:
        return FOOD_COST - LENGTH_BONUS * piece.length**2 - LATENESS_BONUS * piece.end
    return WORD_COSTS.get(piece.meaning.kind, WORD_COST)


def _unlisted(word: str) -> Meaning:
    if word in _PUNCTUATION:
        return _PUNCTUATION[word]
    if not word or word[0].isnumeric():
        return NUMBER
    return UNKNOWN if word[0].isalpha() else PICTURE
