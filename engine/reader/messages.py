"""Choosing how a text is read: as a name, a recipe, a list or a sentence."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from engine.errors import MAX_AT_HAND, TooManyIngredientsError
from engine.knowledge.lexicon import Ingredient
from engine.query import Intent, Query, Reading
from engine.reader.classifier import Models
from engine.reader.cues import AVERSE, NEGATING, Cue
from engine.reader.dish_names import DishNames
from engine.reader.lines import MAX_UNKNOWN, lean_by_name, read_list
from engine.reader.matching import Matcher
from engine.reader.mentions import sentence_tokens, unfold
from engine.reader.names import listed_names, measured_name, mistyped_name, whole_name
from engine.reader.naming import without_packing
from engine.reader.pasted import Pasted, find_recipe
from engine.reader.plain import is_list
from engine.reader.scanning import Scan, Scanner
from engine.reader.sentences import MOST_MENTIONS, read_sentence
from engine.reader.text import phrase

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_UNIT_IN_BRACKETS = re.compile(r"([^\W\d]+)\.? ?\(([^()\d]{1,20})\)")
_ITEM_BREAK = re.compile(r"[;:\n•]|,(?!\d)")
_GONE = NEGATING | {Cue.REMOVE, Cue.LACK, Cue.CLEAR}
_CLEARING = {
    Intent.PANTRY: {Cue.CLEAR},
    Intent.DIET: {Cue.CLEAR},
    Intent.CUISINE: {Cue.CLEAR, Cue.LIFT, Cue.REMOVE, *NEGATING},
}
_NEVER_A_FOOD = frozenset({Intent.DIET, Intent.DISH, Intent.CUISINE})
_ABOUT_A_DISH = frozenset({Intent.DISH, Intent.CHECK, Intent.DRINK})


class MessageReader:
    def __init__(self, scanner: Scanner, dishes: DishNames, models: Callable[[], Models]) -> None:
        self._scanner = scanner
        self._dishes = dishes
        self._models = models
        self._of_foods = lru_cache(maxsize=256)(_reading_of)

    def read(self, text: str, matcher: Matcher, expected: Intent | None, correct: bool) -> Reading:
        for_list = Intent.STOCK if expected is Intent.PANTRY else expected or Intent.PAIR
        has_amount = expected is Intent.SWAP and text[:1].isdigit()
        if (
            expected not in _NEVER_A_FOOD
            and not has_amount
            and (foods := self._named(text, matcher, correct))
        ):
            return self._of_foods(
                foods,
                lean_by_name(foods[0], text.partition(",")[0], matcher.own, matcher),
                for_list,
            )
        if (
            "\n" in text
            and expected not in (Intent.DIET, Intent.PANTRY)
            and (recipe := find_recipe(text))
        ):
            reading = self._read_recipe(recipe, matcher, correct)
            return replace(reading, intent=for_list if expected else Intent.DISH)

        scan = self._scanner.message(text, matcher, correct)
        if expected in _CLEARING and scan.cues and _CLEARING[expected].issuperset(scan.cues):
            return Reading(Query(), intent=Intent.UNSTOCK)
        unfold(scan)
        is_several = any(piece.meaning.kind in ("comma", "end") for piece in scan.pieces)
        if expected is Intent.PANTRY and is_several and scan.cues[0] not in _GONE:
            return self._read_stock(text, scan.matcher, correct)
        if expected is not Intent.DIET and is_list(scan, is_swap=expected is Intent.SWAP):
            if _BRACKETS.search(text):
                reading = self.read_line(text, scan.matcher, False, correct)
            else:
                reading = read_list(scan, in_recipe=False)
            reading = replace(reading, intent=for_list) if expected else reading
        else:
            without_packing(scan)
            reading = read_sentence(scan, sentence_tokens(scan), expected, self._models)
        reading = self._with_dish(reading, scan, expected)
        query = reading.query
        if reading.intent is Intent.DISH and not expected and query.ingredients and not query.dish:
            return replace(reading, intent=Intent.COOK if query.dish_kind else Intent.PAIR)
        return reading

    def _named(self, text: str, matcher: Matcher, correct: bool) -> tuple[Ingredient, ...]:
        meaning = None if "," in text else whole_name(text, matcher)
        meaning = meaning or measured_name(text, matcher)
        if not meaning and "," in text:
            return listed_names(text, matcher)
        if not meaning and correct:
            meaning = mistyped_name(text, matcher)
        return (meaning.ingredient,) if meaning and meaning.ingredient else ()

    def read_line(self, text: str, matcher: Matcher, in_recipe: bool, correct: bool) -> Reading:
        def read(part: str) -> Reading:
            meaning = whole_name(part, matcher) or measured_name(part, matcher)
            if meaning and meaning.ingredient:
                return self._of_foods((meaning.ingredient,), None, Intent.PAIR)
            return read_list(self._scanner.line(part, matcher, correct), in_recipe)

        if "(" in text:
            text = _UNIT_IN_BRACKETS.sub(lambda found: _opened(found, matcher), text)
        if remarks := _BRACKETS.findall(text):
            return _with_remark(read(_BRACKETS.sub(" ", text)), read("\n".join(remarks)))
        return read(text)

    def _read_stock(self, text: str, matcher: Matcher, correct: bool) -> Reading:
        """Item by item, like recipe lines. What is said to be gone is only left out."""
        items = list(dict.fromkeys(filter(None, map(str.strip, _ITEM_BREAK.split(text)))))
        if len(items) > MOST_MENTIONS:
            raise TooManyIngredientsError(MAX_AT_HAND)
        foods: dict[Ingredient, bool] = {}
        unknown: list[str] = []
        for item in items:
            cues = self._scanner.message(item, matcher, correct=False).cues
            line = self.read_line(item, matcher, False, correct)
            is_gone = Cue.LACK in cues or not _GONE.isdisjoint(cues[:1])
            foods |= dict.fromkeys(line.query.ingredients, is_gone)
            is_heading = not {Cue.FRIDGE, Cue.PANTRY}.isdisjoint(cues)
            unknown += [item] * (not line.query.ingredients and not is_heading)
        return Reading(
            Query(tuple(food for food, is_gone in foods.items() if not is_gone)),
            tuple(unknown[:MAX_UNKNOWN]),
            left_out=tuple(food for food, is_gone in foods.items() if is_gone),
            intent=Intent.STOCK,
        )

    def _read_recipe(self, recipe: Pasted, matcher: Matcher, correct: bool) -> Reading:
        """Its foods, and any restriction that is stated in it or around it."""
        matcher = self._scanner.matcher_for(phrase(" ".join(recipe.lines)).split(" "), matcher)
        stated, lines = [], []
        mentioned: list[Ingredient] = []
        for at, line in enumerate(recipe.lines):
            scan = self._scanner.message(line, matcher, correct=False)
            unfold(scan)
            is_ingredient = at in recipe.ingredient_places
            if _states_restriction(scan, is_ingredient, is_last=at == len(recipe.lines) - 1):
                stated.append(self.read(line, matcher, Intent.COOK, correct))
            elif is_ingredient:
                lines.append(self.read_line(line, matcher, True, correct))
                mentioned += lines[-1].left_out
            elif at:  # the method may call for more than the list does
                mentioned += filter(None, (p.meaning.ingredient for p in scan.pieces if p.is_sure))
        foods = dict.fromkeys(food for line in lines for food in line.query.ingredients)
        query = Query(
            tuple(foods),
            tuple(dict.fromkeys(food for said in stated for food in said.query.excluded)),
            frozenset(diet for said in stated for diet in said.query.diets),
        )
        barred = {*foods, *query.excluded}
        unknown = (text for line in lines if not line.query.ingredients for text in line.unknown)
        return Reading(
            query,
            tuple(dict.fromkeys(unknown))[:MAX_UNKNOWN],
            left_out=tuple(f for f in dict.fromkeys(mentioned) if f not in barred),
            is_lasting=any(said.is_lasting for said in stated),
            doubtful=tuple(dict.fromkeys(food for said in stated for food in said.doubtful)),
            has_loose_restriction=any(said.has_loose_restriction for said in stated),
        )

    def _with_dish(self, reading: Reading, scan: Scan, expected: Intent | None) -> Reading:
        """A name made of known words is a dish's only where a dish is asked about."""
        query = reading.query
        if not query.dish_kind and reading.intent is Intent.PAIR:
            return reading
        is_bare_kind = not expected and reading.is_plain and bool(query.dish_kind)
        is_titled = is_bare_kind and (bool(query.cuisine) or not query.ingredients)
        is_asked = _ABOUT_A_DISH.intersection((reading.intent, *reading.likely[:1]))
        if query.dish or not (is_titled or is_asked):
            return reading
        spans = self._dishes.spans(scan.words, scan.matcher.familiar)
        if not spans and expected is Intent.DISH and (scan.words and not query.is_restricted):
            key = self._dishes.through_typo(scan.words, scan.matcher.books)
            return Reading(Query(dish=key), intent=Intent.DISH) if key else reading
        for start, end, key in spans:
            inside = [piece for piece in scan.pieces if start <= piece.start and piece.end <= end]
            foods = {piece.meaning.ingredient for piece in inside}
            # Pesto is a food by its own name, but "lasagne" only a synonym of the sheets.
            food = inside[0].meaning.ingredient if len(inside) == 1 else None
            typed = phrase(scan.text(start, end))
            is_one_food = food and any(phrase(b.name(food)) in typed for b in scan.matcher.familiar)
            is_list_of_foods = len(foods - {None}) > 1 and reading.intent is Intent.DRINK
            if not foods.issuperset(query.ingredients) or foods.intersection(query.excluded):
                continue
            if inside and not (
                (is_one_food or is_list_of_foods) and reading.intent is not Intent.DISH
            ):
                intent = Intent.DISH if is_titled else reading.intent
                query = replace(query, ingredients=(), dish_kind=None, cuisine=None, dish=key)
                return replace(reading, query=query, intent=intent, unknown=(), suggestions=())
        return reading


