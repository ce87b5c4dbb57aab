"""Which spellings are near one another, and how likely one is as a slip for the other."""

import re

import numpy as np

from engine.reader.edits import nearest_texts

_KEYBOARDS = (
    ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
)
_NEIGHBOURS = frozenset(
    (key, other)
    for rows in _KEYBOARDS
    for row, keys in enumerate(rows)
    for column, key in enumerate(keys)
    for other_row, others in enumerate(rows)
    for other_column, other in enumerate(others)
    if (other_row - row, other_column - column)
    in {(0, 1), (0, -1), (1, 0), (1, -1), (-1, 0), (-1, 1)}
)
_VOWELS = frozenset("aeiouyаеиіоуыэюяєїй")
_ALIKE = frozenset(
    pair for a, b in ("ck", "cs", "sz", "gj", "kq", "mn", "зс", "шщ", "дт", "бп", "вф", "гк")
    for pair in ((a, b), (b, a))
)  # fmt: skip
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("cch|ck|cq|q(?!u)|c(?![eiyh])", "k"),
        ("qu", "kw"),
        ("t?ch|sch|sh", "C"),
        ("[cz]", "s"),
        ("x", "ks"),
        ("dg|g(?=[ey])", "j"),
        ("(?<=[^aeiou\n])h", ""),
        ("ee|ea|ie|ey|y", "i"),
        ("oo|ou", "u"),
        (r"([^\n])\1+", r"\1"),
        (r"(?m)(?<=\w{3})[ei]?s?$", ""),
    )
]


class Spellings:
    """Texts to search, spaces aside. A bit for each letter rules most out before rapidfuzz."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        joined = "".join(f"{text}\0" for text in texts).replace(" ", "")
        codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32)
        starts = np.flatnonzero(np.r_[True, codes[:-1] == 0])
        self._letters = np.bitwise_or.reduceat(np.uint32(1) << codes % 32, starts)

    def near(self, typed: str, edits: int, within: slice) -> dict[int, str]:
        """The nearest few, by place. An edit adds one letter at most, and takes one away."""
        letters = self._letters[within]
        own = np.uint32(sum({1, *(1 << ord(letter) % 32 for letter in typed)}))
        changed = np.maximum(np.bitwise_count(letters & ~own), np.bitwise_count(~letters & own))
        places = ((changed <= edits).nonzero()[0] + within.start).tolist()
        if not places:
            return {}
        choices = [self.texts[at].replace(" ", "") for at in places]
        found = nearest_texts(typed, choices, edits, limit=8)
        return {places[at]: text for text, _, at in found}


def sound(text: str) -> str:
    """A rough English pronunciation, line by line: "zookeeni" meets "zucchini"."""
    for pattern, replacement in _SOUNDS:
        text = pattern.sub(replacement, text)
    return text


def slip_cost(typed: str, meant: str) -> float:
    """An edit distance in which the slips that people make are cheap."""
    shared = 0
    while shared < min(len(typed), len(meant)) and typed[shared] == meant[shared]:
        shared += 1
    wrong_start = 0.0 if shared or typed[:2] == meant[1::-1] else 0.4
    # Keep a shared letter on each side, so that doubling can be seen.
    typed, meant = typed[max(shared - 1, 0) :], meant[max(shared - 1, 0) :]
    while len(typed) > 2 and len(meant) > 2 and typed[-2:] == meant[-2:]:
        typed, meant = typed[:-1], meant[:-1]

    dropped = [_gap(meant, j, 0.65) for j in range(len(meant))]
    rows = [[0.0]]
    for cost in dropped:
        rows[0].append(rows[0][-1] + cost)
    for i, letter in enumerate(typed):
        above, extra = rows[-1], _extra(typed, i)
        row = [above[0] + extra]
        for j, wanted in enumerate(meant):
            cost = min(above[j] + _swap(letter, wanted), above[j + 1] + extra, row[j] + dropped[j])
            if i and j and letter == meant[j - 1] and typed[i - 1] == wanted:
                cost = min(cost, rows[-2][j - 1] + 0.55)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1] + wrong_start


def _gap(word: str, at: int, usual: float) -> float:
    return 0.3 if at and word[at] == word[at - 1] else usual


def _extra(typed: str, at: int) -> float:
    beside = typed[max(at - 1, 0) : at] + typed[at + 1 : at + 2]
    brushed = any((typed[at], letter) in _NEIGHBOURS for letter in beside)
    return _gap(typed, at, 0.75 if brushed or typed[at] in _VOWELS or typed[at] == "h" else 1.0)


def _swap(typed: str, meant: str) -> float:
    if typed == meant:
        return 0.0
    if (typed in _VOWELS and meant in _VOWELS) or (typed, meant) in _ALIKE:
        return 0.6
    return 0.75 if (typed, meant) in _NEIGHBOURS else 1.1
