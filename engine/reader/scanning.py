"""From a text to its pieces: words, cues, names, corrections and dishes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.reader.correcting import Corrector
from engine.reader.cues import RESTRICTING, Cue, Hit
from engine.reader.dish_names import DishNames
from engine.reader.matching import Matcher
from engine.reader.meanings import CHATTER, KITCHEN_KINDS, UNKNOWN, Meaning
from engine.reader.phrasebook import Phrasebook
from engine.reader.pieces import Piece
from engine.reader.text import MINUS, TYPED_MINUS, fold, tokenise
from engine.reader.usage import STRANGE

CLEAR_LEAD = 1.9  # words by which another language must lead the user's, to be the text's
TIE_BREAK = 0.01
SHORTEST_COMPOUND = 7  # letters
LINKING_LETTERS = ("", "n", "s", "en", "e")  # "Tomate-n-suppe"
MOST_MISTYPED_CUES = 60  # pieces looked at
LONGEST_SLIP = 9  # letters; a longer word of another language is seldom typed by chance
LONGEST_MISTYPED_DISH = 4  # words

_SAID_ALONE = frozenset({Cue.HELLO, Cue.THANKS, Cue.HELP, Cue.MORE, Cue.PANTRY, Cue.CLEAR})
_DASH = re.compile(r"(?<![\d\s]) +[-–—]+ +|(?<=\d) +[-–—]+ +(?!\d)")
_ANY_BRACKET = re.compile(r"[()\[\]]")


@dataclass(slots=True)
class Scan:
    matcher: Matcher  # of the language that the text is in
    typed: list[str]
    words: list[str]  # folded
    pieces: list[Piece]
    cues: list[Cue]  # a word each

    def text(self, start: int, end: int) -> str:
        return " ".join(self.typed[start:end])


class Scanner:
    def __init__(self, matchers: Mapping[str, Matcher], dishes: DishNames) -> None:
        self._matchers = matchers
        self._dishes = dishes

    def title(self, text: str, matcher: Matcher) -> Scan:
        scan = self.line(text, matcher, correct=False)
        if matcher.own.joins_words and (parted := _without_compounds(scan)):
            return self.line(" ".join(parted), matcher, correct=False)
        return scan

    def line(self, text: str, matcher: Matcher, correct: bool) -> Scan:
        """A recipe line has no cues and names no dish."""
        typed = _without_abbreviation_stops(_tokens(text), matcher)
        words = [fold(token) for token in typed]
        pieces = matcher.pieces(typed, words)
        if correct:
            pieces = Corrector(matcher, words).mend(pieces)
        return Scan(matcher, typed, words, pieces, [Cue.NONE] * len(words))

    def message(self, text: str, usual: Matcher, correct: bool) -> Scan:
        if "\n" not in text:  # where there are lines, a dash is a bullet
            text = TYPED_MINUS.sub(
                f"{MINUS} ", text.replace(" - ", " -") if " + " in text else text
            )
        text = _ANY_BRACKET.sub(",", text)
        scan = self._matched(_tokens(text), usual)
        if parted := _without_compounds(scan):
            scan = self._matched(parted, scan.matcher)
        matcher = scan.matcher
        is_measured = bool(scan.pieces) and scan.pieces[0].meaning.kind == "number"
        if not is_measured and any(
            not w.isascii() or matcher.use(w) is not STRANGE for w in _unknown(scan)
        ):
            self._find_dishes(scan)
        if correct and any(piece.meaning.kind in ("unknown", "product") for piece in scan.pieces):
            scan.pieces = Corrector(matcher, scan.words).mend(scan.pieces)
            if len(scan.pieces) > 1:
                _find_mistyped_cues(scan)
            if not is_measured:
                self._find_mistyped_dish(scan)
        if Cue.WITHOUT in scan.cues:
            _keep_exclusions_unknown(scan)
        return scan

    def matcher_for(self, words: list[str], usual: Matcher) -> Matcher:
        """The user's language, unless the words clearly belong to another."""
        uses = [usual.use(word) for word in words if word.isalpha()]
        own = usual.own.code
        if (
            len(uses) == 1
            and not uses[0].named
            and words[0].isascii()
            and len(words[0]) <= LONGEST_SLIP
        ):
            return usual  # more likely a slip than another language
        if all(own in use.native or own in use.named or use is STRANGE for use in uses):
            return usual
        votes: dict[str, float] = defaultdict(float)
        for use in uses:
            for code in use.native | use.named:
                votes[code] += 1 + TIE_BREAK * ((code in use.known) + (code in use.native))
        best = max((book.code for book in usual.books), key=lambda code: votes[code])
        is_clear = not votes[own] or votes[best] - votes[own] > CLEAR_LEAD
        return self._matchers[best] if is_clear else usual

    def _matched(self, typed: list[str], usual: Matcher) -> Scan:
        words = [fold(token) for token in typed]
        matcher = self.matcher_for(words, usual)
        if "." in typed:
            typed = _without_abbreviation_stops(typed, matcher)
            words = [fold(token) for token in typed]
        hits = list(_hits(words, matcher))
        if len(words) == 1 and hits[0] and hits[0].cue not in _SAID_ALONE:
            hits = [matcher.own.cues.find(words, 0)]  # "pickel" is a pickle, and no German rash
        pieces = matcher.pieces(typed, words, {at for at, hit in enumerate(hits) if hit})
        scan = Scan(matcher, typed, words, pieces, [Cue.NONE] * len(words))
        for piece in pieces:
            _settle(piece, hits[piece.start : piece.end], scan)
        return scan

    def _find_dishes(self, scan: Scan) -> None:
        """A name must hold an unknown word, since a food's name wins over a dish's."""
        matcher = scan.matcher
        named = {code for word in _unknown(scan) for code in matcher.use(word).native}
        books = [*matcher.familiar, *(book for book in matcher.foreign if book.code in named)]
        for start, end, key in self._dishes.spans(scan.words, books):
            inside = [piece for piece in scan.pieces if start <= piece.start and piece.end <= end]
            is_whole = inside and (inside[0].start, inside[-1].end) == (start, end)
            is_one_word = len(inside) == 1 and _is_head_word(inside[0])
            if is_whole and (is_one_word or any(piece.meaning is UNKNOWN for piece in inside)):
                _name_dish(scan, inside, key)
        for piece in [piece for piece in scan.pieces if piece.meaning is UNKNOWN]:
            word = scan.words[piece.start]
            if _is_special(word, matcher) and (short := self._dishes.by_last_word(word)):
                _name_dish(scan, [piece], short)

    def _find_mistyped_dish(self, scan: Scan) -> None:
        """The whole of a short text, or else a strange word."""
        strange = [
            [piece]
            for piece in scan.pieces
            if piece.meaning is UNKNOWN and scan.matcher.use(scan.words[piece.start]) is STRANGE
        ]
        is_short = 1 < len(scan.words) <= LONGEST_MISTYPED_DISH
        may_be_name = is_short and not RESTRICTING.intersection(scan.cues)
        for pieces in [list(scan.pieces)] * (may_be_name and bool(strange)) + strange[:1]:
            words = scan.words[pieces[0].start : pieces[-1].end]
            if key := self._dishes.through_typo(words, scan.matcher.familiar):
                _name_dish(scan, pieces, key)
                return


