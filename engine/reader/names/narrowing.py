"""Which context words of a message narrow the question, and are not parts of names."""

from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.words.contexts import Span
from engine.reader.words.cues import Cue
from engine.reader.words.meanings import KITCHEN_KINDS

_VAGUE_ROLES = frozenset({"family", "prepared", "sweet"})


def narrowing_spans(scan: Scan) -> list[Span]:
    matcher = scan.matcher
    found = [(book, span) for book in matcher.familiar for span in book.contexts.spans(scan.words)]
    if not found:
        return []
    starting = {piece.start: piece for piece in scan.pieces}
    ending = {piece.end: piece for piece in scan.pieces}
    spans, taken = [], set[int]()
    for book, span in found:
        first, last = starting.get(span.start), ending.get(span.end)
        places = range(span.start, span.end)
        if not first or not last or first.meaning.kind == "diet" or taken.intersection(places):
            continue
        # Italian "latte" is milk, and no coffee drink.
        is_own_word = matcher.own.code in matcher.use(scan.words[span.start]).named
        if book is not matcher.own and (is_own_word or not span.is_exact):
            continue
        is_after = matcher.own.modifier_side == "after"
        described = ending.get(span.start) if is_after else starting.get(span.end)
        if _is_meant(span, last, described if first is last else None, scan):
            spans.append(span)
            taken.update(places)
    return spans


def _is_meant(span: Span, last: Piece, described: Piece | None, scan: Scan) -> bool:
    """`described` is the piece that the word would describe, were it an adjective."""
    food, cue = last.meaning.ingredient, scan.cues[last.start]
    is_kitchen_word = last.meaning.kind in KITCHEN_KINDS
    if not span.is_exact:  # a shared stem counts only in a real word that means nothing else
        is_real = bool(scan.matcher.use(scan.words[last.start]).native)
        is_vague = not food or food.role in _VAGUE_ROLES
        return is_real and is_vague and cue is Cue.NONE and not is_kitchen_word
    if is_kitchen_word and described and described.meaning.ingredient:
        return False  # "sweet onions", "roast duck"
    typed = scan.text(span.start, span.end)
    if food and last.book and last.book.spells(food, typed):  # "sucre" is no "sucré"
        return any(book.contexts.spells(span.context, typed) for book in scan.matcher.familiar)
    return True
