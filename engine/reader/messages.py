"""Choosing how a message is read: as names, a recipe, a list or a sentence."""

import re

from msgspec.structs import replace

from engine.errors import MAX_AT_HAND, TooManyIngredientsError
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.lexicon import Ingredient
from engine.query import Intent, Query, Reading
from engine.reader.lists.lines import has_brackets, read_line
from engine.reader.lists.names import is_own_name
from engine.reader.lists.pasted import (
    Pasted,
    find_recipe,
    is_said_of_person,
    states_restriction,
    whole_recipe,
)
from engine.reader.lists.reading import read_list
from engine.reader.lists.recognising import is_list, is_recipe_line
from engine.reader.look_up import look_up
from engine.reader.names.matching import Matcher
from engine.reader.names.pieces import foods_in
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.names.scanner import Scanner
from engine.reader.ordering import distinct
from engine.reader.sentences.reading import MOST_SPANS, SentenceReader
from engine.reader.text import phrase
from engine.reader.words.cues import NEGATING, Cue
from engine.reader.words.dish_names import DishNames

LONGEST_CORRECTED = 600  # characters; in a longer text only the names are corrected
_ALWAYS_A_SENTENCE = frozenset({Intent.DIET, Intent.CHECK})
_NEVER_A_FOOD = _ALWAYS_A_SENTENCE | {Intent.DISH, Intent.CUISINE}
_NEVER_A_RECIPE = _ALWAYS_A_SENTENCE | {Intent.PANTRY}
_NAMING_A_DISH = frozenset({Intent.DISH, Intent.SIDE, Intent.BALANCE, Intent.DRINK, Intent.MENU})
_SAYING_NOTHING = frozenset({Intent.PAIR, Intent.UNCLEAR, Intent.OTHER, Intent.TASTE})
_HEARD_IN_LISTS = frozenset({Intent.CHECK, Intent.DISH})
_TAKING_AMOUNTS = frozenset({Intent.SWAP, Intent.CONVERT})
_CLEARING = {
    Intent.PANTRY: {Cue.CLEAR},
    Intent.DIET: {Cue.CLEAR},
    Intent.CUISINE: {Cue.CLEAR, Cue.LIFT, Cue.REMOVE, *NEGATING},
}
_GONE = NEGATING | {Cue.REMOVE, Cue.LACK, Cue.CLEAR}
_ITEM_BREAK = re.compile(r"[;:\n•]|,(?!\d)")