def _tokens(text: str) -> list[str]:
    """A spaced dash parts a list."""
    return tokenise(_DASH.sub(", ", text))


def _without_abbreviation_stops(typed: list[str], matcher: Matcher) -> list[str]:
    """The full stop of "1 cuill. à café" ends no sentence."""
    pairs = zip(["", *typed], typed, strict=False)
    return [token for before, token in pairs if token != "." or not matcher.is_unit(fold(before))]


def _find_mistyped_cues(scan: Scan) -> None:
    """Among the words that were not mended into a food: "subsitute", "alergy"."""
    for piece in scan.pieces[:MOST_MISTYPED_CUES]:
        word, matcher = scan.words[piece.start], scan.matcher
        is_open = piece.meaning is UNKNOWN or not (piece.is_sure or piece.meaning.key)
        is_open = is_open and not piece.meaning.ingredient and not matcher.use(word).everyday
        if is_open and (cue := matcher.own.cues.nearest(word)):
            piece.meaning, piece.guesses, scan.cues[piece.start] = CHATTER, (), cue


def _keep_exclusions_unknown(scan: Scan) -> None:
    """A slip after "without" is never mended into a harmless word: "organo" is not "organic"."""
    for piece in scan.pieces[1:]:
        if (
            piece.is_sure
            or piece.meaning.ingredient
            or scan.cues[piece.start - 1] is not Cue.WITHOUT
        ):
            continue
        is_slip = scan.matcher.own.code not in scan.matcher.use(scan.words[piece.start]).known
        if is_slip and piece.meaning.kind in (*KITCHEN_KINDS, "cuisine"):
            piece.meaning = UNKNOWN


def _unknown(scan: Scan) -> Iterator[str]:
    """The words that may be part of a dish's name."""
    is_foodless = not any(piece.meaning.ingredient for piece in scan.pieces)
    unknown = (p for p in scan.pieces if p.meaning is UNKNOWN or (is_foodless and _is_head_word(p)))
    return (scan.words[piece.start] for piece in unknown)


def _is_head_word(piece: Piece) -> bool:
    """It is listed only so that it makes no food of the word beside it: "борщ"."""
    return piece.meaning.kind == "product" and not piece.meaning.ingredient


def _name_dish(scan: Scan, pieces: list[Piece], key: int) -> None:
    start, end, at = pieces[0].start, pieces[-1].end, scan.pieces.index(pieces[0])
    scan.pieces[at : at + len(pieces)] = [Piece(start, end, Meaning(kind="dish", key=str(key)))]
    scan.cues[start:end] = [Cue.NONE] * (end - start)


