"""Splitting text into tokens, and the one spelling under which tokens are compared."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

FRACTIONS = "¼-¾⅐-⅞"
BREAKS = frozenset(",;:.!?\n•|")

MINUS = "\u2212"
TYPED_MINUS = re.compile(r"(?:^|(?<=[ ,]))-(?=[^\W\d])")
_MARKS = "\u0300-\u036f\u0900-\u0903\u093a-\u094f"  # accents, and Devanagari's vowel signs
_TOKEN = re.compile(
    rf"[^\W\d_{FRACTIONS}\u02bc](?:[^\W\d_{FRACTIONS}\u02bc]|[{_MARKS}])*"  # a word
    rf"|[\d{FRACTIONS}]+(?:[.,/\u2044]\d+)*"  # a number
    rf"|[,;:!?\n•|&+/{MINUS}]|(?<=\w\w\w)\."  # a shorter word before a full stop is an abbreviation
    r"|[\U0001f300-\U0001f3fa\U0001f400-\U0001faff\u2615]"  # an emoji, without its skin tone
    r"|[☠⚠⛔✅✖❌❎❤]"
)
_ONLY_WORDS = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿЁ-ґ]+(?:[ |][A-Za-zÀ-ÖØ-öø-ÿЁ-ґ]+)*")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
# Accents go, except the breve that makes й a letter of its own and the dots of ї.
_ACCENTS = re.compile("(?<![иі])[\u0300-\u036f]+|[\u0300\u0301]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ı": "i", "đ": "d"})


def tokenise(text: str) -> list[str]:
    """Words, numbers, emoji and separators, as typed. Hyphens and apostrophes only part words."""
    return _TOKEN.findall(text if text.isascii() else _INVISIBLE.sub("", text))


def fold(text: str) -> str:
    """Without letter case and accents, and with "half & half" spelt out."""
    text = text.replace("&", "and")
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_LIGATURES)


def fold_each(tokens: Sequence[str]) -> list[str]:
    return fold("\0".join(tokens)).split("\0") if tokens else []


def phrase(text: str) -> str:
    """The key under which a name is looked up."""
    if text.replace(" ", "").isalpha() and "\u02bc" not in text:  # most are, and need no tokens
        return fold(" ".join(text.split()))
    return fold(" ".join(tokenise(text))).removesuffix(" .")


def phrases(listed: str) -> list[str]:
    """`phrase` for each of a `|`-separated list. Most lists can be done in one step."""
    spaced = listed.replace("-", " ").replace("'", " ")
    if _ONLY_WORDS.fullmatch(spaced):
        return fold(spaced).split("|")
    return [phrase(text) for text in listed.split("|")]


def locate(tokens: Sequence[str], text: str) -> list[range]:
    """Find each token's characters in the text. A mark that scanning added gets none."""
    places = [at for at, character in enumerate(text) for _ in fold(character)]
    folded, found, cursor = "".join(map(fold, text)), [], 0
    for token in tokens:
        word = "".join(map(fold, token))
        start = folded.find(word, cursor) if word else -1
        if start < 0 or any(map(str.isalnum, folded[cursor:start])):
            # The first part of a compound may have been respelt: "Nüsse" from "Nussallergie".
            start = folded.find(word[:-1], cursor) if len(word) > 2 else -1
            word = word[:-1]
        if start < 0:
            found.append(range(0))
            continue
        cursor = start + len(word)
        found.append(range(places[start], places[cursor - 1] + 1))
    return found


def starting_with(prefix: str, texts: Sequence[str]) -> slice:
    """The places of such texts, in a list in alphabetical order."""
    return slice(bisect_left(texts, prefix), bisect_left(texts, prefix + "\U0010ffff"))


def has_minus(text: str) -> bool:
    """As in "leek -cream"."""
    return "-" in text and bool(TYPED_MINUS.search(text))
