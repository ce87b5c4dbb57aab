"""Recipes in a document of headings, lists and paragraphs, found by their ingredients heading."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import dropwhile
from typing import NamedTuple

from engine.build.files.cells import split_cell
from engine.build.files.fields import INGREDIENTS, make_recipe
from engine.build.recipes.non_foods import may_be_heading
from engine.build.recipes.recipe import Recipe
from engine.reader.text import fold

MAX_HEADING = 80  # characters
MIN_SENTENCE_WORDS = 4
MAX_LINE_WORDS = 12  # without an amount
NO_HEADING = 7  # the level of all else: below the sixth

_INGREDIENTS = re.compile(
    rf"\W*(?:(?:the|les|los|gli|main|recipe|list of) )?(?:{INGREDIENTS}|ingredient(?: list)?"
    r"|(?:what )?you(?:.?ll| will)? need)"
    r"(?P<more>\W+(?:for|list|serves|makes|needed|pour|para|per|fur|на|для)\b[^:.]*|\s*\(.*\))?\W*"
)
_METHOD = re.compile(
    r"\W*(?:(?:the|cooking) )?(?:method|directions?|instructions?|preparation|procedure"
    r"|steps?(?: \d+)?"
    r"|how to \w+.*|to make|notes?|tips?|nutrition.*|(?:special )?equipment|tools|contribut\w+"
    r"|etapes?|preparacion|elaboracion|instrucciones|pasos|preparazione|procedimento|zubereitung"
    r"|anleitung|(?:modo de )?(?:preparo|preparacao|fazer)|(?:способ |спосіб )?пригот[оу]в\w+)\W*"
)
_ABOUT = re.compile(
    r"\W*(?:serves|servings?|makes|yields?|(?:prep|cook|total)\w*(?: time|:)|time|source|from:|by "
    r"|description|summary|about|overview|info|https?:|www\.|portion|\d)"
)
_TITLE_LABEL = re.compile(r"^(?:title|recipe|name): *", re.IGNORECASE)
_STEP = re.compile(r"\d+[.)] ")
_LINK = re.compile(
    r"(?:source|url|link|from|original)\W+(https?://\S+)|^(https?://\S+)$", re.IGNORECASE
)


class Kind(Enum):
    HEADING = auto()
    BULLET = auto()
    NUMBERED = auto()
    PARAGRAPH = auto()  # its first line
    CONTINUATION = auto()  # a later line of any of these


class Block(NamedTuple):
    kind: Kind
    text: str
    level: int = NO_HEADING
    link: str = ""  # the first in it


def outline_recipes(blocks: Sequence[Block], default_title: str) -> Iterator[Recipe]:
    starts = [at for at, block in enumerate(blocks) if _opens_ingredients(block)]
    # Each recipe: where it begins, its title, and where its lists of ingredients start.
    recipes: list[tuple[int, str, list[int]]] = []
    for previous, start in zip([-1, *starts], starts, strict=False):
        title = _title_place(blocks, previous, start)
        if title is not None:
            recipes.append((title, _TITLE_LABEL.sub("", blocks[title].text), [start]))
        elif recipes and not _begins_anew(blocks[previous : start + 1]):
            recipes[-1][2].append(start)
        else:
            recipes.append((start if recipes else 0, default_title, [start]))
    ends = [begin for begin, _, _ in recipes[1:]] + [len(blocks)]
    for (begin, title_text, lists), end in zip(recipes, ends, strict=False):
        spans = zip(lists, [*lists[1:], end], strict=True)
        lines = [line for start, stop in spans for line in _lines(blocks[start:stop])]
        if lines:
            yield make_recipe(
                lines,
                title_text,
                links=_links(blocks[begin:end]),
                steps=_method(blocks[lists[0] : end], lines),
            )


def _opens_ingredients(block: Block) -> bool:
    return _has_label(block, _INGREDIENTS)


def _opens_method(block: Block) -> bool:
    return _has_label(block, _METHOD)


def _has_label(block: Block, pattern: re.Pattern[str]) -> bool:
    label = block.text.partition(":")[0]
    return len(label) <= MAX_HEADING and bool(pattern.fullmatch(fold(label)))


def _names_part(block: Block) -> bool:
    """ "Ingredients for the sauce", but not "Ingredients for 4"."""
    match = _INGREDIENTS.fullmatch(fold(block.text.partition(":")[0]))
    return bool(match and match["more"] and may_be_heading(match["more"].strip(" (),")))


def _begins_anew(between: Sequence[Block]) -> bool:
    return any(map(_opens_method, between)) and not _names_part(between[-1])


def _title_place(blocks: Sequence[Block], previous: int, start: int) -> int | None:
    """Of the recipe whose ingredients open at `start`, if it has one after those at `previous`."""
    places = [at for at in range(previous + 1, start) if _could_be_title(blocks[at])]
    headings = [at for at in places if blocks[at].kind is Kind.HEADING]
    if above := [at for at in headings if blocks[at].level < blocks[start].level]:
        return above[-1]
    if previous >= 0 and _names_part(blocks[start]):
        return None
    if headings:
        return headings[-1] if _is_flat(blocks, start) else None
    if blocks[start].kind is Kind.HEADING and previous >= 0 and not _is_flat(blocks, start):
        return None
    lines = [at for at in places if blocks[at].kind is Kind.PARAGRAPH]
    if previous < 0:
        return lines[0] if lines else None
    return lines[-1] if lines and lines[-1] > previous + 1 else None


def _is_flat(blocks: Sequence[Block], start: int) -> bool:
    """No heading at the document's top stands above this one."""
    return blocks[0].level >= blocks[start].level


