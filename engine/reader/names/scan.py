"""A text once it has been scanned."""

from msgspec import Struct

from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.text import MINUS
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

    def spanning(self, start: int, end: int) -> list[Piece]:
        """Those that cover just these tokens; none if a piece reaches beyond them."""
        inside = self.within(start, end)
        return inside if inside and (inside[0].start, inside[-1].end) == (start, end) else []

    def replace(self, run: list[Piece], pieces: list[Piece]) -> None:
        at = self.pieces.index(run[0])
        self.pieces[at : at + len(run)] = pieces

    def set_cues(self, start: int, end: int, cue: Cue) -> None:
        self.cues[start:end] = [cue] * (end - start)

    def cue_at(self, at: int) -> Cue:
        """Return a word's cue. The kitchen words for "without" and "free" count as those cues."""
        cue = self.cues[at]
        if cue in (Cue.NONE, Cue.NOT, Cue.IN) and (
            meaning := self.matcher.own.exact.get(self.words[at])
        ):
            return {"without": Cue.WITHOUT, "free": Cue.FREE}.get(meaning.kind, cue)
        return Cue.WITHOUT if self.words[at] == MINUS else cue

    def has_kind(self, *kinds: Kind) -> bool:
        return not {piece.meaning.kind for piece in self.pieces}.isdisjoint(kinds)

    def use(self, piece: Piece) -> Use:
        """Of its first word."""
        return self.matcher.use(self.words[piece.start])
