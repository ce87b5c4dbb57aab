"""One line of a recipe, as the reader understands it."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.build.recipes.non_foods import (
    is_equipment,
    is_heading,
    may_be_heading,
    plain_line,
    without_heading,
)
from engine.build.recipes.remembering import MAX_KEPT, Remembered
from engine.errors import MAX_CHARACTERS
from engine.knowledge.lexicon import Ingredient
from engine.reader.reader import Reader
from engine.reader.text import FRACTIONS
from engine.reader.words.phrasebook import Phrasebook

MAX_CORRECTED_LINES = 5000  # correcting is slow, and a file of nonsense must still end

_NUMBER = re.compile(rf"[0-9{FRACTIONS}][0-9{FRACTIONS}./ ]*")


class Line(Struct, frozen=True):
    ingredients: tuple[Ingredient, ...]
    also_mentioned: tuple[Ingredient, ...]
    is_clear: bool  # every word in it is known
    is_blank: bool  # it names nothing at all: "finely chopped"


def _other_use(book: Phrasebook) -> re.Pattern[str]:
    """Match a remark whose foods are not in the recipe: "(save the yolks for mayonnaise)"."""
    openings = "|".join(map(re.escape, book.tables.words("remark", "other_use")))
    return re.compile(rf"(?<=[(,])\s*(?:{openings})\b[^(),;\d]*(?=[),;]|$)", re.IGNORECASE)


class LineReader:
    """Amounts change nothing, and without them most lines have been seen before."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._corrected = 0
        self._other_uses = {code: _other_use(book) for code, book in reader.books.items()}
        self._tidy_line = lru_cache(maxsize=MAX_KEPT)(self._read_line)
        # By language: what follows a line's opening amount, and the lines that open with none.
        self.measured = {code: self._known_lines("1 ", code) for code in reader.books}
        self.unmeasured = {code: self._known_lines("", code) for code in reader.books}

    def _known_lines(self, amount: str, language: str) -> Remembered[Line]:
        def read(text: str) -> Line:
            return self._tidy_line(_NUMBER.sub("1 ", plain_line(amount + text)), language)

        return Remembered(read)

    def _read_line(self, text: str, language: str) -> Line:
        if len(text) > MAX_CHARACTERS:
            return Line((), (), is_clear=False, is_blank=False)
        if is_heading(text):
            return Line((), (), is_clear=True, is_blank=True)
        text = self._other_uses[language].sub(" ", without_heading(text))
        reading = self._reader.read_line(text, language, correct=False)
        if may_be_heading(text) or is_equipment(text):  # its foods still count for restrictions
            return Line((), reading.query.ingredients, is_clear=True, is_blank=True)
        if not reading.query.ingredients and self._corrected < MAX_CORRECTED_LINES:
            self._corrected += 1
            reading = self._reader.read_line(text, language)
        found, mentioned = reading.query.ingredients, (*reading.left_out, *reading.query.excluded)
        return Line(
            found,
            mentioned,
            is_clear=not reading.unknown and bool(found or not mentioned),
            is_blank=not found and not reading.unknown,
        )