def _could_be_title(block: Block) -> bool:
    if _opens_method(block) or may_be_heading(block.text.rstrip(":")):
        return False
    if block.kind is Kind.HEADING:
        return (
            block.text[:1].isdigit() or block.level == 1 or not _ABOUT.fullmatch(fold(block.text))
        )
    is_short = len(block.text) <= MAX_HEADING and not block.text.endswith((".", ":"))
    return is_short and not _ABOUT.match(fold(block.text))


def _lines(section: Sequence[Block]) -> list[str]:
    """From its heading up to the method, however that is told apart."""
    heading, *blocks = section
    lines = split_cell(heading.text.partition(":")[2])
    listed_as = None  # the kind of its latest list
    opened_as, is_prose = Kind.PARAGRAPH, False  # of the block that a line continues
    for block in blocks:
        if _opens_method(block) and block.kind is not Kind.BULLET:
            break
        if block.kind is not Kind.CONTINUATION:
            opened_as, is_prose = block.kind, False
        match opened_as:
            case Kind.HEADING:
                if block.level <= heading.level < NO_HEADING and not may_be_heading(block.text):
                    break
            case Kind.BULLET | Kind.NUMBERED:
                is_new_numbering = opened_as is Kind.NUMBERED and listed_as is not Kind.NUMBERED
                if is_new_numbering and (listed_as or len(lines) > 1):
                    break
                if not listed_as:  # the rest introduced the list
                    lines = [line for line in lines if line[:1].isnumeric()]
                listed_as = opened_as
                lines.append(block.text)
            case Kind.PARAGRAPH | Kind.CONTINUATION:
                is_sentence = _is_sentence(block.text)
                if is_sentence and len(lines) > 1 and not listed_as:
                    break
                is_prose = is_prose or is_sentence
                if block.text[:1].isnumeric() or not (is_prose or listed_as):
                    lines.append(block.text)
    return lines


def _method(blocks: Sequence[Block], lines: Sequence[str]) -> list[str]:
    """Return the paragraphs and items from the first heading of a method on."""
    rest = dropwhile(lambda block: not _opens_method(block), blocks)
    texts = (
        b.text.partition(":")[2] if _opens_method(b) else b.text
        for b in rest
        if not _opens_ingredients(b)
    )
    listed = set(lines)
    return [text for text in texts if text not in listed]


def _is_sentence(text: str) -> bool:
    words = len(text.split())
    if _STEP.match(text) or (words > MAX_LINE_WORDS and not text[0].isnumeric()):
        return True
    is_worded = words >= MIN_SENTENCE_WORDS or "," not in text
    return text.endswith((".", "!")) and text[0].isupper() and is_worded and not _has_amount(text)


def _has_amount(text: str) -> bool:
    return bool(
        re.match(r"(?:an?|some|salt|pinch|juice|zest|\w+ to taste)\b|.*[-–—] ?\d", fold(text))
    )


def _links(blocks: Sequence[Block]) -> list[str]:
    """Only one that is given as the source: others lead to shops and to other recipes."""
    found = (
        _LINK.search(f"{block.text.partition(':')[0]} {block.link}" if block.link else block.text)
        for block in blocks
    )
    return [match[1] or match[2] for match in found if match]
