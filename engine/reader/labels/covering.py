"""Covering one part of a label with names: foods, dishes, kinds of dish and the label's terms."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.knowledge.lexicon import Ingredient
from engine.knowledge.substances import WAYS
from engine.reader.labels.vocabulary import FORM, HARMLESS, UNSURE, Vocabulary
from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.text import phrase
from engine.reader.words.dish_names import LONGEST, DishNames
from engine.reader.words.phrasebook import Phrasebook

JOINING = "joining"
DIET = "diet"
_KEYS = {
    "number": HARMLESS, "comma": HARMLESS, "end": HARMLESS, "and": JOINING, "or": JOINING,
    "with": JOINING, "aside": HARMLESS, "amount": FORM, "preparation": FORM, "discard": FORM,
    "diet": DIET,
}  # fmt: skip
_EMPTY = frozenset({*_KEYS.values(), UNSURE})
# These groups are also words for a form of another food: "malt extract", "flax seeds".
CLASSES = frozenset({"extract", "protein", "cooking fat", "seed", "grain", "edible flower"})
BESIDE = frozenset({*WAYS, "honey"})
LONGEST_WITH_A_DISH = 40  # words


class Name(NamedTuple):
    """Words `start` to `end`. With no food, dish or kind, `key` says what they are."""

    start: int
    end: int
    key: str = ""  # of the vocabulary
    food: Ingredient | None = None
    dish: int | None = None
    kind: str | None = None
    diet: str = ""  # the one that it names, or whose allergen it is
    is_alias: bool = False  # a food's other name may say more: "scrambled eggs" for egg

    def is_within(self, other: "Name") -> bool:
        return other.start <= self.start and self.end <= other.end

    def overlaps(self, other: "Name") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def length(self) -> int:
        return self.end - self.start


def cover(
    typed: Sequence[str],
    words: Sequence[str],
    matcher: Matcher,
    vocabularies: Sequence[Vocabulary],
    dishes: DishNames,
) -> list[Name]:
    """Return names for all the words, in order. A word that has no other is `UNSURE`."""
    pieces = matcher.pieces(typed, words)
    terms = _terms(words, pieces, vocabularies)
    names = [_name(piece, words) for piece in pieces]
    if terms:
        displaced = {
            name
            for name in names
            for at in range(name.start, name.end)
            if at in terms and _displaces(terms[at], name)
        }
        names = [name for name in names if name not in displaced] + [*dict.fromkeys(terms.values())]
        names += _of_gaps(typed, words, matcher, names)
    if len(words) <= LONGEST_WITH_A_DISH:
        for span in dishes.spans(words, _books(matcher, words, names)):
            names = _with(Name(span.start, span.end, dish=span.key), names)
    for book in matcher.familiar:
        for start, end, (field, key), is_exact in book.contexts.spans(words):
            is_plural = " ".join(words[start:end]).removesuffix("s") in book.contexts.exact
            is_inflected = not (book.is_latin or book.is_preparation(" ".join(words[start:end])))
            if field == "dish" and (is_exact or is_plural or is_inflected):
                names = _with(Name(start, end, kind=key), names)
    return sorted(names, key=lambda name: name.start)


def _terms(
    words: Sequence[str], pieces: list[Piece], vocabularies: Sequence[Vocabulary]
) -> dict[int, Name]:
    """Return the term at each place that has one. A food's longer name wins over a term."""
    foods = {at: p for p in pieces if p.meaning.ingredient for at in range(p.start, p.end)}
    kept: dict[int, Name] = {}
    for vocabulary in vocabularies:
        for start, end, key, is_exact in vocabulary.terms(words):
            term, places = Name(start, end, key), range(start, end)
            rivals = (foods[at] for at in places if at in foods)
            if kept.keys().isdisjoint(places) and not any(
                _wins(piece, term, is_exact, words) for piece in rivals
            ):
                kept |= dict.fromkeys(places, term)
    return kept


def _wins(piece: Piece, term: Name, is_exact: bool, words: Sequence[str]) -> bool:
    """Say whether a food beats a term. A class such as "extract" yields to a harmless one."""
    name = _name(piece, words)
    if not _displaces(term, name):
        return False
    if not name.is_within(term) or not term.is_within(name):
        return not name.is_within(term)
    is_class = name.food is not None and name.food.name in CLASSES
    return not is_exact or (term.key in _EMPTY and piece.is_sure and not is_class)


def _displaces(term: Name, name: Name) -> bool:
    """Say whether the two compete. A way of cooking stands beside an alias that includes it."""
    is_beside = term.key in BESIDE and name.is_alias and term.is_within(name)
    return term.overlaps(name) and not is_beside


def _of_gaps(
    typed: Sequence[str], words: Sequence[str], matcher: Matcher, names: list[Name]
) -> Iterator[Name]:
    """Read again what is left of a phrase that a term has cut."""
    taken = {at for name in names for at in range(name.start, name.end)}
    for is_taken, run in groupby(range(len(words)), taken.__contains__):
        if not is_taken:
            start, end = (places := list(run))[0], places[-1] + 1
            for piece in matcher.pieces(typed[start:end], words[start:end]):
                name = _name(piece, words[start:end])
                yield name._replace(start=name.start + start, end=name.end + start)


def _name(piece: Piece, words: Sequence[str]) -> Name:
    meaning, book = piece.meaning, piece.book
    if (food := meaning.ingredient) and book:
        shown = phrase(book.name(food)).split()
        is_alias = book.stems(shown) != book.stems(words[piece.start : piece.end])
        return Name(piece.start, piece.end, food=food, is_alias=is_alias)
    if meaning.avoided_by:
        return Name(piece.start, piece.end, diet=meaning.avoided_by)
    diet = meaning.key if meaning.kind == "diet" else ""
    return Name(piece.start, piece.end, _KEYS.get(meaning.kind, UNSURE), diet=diet)


def _books(matcher: Matcher, words: Sequence[str], names: list[Name]) -> Sequence[Phrasebook]:
    """A dish's name may be foreign where a word is unknown, or is a food of another language."""
    foreign = (n for n in names if n.key == UNSURE or n.food)
    codes = {code for name in foreign for code in matcher.use(words[name.start]).named}
    if len(words) > LONGEST or all(name.key != UNSURE for name in names):
        return matcher.familiar
    return [book for book in matcher.books if book in matcher.familiar or book.code in codes]


def _with(new: Name, names: list[Name]) -> list[Name]:
    """Add a dish or a kind of dish, in place of the names within it."""
    touched = [name for name in names if name.overlaps(new)]
    for name in touched:
        if name.dish or name.kind:
            return names
        if not new.is_within(name) or name.key == UNSURE:
            continue
        # "Lasagne" is a dish as well as a pasta, but "tomato" in "tomato paste" is neither.
        if name.length > new.length or (name.key and name.key != FORM):
            return names
        if name.food:
            is_dish = new.dish and (name.food.made_with or name.is_alias)
            is_loose = name.food.is_group or name.is_alias
            is_kind = new.kind and (is_loose or any(n.food for n in names if n != name))
            return [*names, new] if is_dish or is_kind else names
    # A kind says less than the foods in its name: "fried rice".
    kept = (
        n for n in names if not n.is_within(new) or (new.kind and (n.food or n.key not in _EMPTY))
    )
    return [*kept, new]
