"""Reading a thing that is checked, so that every word is accounted for or named as unknown."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from engine.contents import Contents, Item, Presence
from engine.reader.labels.compounds import parted, with_heads_shared
from engine.reader.labels.covering import Name, cover
from engine.reader.labels.meanings import Meanings, is_a_class, without_namesakes, without_negated
from engine.reader.labels.parts import Part, bracket_after, parts_of
from engine.reader.labels.vocabulary import CONTAINS, FORM, TRACES, UNSURE, Vocabulary
from engine.reader.names.matching import Matcher
from engine.reader.text import fold_each, phrase, tokenise

if TYPE_CHECKING:
    from engine.reader.reader import Reader

MOST_CORRECTED = 3  # unknown words
LONGEST_QUESTION = 2  # parts; more make a label
MOST_RETRIED = 30  # parts, in other languages
FEWEST_LISTED = 2  # parts with a food, for a bracket to be a list of ingredients
FEWEST_IN_A_LABEL = 5  # parts that name something
SHORTEST_COMPOUND = 5  # letters


class Covered(NamedTuple):
    """A part's words, with their names and the places of those that are unknown."""

    shown: list[str]  # as typed; each part of a compound shows the whole word
    names: list[Name]
    unknown: list[int]

    def text(self, start: int, end: int) -> str:
        return " ".join(dict.fromkeys(self.shown[start:end]))


