"""How likely one spelling is as a slip for another."""

import re

# The cost of each slip.
DOUBLING = 0.3  # a letter typed twice for once, or once for twice
WRONG_START = 0.4  # added to the rest: people seldom miss a word's first letter
TRANSPOSED = 0.55
ALIKE = 0.6  # a vowel for a vowel, or a consonant that sounds the same
DROPPED = 0.65
BRUSHED = 0.75  # a neighbouring key; or a vowel or an "h" too many
EXTRA = 1.0
WRONG = 1.1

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
_SOUND_ALIKE = frozenset(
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


def sound(text: str) -> str:
    """A rough English pronunciation, line by line: "zookeeni" meets "zucchini"."""
    for pattern, replacement in _SOUNDS:
        text = pattern.sub(replacement, text)
    return text


def slip_cost(typed: str, meant: str) -> float:
    """An edit distance in which the slips that people make are cheap."""
    start = _shared_letters(typed, meant)
    wrong_start = 0.0 if start or typed[:2] == meant[1::-1] else WRONG_START
    # Only the part that differs is weighed, with a shared letter on each side to show doubling.
    typed, meant = typed[max(start - 1, 0) :], meant[max(start - 1, 0) :]
    if (end := min(_shared_letters(typed[::-1], meant[::-1]), len(typed) - 1, len(meant) - 1)) > 1:
        typed, meant = typed[: 1 - end], meant[: 1 - end]

    dropped = [_gap(meant, j, DROPPED) for j in range(len(meant))]
    rows = [[0.0]]
    for cost in dropped:
        rows[0].append(rows[0][-1] + cost)
    for i, letter in enumerate(typed):
        above, extra = rows[-1], _extra(typed, i)
        row = [above[0] + extra]
        for j, wanted in enumerate(meant):
            cost = min(
                above[j] + _substitution(letter, wanted), above[j + 1] + extra, row[j] + dropped[j]
            )
            if i and j and letter == meant[j - 1] and typed[i - 1] == wanted:
                cost = min(cost, rows[-2][j - 1] + TRANSPOSED)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1] + wrong_start


def _shared_letters(a: str, b: str) -> int:
    """At their start."""
    shared = 0
    for one, other in zip(a, b, strict=False):
        if one != other:
            break
        shared += 1
    return shared


def _gap(word: str, at: int, usual: float) -> float:
    return DOUBLING if at and word[at] == word[at - 1] else usual


def _extra(typed: str, at: int) -> float:
    letter = typed[at]
    is_brushed = (letter, typed[at - 1 : at]) in _NEIGHBOURS
    is_brushed = is_brushed or (letter, typed[at + 1 : at + 2]) in _NEIGHBOURS
    return _gap(typed, at, BRUSHED if is_brushed or letter in _VOWELS or letter == "h" else EXTRA)


def _substitution(typed: str, meant: str) -> float:
    if typed == meant:
        return 0.0
    if (typed in _VOWELS and meant in _VOWELS) or (typed, meant) in _SOUND_ALIKE:
        return ALIKE
    return BRUSHED if (typed, meant) in _NEIGHBOURS else WRONG
