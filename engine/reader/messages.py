"""Choosing how a message is read: as names, a recipe, a list or a sentence."""

import re

from msgspec.structs import replace

from engine.errors import MAX_AT_HAND, TooManyIngredientsError
from engine.knowledge.lexicon import Ingredient
from engine.query import Intent, Query, Reading
from engine.reader.dish_questions import with_dish
from engine.reader.lists.lines import has_brackets, read_line
from engine.reader.lists.packing import take_out_packing
from engine.reader.lists.pasted import Pasted, find_recipe, states_restriction, whole_recipe
from engine.reader.lists.reading import read_list
from engine.reader.lists.recognising import is_list
from engine.reader.look_up import look_up
from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import foods_in
from engine.reader.names.qualifiers import with_limits
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.names.scanner import Scanner
from engine.reader.ordering import distinct
from engine.reader.sentences.classifier import Models
from engine.reader.sentences.reading import MOST_MENTIONS, read_sentence
from engine.reader.text import phrase
from engine.reader.words.cues import NEGATING, Cue
from engine.reader.words.dish_names import DishNames

_NEVER_A_FOOD = frozenset({Intent.DIET, Intent.DISH, Intent.CUISINE})
_CLEARING = {
    Intent.PANTRY: {Cue.CLEAR},
    Intent.DIET: {Cue.CLEAR},
    Intent.CUISINE: {Cue.CLEAR, Cue.LIFT, Cue.REMOVE, *NEGATING},
}
_GONE = NEGATING | {Cue.REMOVE, Cue.LACK, Cue.CLEAR}
_ITEM_BREAK = re.compile(r"[;:\n•]|,(?!\d)")


class MessageReader:
    def __init__(self, scanner: Scanner, dishes: DishNames, models: Models) -> None:
        self._scanner = scanner
        self._dishes = dishes
        self._models = models

    def read(self, text: str, matcher: Matcher, expected: Intent | None, correct: bool) -> Reading:
        if reading := self._looked_up(text, matcher, expected, correct):
            return reading
        may_be_recipe = "\n" in text and expected not in (Intent.DIET, Intent.PANTRY)
        if may_be_recipe and (recipe := find_recipe(text)):
            reading = self._read_recipe(recipe, matcher, correct)
            return replace(reading, intent=expected or Intent.DISH)
        scan = self._scanner.message(text, matcher, correct)
        if expected in _CLEARING and scan.cues and _CLEARING[expected].issuperset(scan.cues):
            return Reading(Query(), intent=Intent.UNSTOCK)
        if (
            expected is Intent.PANTRY
            and scan.has_kind("comma", "end")
            and scan.cues[0] not in _GONE
        ):
            return self._read_stock(text, scan.matcher, correct)
        reading = with_limits(self._read_scan(scan, text, expected, correct), scan)
        reading = with_dish(reading, scan, expected, self._dishes)
        query = reading.query
        if reading.intent is Intent.DISH and not expected and query.ingredients and not query.dish:
            return replace(reading, intent=Intent.COOK if query.dish_kind else Intent.PAIR)
        return reading

    def _looked_up(
        self, text: str, matcher: Matcher, expected: Intent | None, correct: bool
    ) -> Reading | None:
        """What most people type needs no scan."""
        if expected is Intent.DISH:
            dish = self._dishes.whole_name(text, matcher.familiar)
            return Reading(Query(dish=dish), intent=expected) if dish else None
        has_amount = expected is Intent.SWAP and text[:1].isdigit()
        if expected in _NEVER_A_FOOD or has_amount:
            return None
        query = look_up(text, matcher, correct)
        if not query or (expected is Intent.PANTRY and (query.is_restricted or query.cuisine)):
            return None
        return Reading(query, intent=_of_list(expected))

    def _read_scan(self, scan: Scan, text: str, expected: Intent | None, correct: bool) -> Reading:
        if expected is Intent.DIET or not is_list(scan, is_swap=expected is Intent.SWAP):
            take_out_packing(scan)
            return read_sentence(scan, expected, self._models)
        if has_brackets(text):
            reading = read_line(text, self._scanner, scan.matcher, in_recipe=False, correct=correct)
        else:
            reading = read_list(scan, in_recipe=False)
        return replace(reading, intent=_of_list(expected))

    def _read_stock(self, text: str, matcher: Matcher, correct: bool) -> Reading:
        """Item by item, like recipe lines. What is said to be gone is only left out."""
        items = distinct(item.strip() for item in _ITEM_BREAK.split(text))
        if len(items) > MOST_MENTIONS:
            raise TooManyIngredientsError(MAX_AT_HAND)
        gone: dict[Ingredient, bool] = {}
        unknown: list[str] = []
        for item in items:
            cues = self._scanner.message(item, matcher, correct=False).cues
            line = read_line(item, self._scanner, matcher, in_recipe=False, correct=correct)
            is_gone = Cue.LACK in cues or not _GONE.isdisjoint(cues[:1])
            gone |= dict.fromkeys(line.query.ingredients, is_gone)
            is_heading = Cue.FRIDGE in cues or Cue.PANTRY in cues
            if not line.query.ingredients and not is_heading:
                unknown.append(item)
        return Reading(
            Query(tuple(food for food, is_gone in gone.items() if not is_gone)),
            tuple(unknown[:MAX_UNKNOWN]),
            left_out=tuple(food for food, is_gone in gone.items() if is_gone),
            intent=Intent.STOCK,
        )

    def _read_recipe(self, recipe: Pasted, matcher: Matcher, correct: bool) -> Reading:
        """Its foods, and any restriction that is stated in it or around it."""
        matcher = self._scanner.matcher_for(phrase(" ".join(recipe.lines)).split(" "), matcher)
        stated, lines = [], []
        mentioned: list[Ingredient] = []
        for at, line in enumerate(recipe.lines):
            scan = self._scanner.message(line, matcher, correct=False)
            is_ingredient = at in recipe.ingredient_places
            if states_restriction(scan, is_ingredient and at == len(recipe.lines) - 1):
                stated.append(self.read(line, matcher, Intent.COOK, correct))
            elif is_ingredient:
                lines.append(
                    read_line(line, self._scanner, matcher, in_recipe=True, correct=correct)
                )
                mentioned += lines[-1].left_out
            elif at:  # the method may call for more than the list does
                mentioned += foods_in(piece for piece in scan.pieces if piece.is_sure)
        return whole_recipe(lines, stated, mentioned)


def _of_list(expected: Intent | None) -> Intent:
    """What a bare list of foods asks for."""
    return Intent.STOCK if expected is Intent.PANTRY else expected or Intent.PAIR