class MessageReader:
    def __init__(self, scanner: Scanner, dishes: DishNames, sentences: SentenceReader) -> None:
        self._scanner = scanner
        self._dishes = dishes
        self._sentences = sentences

    def read(
        self,
        text: str,
        matcher: Matcher,
        expected: Intent | None,
        after: Intent | None,
        correct: bool,
    ) -> Reading:
        command = None if expected is Intent.PAIR else expected  # plain words reach all after /pair
        if reading := self._looked_up(text, matcher, command, correct):
            dish = None if expected else self._dish_rather(text, reading.query, matcher)
            return Reading(Query(dish=dish), intent=Intent.DISH) if dish else reading
        if "\n" in text and command not in _NEVER_A_RECIPE and (recipe := find_recipe(text)):
            reading = self._read_recipe(recipe, matcher, correct)
            if command or not _asks_question(recipe):
                return replace(reading, intent=command or Intent.DISH)
        scan = self._scanner.message(text, matcher, correct and len(text) <= LONGEST_CORRECTED)
        if not scan.words:
            return Reading(Query(), intent=command or Intent.PAIR)
        if command in _CLEARING and _CLEARING[command].issuperset(scan.cues):
            return Reading(Query(), intent=Intent.UNSTOCK)
        if NEGATING.issuperset(scan.cues):  # a bare "without" answers our question
            return Reading(Query(), intent=command or Intent.DIET, has_loose_restriction=True)
        is_itemised = scan.has_kind("comma", "end") or _is_one_food(scan)
        if command is Intent.PANTRY and is_itemised and scan.cues[0] not in _GONE:
            return self._read_stock(text, scan.matcher, correct)
        has_no_partners = expected is Intent.PAIR and scan.has_kind("unknown")
        if (not expected or has_no_partners) and (dish := self._bare_dish(text, scan)):
            return Reading(Query(dish=dish), intent=Intent.SIDE if expected else Intent.DISH)
        seems_list = command not in _ALWAYS_A_SENTENCE and is_list(scan, command in _TAKING_AMOUNTS)
        if command is Intent.DISH and not scan.has_kind("comma", "number"):
            seems_list = False  # it is a name, if only a new one: "turkey stroganoff"
        if seems_list and (command or is_recipe_line(scan) or not _has_ordinary_word(scan)):
            return self._read_list(text, scan, command, correct)
        # Names with a slip among them mean the same whatever was asked before.
        after = None if seems_list and not scan.has_kind("number") else after
        reading = self._sentences.read(text, scan, command, after, correct)
        if _is_gibberish(text, scan, reading):
            if not expected:  # it may be a dish with a slip in its name
                as_dish = self._sentences.read(text, scan, Intent.DISH, None, correct)
                if as_dish.query.dish:
                    return as_dish
            return Reading(Query(), intent=command or Intent.PAIR)
        # Of a list in which the encoder hears no more, the rules know the names better.
        is_line = reading.intent in _HEARD_IN_LISTS or scan.has_kind("discard")
        is_line = is_line or _says_which(scan)
        is_misheard = seems_list and is_line and _is_all_listed(scan)
        is_quiet = (seems_list or is_recipe_line(scan)) and _asks_nothing(reading)
        if not command and (is_misheard or is_quiet):
            return self._read_list(text, scan, command, correct)
        if expected is Intent.PAIR and reading.intent is Intent.DISH and reading.is_plain:
            paired = self._sentences.read(text, scan, expected, after, correct)
            return paired if paired.query.ingredients else reading
        return reading

    def names(
        self, text: str, matcher: Matcher, correct: bool, *, is_asked_for: bool = False
    ) -> Query | None:
        """Look up names in the user's language, or else in English.

        An everyday word of the user's own is no English food, unless a food `is_asked_for`.
        """
        query = look_up(text, matcher, correct)
        if query or not _is_foreign(text, matcher):
            return query
        query = look_up(text, self._scanner.english, correct=False)
        is_own_word = query and matcher.own.code in matcher.use(phrase(text)).native
        return None if is_own_word and not is_asked_for else query

    def _looked_up(
        self, text: str, matcher: Matcher, command: Intent | None, correct: bool
    ) -> Reading | None:
        """Read a bare name, which is what most people type, without a scan."""
        if command is Intent.CUISINE and (cuisine := matcher.key("cuisine", text)):
            return Reading(Query(cuisine=cuisine), intent=command)
        query = None
        if command not in _NEVER_A_FOOD and not (command in _TAKING_AMOUNTS and text[:1].isdigit()):
            query = self.names(text, matcher, correct, is_asked_for=bool(command))
        may_be_dish = command in _NAMING_A_DISH
        if may_be_dish and command is not Intent.DISH:
            named = matcher.ingredient(phrase(text).split(" "))
            food = named and named.meaning.ingredient
            may_be_dish = not (food and is_own_name(food, text, matcher))
        if command and may_be_dish and (dish := self._dishes.whole_name(text, matcher.books)):
            return Reading(Query(dish=dish), intent=command)
        if not query or (command is Intent.PANTRY and (query.is_restricted or query.cuisine)):
            return None
        return _of_list(Reading(query), command)

    def _dish_rather(self, text: str, query: Query, matcher: Matcher) -> int | None:
        """Find the dish that a food's name stands for when typed alone: "meatloaf", "lasagne"."""
        food = query.ingredients[0]
        typed, name = phrase(text), phrase(matcher.own.name(food))
        is_made_up = len(food.made_with) > 1 and not food.kinds
        is_synonym = bool(food.made_with) and not is_own_name(food, text, matcher)
        is_meal = food.role in ("prepared", "protein") and (is_made_up or is_synonym)
        is_shortened = food.role == "starch" and is_synonym and " " in name and typed[:-1] in name
        if "," in text or not (is_meal or (is_shortened and " " not in typed)):
            return None
        return self._dishes.whole_name(text, matcher.familiar)

    def _bare_dish(self, text: str, scan: Scan) -> int | None:
        """Find the dish that the whole text names, unless that is only a list of foods."""
        is_list_of_foods = all(
            piece.is_sure
            and (piece.meaning.ingredient or piece.meaning.kind in ("and", "with", "comma"))
            for piece in scan.pieces
        )
        # "More" is a word, whatever it may name in another language.
        is_word = len(scan.words) == 1 and scan.cues[0] is not Cue.NONE
        if is_list_of_foods or is_word:
            return None
        return self._dishes.whole_name(text, scan.matcher.books)

    def _read_list(self, text: str, scan: Scan, command: Intent | None, correct: bool) -> Reading:
        if has_brackets(text):
            reading = read_line(text, self._scanner, scan.matcher, in_recipe=False, correct=correct)
        else:
            reading = read_list(scan, in_recipe=False)
        return _of_list(reading, command)

    def _read_stock(self, text: str, matcher: Matcher, correct: bool) -> Reading:
        """Item by item, like recipe lines. What is said to be gone is only left out."""
        items = distinct(item.strip() for item in _ITEM_BREAK.split(text))
        if len(items) > MOST_SPANS:
            raise TooManyIngredientsError(MAX_AT_HAND)
        gone: dict[Ingredient, bool] = {}
        unknown: list[str] = []
        stated = Reading(Query())
        for at, item in enumerate(items):
            scan = self._scanner.message(item, matcher, correct=False)
            cues = scan.cues
            if is_said_of_person(scan):  # so what follows may be more that they cannot eat
                stated = self.read(", ".join(items[at:]), matcher, Intent.DIET, None, correct)
                break
            line = read_line(item, self._scanner, matcher, in_recipe=False, correct=correct)
            is_gone = Cue.LACK in cues or not _GONE.isdisjoint(cues[:1])
            gone |= dict.fromkeys(line.query.ingredients, is_gone)
            is_heading = Cue.PANTRY in cues
            if not line.query.ingredients and not is_heading:
                unknown.append(item)
        return Reading(
            Query(tuple(food for food, is_gone in gone.items() if not is_gone)),
            tuple(unknown[:MAX_UNKNOWN]),
            left_out=tuple(food for food, is_gone in gone.items() if is_gone),
            intent=Intent.STOCK,
            lasting=stated.query.restrictions,
            has_loose_restriction=stated.is_in_doubt,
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
                stated.append(self.read(line, matcher, Intent.COOK, None, correct))
            elif is_ingredient:
                lines.append(
                    read_line(line, self._scanner, matcher, in_recipe=True, correct=correct)
                )
                mentioned += lines[-1].left_out
            elif at:  # the method may call for more than the list does
                mentioned += foods_in(piece for piece in scan.pieces if piece.is_sure)
        return whole_recipe(lines, stated, mentioned)


def _asks_nothing(reading: Reading) -> bool:
    query = reading.query
    is_bare_amount = reading.intent is Intent.CONVERT and bool(query.ingredients)
    says_more = query.is_restricted or query.kind or query.into or (query.proposed and query.amount)
    is_quiet = reading.intent in _SAYING_NOTHING or is_bare_amount
    return is_quiet and not (says_more or reading.is_in_doubt)


def _is_all_listed(scan: Scan) -> bool:
    """Say whether it has only foods and small words, as "tuna in olive oil" does."""
    unlisted = (piece for piece in scan.pieces if piece.meaning.kind in ("unknown", "diet"))
    return "?" not in scan.words and all(scan.cues[p.start] is not Cue.NONE for p in unlisted)


def _is_foreign(text: str, matcher: Matcher) -> bool:
    """Say whether the user's language, if it is not English, has no name for any item of a list."""
    found = (matcher.ingredient(phrase(item).split(" ")) for item in text.split(","))
    return matcher.own.code != ENGLISH and all(
        each.book is not matcher.own for each in found if each
    )


def _is_one_food(scan: Scan) -> bool:
    return len(scan.pieces) == 1 and bool(scan.pieces[0].meaning.ingredient)


def _says_which(scan: Scan) -> bool:
    """Say whether one food describes another: "tuna in olive oil", "chips de coco"."""
    before_foods = (piece.start - 1 for piece in scan.pieces[1:] if piece.meaning.ingredient)
    is_linked = any(scan.cues[at] in (Cue.IN, Cue.ARTICLE) for at in before_foods)
    return is_linked and Cue.FOR not in scan.cues


def _is_gibberish(text: str, scan: Scan, reading: Reading) -> bool:
    """Say whether it is a few words of which neither the tables nor the encoder make anything."""
    is_unlisted = all(piece.book is None for piece in scan.pieces) and set(scan.cues) == {Cue.NONE}
    is_wordless = not any(map(str.isalnum, text))
    is_empty = replace(reading, intent=Intent.PAIR, likely=(), is_plain=True) == Reading(Query())
    is_heard = reading.intent in (Intent.EMERGENCY, Intent.HELLO, Intent.THANKS)
    return (is_unlisted or is_wordless) and is_empty and not is_heard


def _has_ordinary_word(scan: Scan) -> bool:
    """Say whether a word is no name or kitchen word, and no slip either: "storing leeks"."""
    words = (scan.words[p.start] for p in scan.pieces if p.meaning.kind in ("unknown", "chatter"))
    is_linked = Cue.FOR in scan.cues or Cue.IN in scan.cues
    is_worded = is_linked or "?" in scan.words or any(map(scan.matcher.is_everyday, words))
    return len(scan.pieces) > 1 and is_worded


def _asks_question(recipe: Pasted) -> bool:
    """Say whether a question comes with it: a label's lines can look like a recipe's."""
    return "?" in recipe.lines[0] or "?" in recipe.lines[-1]


def _of_list(reading: Reading, command: Intent | None) -> Reading:
    """Say what a bare list of foods asks for. Of two after /swap, the second is proposed."""
    query = reading.query
    if command is Intent.SWAP and len(query.ingredients) == 2:
        query = replace(query, ingredients=query.ingredients[:1], proposed=query.ingredients[1])
    intent = Intent.STOCK if command is Intent.PANTRY else command or Intent.PAIR
    return replace(reading, query=query, intent=intent)
