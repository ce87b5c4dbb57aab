"""What a recipe's title names: its foods, its kind of dish, its course and its cuisine."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.query import Course
from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import Piece
from engine.reader.names.scan import Scan
from engine.reader.words.contexts import Span
from engine.reader.words.meanings import Context

READY_MADE = frozenset({"prepared", "sweet"})  # roles
GARNISH = frozenset({"with", "aside", "comma", "end"})  # what follows these is not the dish


class Title(Struct, frozen=True):
    foods: tuple[Ingredient, ...]
    dish_kind: str | None
    course: Course | None  # only where a word says so: "dessert", "savoury"
    cuisine: str | None


def read_title(scan: Scan, dish_kinds: Collection[str]) -> Title:
    matcher, typed, words = scan.matcher, scan.typed, scan.words
    spans = list(matcher.own.contexts.spans(words))
    pieces = [
        part for piece in scan.pieces for part in _parted(piece, spans, matcher, typed, words)
    ]
    foods = [piece for piece in pieces if piece.meaning.ingredient]
    spans = [span for span in spans if not any(_is_inside(span, food) for food in foods)]
    kinds = [span for span in spans if span.context.field == "dish"]
    said = {(span.start, span.end) for span in spans if span.is_exact}
    names = (food.meaning.ingredient for food in foods if (food.start, food.end) not in said)
    kinds += _foods_as_kinds(foods, dish_kinds)
    keys = {span.context.field: span.context.key for span in spans if span.is_exact}
    return Title(
        tuple(dict.fromkeys(filter(None, names))),
        _main_kind(kinds, pieces, matcher.own.modifier_side),
        Course(keys["course"]) if "course" in keys else None,
        next((p.meaning.key for p in pieces if p.meaning.kind == "cuisine"), None),
    )


def _parted(
    piece: Piece, spans: list[Span], matcher: Matcher, typed: Sequence[str], words: Sequence[str]
) -> list[Piece]:
    """In a title, "potato soup" is a soup of potatoes, and not the tin of that name."""
    food = piece.meaning.ingredient
    for span in spans if food and food.role in READY_MADE else ():
        if span.context.field == "dish" and span.is_exact and _is_inside(span, piece):
            is_last = span.start > piece.start
            start, end = (piece.start, span.start) if is_last else (span.end, piece.end)
            parts = matcher.pieces(typed[start:end], words[start:end])
            return [replace(p, start=p.start + start, end=p.end + start) for p in parts]
    return [piece]


def _is_inside(span: Span, food: Piece) -> bool:
    """Such as "sweet" in "sweet potato"."""
    is_within = food.start <= span.start and span.end <= food.end
    return is_within and span.end - span.start < food.end - food.start


def _foods_as_kinds(foods: list[Piece], dish_kinds: Collection[str]) -> Iterator[Span]:
    """Spaghetti makes a pasta dish. A food says less than a word for a kind does."""
    for piece in foods:
        food = piece.meaning.ingredient
        assert food is not None
        names = (name for f in (food, *food.ancestors()) for name in (f.name, f"{f.name}s"))
        if kind := next((name for name in names if name in dish_kinds), None):
            yield Span(piece.start, piece.end, Context("dish", kind), is_exact=False)


def _main_kind(kinds: list[Span], pieces: list[Piece], modifier_side: str) -> str | None:
    """Before any "with": the last in English ("taco soup"), the first in Spanish."""
    turns = [piece.start for piece in pieces[1:] if piece.meaning.kind in GARNISH]
    ahead = [span for span in kinds if not turns or span.start <= turns[0]]
    direction = 1 if modifier_side == "before" else -1
    best = max(ahead, key=lambda span: (direction * span.end, span.is_exact), default=None)
    return best.context.key if best else None