def _reading_of(foods: tuple[Ingredient, ...], leaning: str | None, intent: Intent) -> Reading:
    return Reading(Query(foods, lean=leaning), intent=intent)


def _states_restriction(scan: Scan, is_ingredient: bool, is_last: bool) -> bool:
    """A step's "do not overmix" states none, but the sender's closing "no nuts" does."""
    cues = set(scan.cues)
    has_diet = any(piece.meaning.kind == "diet" for piece in scan.pieces)
    is_personal = bool(cues & {Cue.ME, Cue.PERSON}) and bool(cues & (AVERSE | NEGATING))
    is_counted = any(piece.meaning.kind == "number" for piece in scan.pieces)
    is_filter = has_diet or Cue.FREE in cues or scan.cues[:1] in ([Cue.NOT], [Cue.WITHOUT])
    is_filter = is_filter or (is_last and bool(cues & (AVERSE | NEGATING)) and is_ingredient)
    return Cue.ALLERGY in cues or is_personal or (is_filter and not is_counted)


def _opened(found: re.Match[str], matcher: Matcher) -> str:
    """ "Colher (sopa)" is one unit, and no soup."""
    words = f"{found[1]} {found[2]}"
    meaning = matcher.own.exact.get(phrase(words))
    return words if meaning and meaning.kind == "amount" else found[0]


def _with_remark(main: Reading, remark: Reading) -> Reading:
    """Brackets may hold filters. Their foods count only if there is none outside."""
    outside, inside = main.query, remark.query
    ingredients = outside.ingredients or (() if main.suggestions else inside.ingredients)
    mentioned = dict.fromkeys((*main.left_out, *inside.ingredients, *remark.left_out))
    return Reading(
        Query(
            ingredients,
            diets=outside.diets | inside.diets,
            cuisine=outside.cuisine or inside.cuisine,
            lean=outside.lean,
        ),
        main.unknown + remark.unknown,
        main.suggestions or (() if ingredients else remark.suggestions),
        tuple(food for food in mentioned if food not in ingredients),
    )
