"""A pasted or forwarded recipe: its ingredient lines, and the restrictions sent with it."""

import re
from typing import NamedTuple

from engine.knowledge.lexicon import Ingredient
from engine.query import Query, Reading
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.ordering import distinct
from engine.reader.text import FRACTIONS
from engine.reader.words.cues import AVERSE, NEGATING, Cue

FEWEST_MEASURED = 3  # lines
LONGEST_LINE = 16  # words; a longer one is a step of the method
LONGEST_UNMEASURED = 7
SHORTEST_STEP = 4
LONGEST_GAP = 3  # lines to the next amount, such as a blank one and a heading

_BULLET = r"[^\w\n]*"
_STEP = re.compile(rf"{_BULLET}\d{{1,2}}[.)]\s+(?=[^\W\d])")
_MEASURED = re.compile(rf"{_BULLET}[\d{FRACTIONS}]|[^\d.!?]{{2,40}}[\d{FRACTIONS}][^!?]{{0,16}}$")
_SENTENCE_END = re.compile(r"[^\W\d]{4}[.!?]")


class Pasted(NamedTuple):
    lines: list[str]
    ingredient_places: set[int]  # the rest are the title, the method and what the sender wrote


def find_recipe(text: str) -> Pasted | None:
    """The ingredients run from the first line with an amount to the method's first step."""
    lines = [line.strip() for line in text.strip().splitlines()]
    measured = [at for at, line in enumerate(lines) if _is_measured(line)]
    if len(measured) < FEWEST_MEASURED:
        return None
    first = measured[0]
    while first > 1 and _may_be_ingredient(lines[first - 1]):
        first -= 1
    last = measured[FEWEST_MEASURED - 1]
    for at in range(last + 1, len(lines)):
        line = lines[at]
        is_resumed = any(at < later <= at + LONGEST_GAP for later in measured)
        if at in measured or _may_be_ingredient(line):
            last = at
        elif _is_step(line) or not is_resumed:
            break
    inside = [at for at in range(first, last + 1) if not lines[at].endswith(":")]
    return Pasted(lines, {at for at in inside if lines[at] and not _is_step(lines[at])})


def _is_measured(line: str) -> bool:
    return bool(_MEASURED.match(line)) and not _is_step(line)


def _is_step(line: str) -> bool:
    words = len(line.split())
    is_prose = bool(_STEP.match(line) or _SENTENCE_END.search(line)) and not _is_counted(line)
    return words > LONGEST_LINE or (is_prose and words >= SHORTEST_STEP)


def _is_counted(line: str) -> bool:
    """It opens with an amount, perhaps after its number in a list."""
    return bool(re.match(rf"{_BULLET}[\d{FRACTIONS}]", _STEP.sub("", line, count=1)))


def _may_be_ingredient(line: str) -> bool:
    """Such as "salt and pepper"."""
    is_short = 0 < len(line.split()) <= LONGEST_UNMEASURED
    return is_short and not line.endswith(":") and not _SENTENCE_END.search(line)


def is_said_of_person(scan: Scan) -> bool:
    """Say whether the line tells of an allergy, or of what someone keeps to or cannot have."""
    is_against = not AVERSE.isdisjoint(scan.cues) or scan.has_kind("diet")
    is_denied = not NEGATING.isdisjoint(scan.cues) and Cue.LACK not in scan.cues
    return Cue.ALLERGY in scan.cues or ((is_against or is_denied) and Cue.PERSON in scan.cues)


def states_restriction(scan: Scan, closes_list: bool) -> bool:
    """A step's "do not overmix" states none, but the sender's closing "no nuts" does."""
    if is_said_of_person(scan):
        return True
    cues = set(scan.cues)
    is_against = not cues.isdisjoint(AVERSE | NEGATING)
    is_filter = scan.has_kind("diet") or Cue.FREE in cues or not NEGATING.isdisjoint(scan.cues[:1])
    return (is_filter or (closes_list and is_against)) and not scan.has_kind("number")


def whole_recipe(
    lines: list[Reading], stated: list[Reading], mentioned: list[Ingredient]
) -> Reading:
    """From the readings of its ingredient lines and of those that state a restriction."""
    query = Query(
        distinct(food for line in lines for food in line.query.ingredients),
        distinct(food for said in stated for food in said.query.excluded),
        frozenset(diet for said in stated for diet in said.query.diets),
    )
    taken = {*query.ingredients, *query.excluded}
    unknown = (text for line in lines if not line.query.ingredients for text in line.unknown)
    return Reading(
        query,
        distinct(unknown)[:MAX_UNKNOWN],
        left_out=distinct(food for food in mentioned if food not in taken),
        lasting=Query(
            excluded=distinct(food for said in stated for food in said.lasting.excluded),
            diets=frozenset(diet for said in stated for diet in said.lasting.diets),
        ),
        doubtful=distinct(food for said in stated for food in said.doubtful),
        has_loose_restriction=any(said.has_loose_restriction for said in stated),
    )
