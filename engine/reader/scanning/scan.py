"""A text once it has been scanned."""

from msgspec import Struct

from engine.reader.scanning.matching import Matcher
from engine.reader.scanning.pieces import Piece
from engine.reader.words.cues import Cue
from engine.reader.words.meanings import Kind
from engine.reader.words.usage import Use


class Scan(Struct, eq=False):
    matcher: Matcher  # of the language that the text is in
    typed: list[str]
    words: list[str]  # folded
    pieces: list[Piece]
    cues: list[Cue]  # a word each

    def text(self, start: int, end: int) -> str:
        return " ".join(self.typed[start:end])

    def within(self, start: int, end: int) -> list[Piece]:
        return [piece for piece in self.pieces if start <= piece.start and piece.end <= end]

    def has_kind(self, *kinds: Kind) -> bool:
        return any(piece.meaning.kind in kinds for piece in self.pieces)

    def use(self, piece: Piece) -> Use:
        """Of its first word."""
        return self.matcher.use(self.words[piece.start])