def _hits(words: Sequence[str], matcher: Matcher) -> Iterator[Hit | None]:
    """For each word, the cue that it is part of."""
    at = 0
    while at < len(words):
        hit = matcher.own.cues.find(words, at)
        for book in () if hit else _other_homes(words[at], matcher):
            hit = hit or book.cues.find(words, at)
        length = hit.length if hit else 1
        yield from [hit] * length
        at += length


def _other_homes(word: str, matcher: Matcher) -> Sequence[Phrasebook]:
    """Where else to look a word up. Signs and emoji are listed with English."""
    use = matcher.use(word)
    if matcher.own.code in use.native or matcher.own.code in use.known:
        return ()
    homes = [book for book in matcher.books[1:] if book.code in use.native]
    return homes or matcher.familiar[1:]


def _settle(piece: Piece, hits: Sequence[Hit | None], scan: Scan) -> None:
    """Where a cue and a phrase claim the same words, one of them must give way."""
    hit, meaning, word = hits[0], piece.meaning, scan.words[piece.start]
    if meaning.ingredient:
        if not hit or not _outranks_food(hit, piece, scan):
            return
        piece.meaning = CHATTER
    elif meaning is UNKNOWN:
        if not hit and _is_everyday(word, scan.matcher) and scan.matcher.own.cues.is_place(word):
            hits = [hit := Hit(Cue.PLACE, 1, is_listed=True)]
        if hit and (hit.is_listed or hit.cue in RESTRICTING or _is_everyday(word, scan.matcher)):
            piece.meaning, piece.guesses = CHATTER, ()  # so it is never corrected into a food
    elif meaning.kind in KITCHEN_KINDS and hit and not hit.is_listed:
        return
    piece.is_cue = bool(hit and hit.cue not in (Cue.ARTICLE, Cue.PLACE, Cue.FREE))
    scan.cues[piece.start : piece.end] = [hit.cue if hit else Cue.NONE for hit in hits]


def _is_special(word: str, matcher: Matcher) -> bool:
    """Only dishes' names have it, like "carbonara"."""
    use = matcher.use(word)
    return use is not STRANGE and not use.named and not matcher.is_everyday(word)


def _is_everyday(word: str, matcher: Matcher) -> bool:
    return bool(matcher.use(word).everyday)


def _outranks_food(hit: Hit, piece: Piece, scan: Scan) -> bool:
    """As in "spice up", "my kid" and "what to drink"."""
    length, food, book = piece.end - piece.start, piece.meaning.ingredient, scan.matcher.own
    assert food is not None
    if not hit.is_listed and piece.start and scan.cues[piece.start - 1] is Cue.WITHOUT:
        return False  # "без шафрану" only starts like a cupboard
    if hit.length != length or not hit.is_listed:
        return hit.length > length or (not piece.is_sure and hit.length == length)
    is_own_name = book.spells(food, scan.text(piece.start, piece.end))  # "mais" is no "maïs"
    return food.is_group or not is_own_name or hit.cue in (Cue.PERSON, Cue.ASK, Cue.CAN)


def _without_compounds(scan: Scan) -> list[str] | None:
    """The tokens with "Tomatenallergie" and "Kürbissuppe" parted; None if there is no such word."""
    typed = list(scan.typed)
    for at, piece in reversed(list(enumerate(scan.pieces))):
        word = scan.words[piece.start]
        # In "Ei- und Nussallergie" the ending is said of both.
        is_shared = piece.meaning.kind == "diet" and at > 1
        is_shared = is_shared and scan.pieces[at - 1].meaning.kind in ("and", "or")
        is_open = (
            is_shared or piece.meaning in (UNKNOWN, CHATTER)
        ) and piece.end == piece.start + 1
        if is_open and len(word) >= SHORTEST_COMPOUND and (parts := _parts(word, scan.matcher)):
            typed[piece.start : piece.end] = parts
    return typed if len(typed) > len(scan.typed) else None


def _parts(word: str, matcher: Matcher) -> list[str] | None:
    use = matcher.use(word)
    for book in matcher.books:
        if use.native and book not in matcher.familiar and book.code not in use.native:
            continue
        if not word.endswith(book.compound_endings):
            continue
        ending = next(ending for ending in book.compound_endings if word.endswith(ending))
        first = word.removesuffix(ending)
        for name in (*(first.removesuffix(link) for link in LINKING_LETTERS), f"{first}e"):
            meaning = book.exact.get(name)
            if meaning and (meaning.ingredient or meaning.avoided_by):
                return [name, ending]
        hit = book.cues.of_word(ending)
        if first and hit and (hit.cue is Cue.ALLERGY or (hit.cue is Cue.FREE and not use.native)):
            return [first, ending]  # the food is unknown, but the restriction must show
    return None
