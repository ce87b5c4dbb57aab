"""Finding phrases by their stems. It keeps hashes and no stems, to save memory."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable


class StemIndex:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is a run of stems, and a phrase that has them."""
        self.reach: dict[str, int] = {}  # for a stem, the most words in a phrase that it starts
        hashed = []
        for stems, text in entries:
            hashed.append((hash(stems), text))
            if " " in stems:
                first = stems.partition(" ")[0]
                self.reach[first] = max(self.reach.get(first, 0), stems.count(" ") + 1)
        hashed.sort(key=lambda entry: entry[0])
        self._hashes = array("q", [key for key, _ in hashed])
        self._phrases = [text for _, text in hashed]

    def phrases(self, stems: str) -> list[str]:
        wanted, hashes = hash(stems), self._hashes
        first = bisect_left(hashes, wanted)
        if first == len(hashes) or hashes[first] != wanted:
            return []
        return self._phrases[first : bisect_right(hashes, wanted, first)]
