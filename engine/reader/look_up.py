"""The quick way, for what most people type: a name, or "leek, potato, vegan, no egg".

It takes only what has one reading, and leaves all else to the scanner.
"""

from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.reader.lists.names import measured_name, mistyped_name, whole_name
from engine.reader.names.leaning import lean_by_name
from engine.reader.names.matching import Matcher
from engine.reader.ordering import distinct
from engine.reader.text import fold, has_minus, phrase
from engine.reader.words.cues import NEGATING, Cue
from engine.reader.words.meanings import KITCHEN_KINDS, NEVER_WANTED

_IN_FILTERS = NEGATING | {Cue.FREE, Cue.PLACE, Cue.ARTICLE}


def look_up(text: str, matcher: Matcher, correct: bool) -> Query | None:
    meaning = None if "," in text else whole_name(text, matcher)
    meaning = meaning or measured_name(text, matcher)
    if not meaning and "," in text:
        return _listed([item.strip() for item in text.split(",")], matcher)
    if not meaning and correct:
        meaning = mistyped_name(text, matcher)
    if not meaning or not (food := meaning.ingredient):
        return None
    return Query((food,), lean=lean_by_name(food, text.partition(",")[0], matcher.own, matcher))


def _listed(items: list[str], matcher: Matcher) -> Query | None:
    """Foods, and then filters."""
    foods: list[Ingredient] = []
    for item in items:
        meaning = whole_name(item, matcher)
        if not meaning or not (food := meaning.ingredient):
            break
        is_heading = not foods and (meaning.kind == "class" or food.is_group)  # "Oil, olive"
        is_narrowing = len(foods) == 1 and foods[0] in food.ancestors()  # "Cheese, cheddar"
        is_context = fold(item) in matcher.own.contexts.exact
        if is_heading or is_narrowing or is_context or meaning.avoided_by in NEVER_WANTED:
            return None
        foods.append(food)
    filters = items[len(foods) :]
    if not foods or (filters and any(food.is_group for food in foods)):  # it may ask for a kind
        return None
    named = zip(foods, items, strict=False)
    leanings = (lean_by_name(food, item, matcher.own, matcher) for food, item in named)
    query = Query(distinct(foods), lean=next(filter(None, leanings), None))
    for item in filters:
        if not (filtered := _with_filter(query, item, matcher)):
            return None
        query = filtered
    return query


def _with_filter(query: Query, item: str, matcher: Matcher) -> Query | None:
    """A diet, a cuisine, or "no" and a food. A lasting restriction is left to the scanner."""
    book, text = matcher.own, phrase(item)
    meaning = book.exact.get(text)
    if meaning and meaning.kind == "cuisine" and not (meaning.ingredient or query.cuisine):
        return None if has_minus(item) else replace(query, cuisine=meaning.key)
    words = text.split(" ")
    hits = [book.cues.find(words, at) for at in range(len(words))]
    if has_minus(item) or any(hit and hit.cue not in _IN_FILTERS for hit in hits):
        return None
    if meaning:
        if meaning.ingredient or book.covered(" ".join(words[1:])):
            return None
        return replace(query, diets=query.diets | {meaning.key}) if meaning.kind == "diet" else None
    first, _, name = item.partition(" ")
    is_negated = hits[0] and hits[0].cue in NEGATING and hits[0].length == 1
    if not is_negated or fold(first) != words[0] or not (food := _only_a_food(name, matcher)):
        return None
    opens_with_diet = any(" ".join(words[:end]) in book.exact for end in range(2, len(words)))
    if food in query.ingredients or opens_with_diet:  # "no pork chops"
        return None
    return replace(query, excluded=distinct((*query.excluded, food)))


def _only_a_food(name: str, matcher: Matcher) -> Ingredient | None:
    """Ruling it out rules out no more: it is no allergen, and no word for several foods."""
    meaning, text = whole_name(name, matcher), phrase(name)
    if not meaning or meaning.kind in KITCHEN_KINDS or meaning.key or meaning.avoided_by:
        return None
    is_more = any(book.covered(text) or text in book.contexts.exact for book in matcher.familiar)
    if is_more or not (food := meaning.ingredient):
        return None
    return None if matcher.speller.likelier_than(text, food) else food
