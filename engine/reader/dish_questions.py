"""Reading known words as the name of a dish, where a dish is what is asked about."""

from msgspec.structs import replace

from engine.query import Intent, Query, Reading
from engine.reader.names.pieces import foods_in
from engine.reader.names.scan import Scan
from engine.reader.text import phrase
from engine.reader.words.dish_names import ABOUT_A_DISH, DishNames, DishSpan


def with_dish(reading: Reading, scan: Scan, expected: Intent | None, dishes: DishNames) -> Reading:
    query = reading.query
    if query.dish or (not query.dish_kind and reading.intent is Intent.PAIR):
        return reading
    is_bare_kind = not expected and reading.is_plain and bool(query.dish_kind)
    is_title = is_bare_kind and (bool(query.cuisine) or not query.ingredients)  # "Greek salad"
    if not is_title and ABOUT_A_DISH.isdisjoint((reading.intent, *reading.likely[:1])):
        return reading
    spans = dishes.spans(scan.words, scan.matcher.familiar)
    if not spans and expected is Intent.DISH and scan.words and not query.is_restricted:
        key = dishes.through_typo(scan.words, scan.matcher.books)
        return Reading(Query(dish=key), intent=Intent.DISH) if key else reading
    if not (span := next((span for span in spans if _is_meant(span, reading, scan)), None)):
        return reading
    query = replace(query, ingredients=(), dish_kind=None, cuisine=None, dish=span.key)
    intent = Intent.DISH if is_title else reading.intent
    return replace(reading, query=query, intent=intent, unknown=(), suggestions=())


def _is_meant(span: DishSpan, reading: Reading, scan: Scan) -> bool:
    """The name holds every food that is wanted, and is more than a name or a list of foods."""
    inside = scan.within(span.start, span.end)
    foods, query = set(foods_in(inside)), reading.query
    if not inside or not foods.issuperset(query.ingredients) or foods.intersection(query.excluded):
        return False
    if reading.intent is Intent.DISH:
        return True
    if len(inside) == 1 and foods:
        # Pesto is a food by its own name, but "lasagne" only a synonym of the sheets.
        food, typed = foods.pop(), phrase(scan.text(span.start, span.end))
        return not any(phrase(book.name(food)) in typed for book in scan.matcher.familiar)
    return len(foods) < 2 or reading.intent is not Intent.DRINK