class LabelReader:
    def __init__(self, reader: "Reader") -> None:
        self._reader = reader
        self._vocabularies = {code: Vocabulary(book) for code, book in reader.books.items()}

    def prepare(self) -> None:
        """Read every table now, so that no user waits for one."""
        _ = self._meanings
        for vocabulary in self._vocabularies.values():
            vocabulary.prepare()

    def read(self, text: str, language: str, ignorable: Collection[str] = ()) -> Contents:
        """`ignorable` are folded words that are dropped if nothing else accounts for them."""
        reader = self._reader
        matcher = reader.scanner.matcher_for(fold_each(tokenise(text)), reader.matchers[language])
        if matcher.own.joins_words:
            text = with_heads_shared(text, lambda word: self._is_known(word, matcher))
        parts = self._joined(parts_of(text), matcher)
        held: list[list[Item]] = [[] for _ in parts]
        unknown: list[str] = []
        is_trace = False
        for part, items in zip(parts, held, strict=True):
            is_trace = is_trace and part.before != "."
            readings = [self._cover(part.text, matcher, ignorable)]
            if readings[0].unknown and len(unknown) < MOST_RETRIED:
                readings += self._in_another_language(part.text, readings[0], matcher, ignorable)
            for covered in readings:
                for name in without_negated(covered.names):
                    is_trace = name.key == TRACES or (is_trace and name.key != CONTAINS)
                    words = covered.text(name.start, name.end)
                    items += self._meanings.of_name(name, covered.names, words, is_trace)
            unknown += (readings[-1].shown[at] for at in readings[-1].unknown)
            for number in part.numbers:
                items += (brought := self._meanings.of_substance(number, f"E{number}", is_trace))
                unknown += [] if brought else [f"E{number}"]
        unknown = list(dict.fromkeys(unknown))
        items = [*_unexplained(parts, held), *self._guesses(unknown[:MOST_CORRECTED], matcher)]
        if sum(bool(part.text.strip()) for part in parts) <= LONGEST_QUESTION:
            items += _namesakes(items, matcher)
        distinct = {replace(item, words=""): item for item in reversed(items)}
        return Contents(tuple(reversed(distinct.values())), tuple(unknown))

    def _joined(self, parts: Iterator[Part], matcher: Matcher) -> list[Part]:
        """Join the halves of a term: "lecithin (sunflower)", "colour: caramel"."""
        terms, joined = self._vocabularies[matcher.own.code].exact, list[Part]()
        for part in parts:
            if joined and part.before in ("(", ":", "[") and part.text.strip():
                last = joined[-1]
                if phrase(text := f"{last.text} {part.text}") in terms:
                    joined[-1] = Part(text, last.before, last.numbers + part.numbers)
                    continue
            joined.append(part)
        return joined

    def _cover(self, text: str, matcher: Matcher, ignorable: Collection[str]) -> Covered:
        typed = tokenise(text)
        covered = self._covered(typed, typed, matcher, ignorable)
        if not (covered.unknown and matcher.own.joins_words):
            return covered
        split = [[word] for word in typed]
        for at in covered.unknown:
            if len(word := phrase(typed[at])) >= SHORTEST_COMPOUND:
                split[at] = parted(word, lambda part: self._is_known(part, matcher)) or split[at]
        shown = [word for word, parts in zip(typed, split, strict=True) for _ in parts]
        return self._covered([part for parts in split for part in parts], shown, matcher, ignorable)

    def _covered(
        self, typed: list[str], shown: list[str], matcher: Matcher, ignorable: Collection[str]
    ) -> Covered:
        """A word such as "sliced" or "powder" is accounted for only beside what it describes."""
        if not (words := fold_each(typed)):
            return Covered([], [], [])
        vocabularies = [self._vocabularies[book.code] for book in matcher.familiar]
        names = cover(typed, words, matcher, vocabularies, self._reader.dishes)
        is_described = any(map(self._meanings.is_a_thing, names))
        loose = (n for n in names if n.key == UNSURE or (n.key == FORM and not is_described))
        places = (at for name in loose for at in range(name.start, name.end))
        return Covered(shown, names, [at for at in places if words[at] not in ignorable])

    def _in_another_language(
        self, text: str, first: Covered, matcher: Matcher, ignorable: Collection[str]
    ) -> list[Covered]:
        """Many labels are in several languages. Another must account for the whole part."""
        words = [phrase(first.shown[at]) for at in first.unknown]
        if all(matcher.own.code in matcher.use(word).native for word in words):
            return []
        for book in matcher.foreign:
            other = self._reader.matchers[book.code]
            is_likely = any(
                book.code in matcher.use(word).native or word in self._vocabularies[book.code].exact
                for word in words
            )
            may_be_compound = (
                book.joins_words
                and all(map(str.isascii, words))
                and any(len(word) > 2 * SHORTEST_COMPOUND for word in words)
            )
            if is_likely or may_be_compound:
                covered = self._cover(text, other, ignorable)
                if not covered.unknown:
                    return [covered]
        return []

    def _guesses(self, unknown: Sequence[str], matcher: Matcher) -> Iterator[Item]:
        """A slip may warn of the food that it resembles, but the word stays unknown."""
        for word in unknown:
            for piece in self._reader.scanner.line(word, matcher, correct=True).pieces:
                if food := piece.meaning.ingredient:
                    yield Item(food, presence=Presence.POSSIBLE, words=word)

    def _is_known(self, word: str, matcher: Matcher) -> bool:
        """Say whether a folded word may be a part of a compound."""
        if word in self._vocabularies[matcher.own.code].exact:
            return True
        meaning = matcher.own.exact.get(word)
        is_a_form = meaning and meaning.kind == "preparation" and len(word) > 3
        return bool(meaning and (meaning.ingredient or meaning.avoided_by or is_a_form))

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self._reader.lexicon)


def _unexplained(parts: list[Part], held: list[list[Item]]) -> Iterator[Item]:
    """Yield all items but the classes whose own ingredients follow: "stock (water, leek)"."""
    is_a_label = sum(map(bool, held)) >= FEWEST_IN_A_LABEL
    for at, every in enumerate(held):
        items = without_namesakes(every) if is_a_label else every
        listed = bracket_after(parts, at) if any(map(is_a_class, items)) else ()
        is_explained = sum(bool(Contents(tuple(held[i])).foods) for i in listed) >= FEWEST_LISTED
        yield from (item for item in items if not (is_explained and is_a_class(item)))


def _namesakes(items: Sequence[Item], matcher: Matcher) -> list[Item]:
    """Outside a label, its terms may mean foods: Russian "карбонат" is also cured pork."""
    read = {item.food for item in items}
    named = ((matcher.own.exact.get(phrase(item.words)), item.words) for item in items)
    return [
        Item(meaning.ingredient, presence=Presence.POSSIBLE, words=words)
        for meaning, words in named
        if meaning and meaning.ingredient and meaning.ingredient not in read
    ]
