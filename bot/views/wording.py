"""Phrases that several replies share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from bot.views.locale import Locale, capitalised
from bot.views.screen import Line, Link, Span, shortened
from engine import Amount, Cited, Dish, Ingredient, Portion, Query, Region
from engine.knowledge.measures import COUNTED_IN_FRACTIONS

EMOJI_SHOWN = 3
LONGEST_TITLE = 70
FRACTION_TOLERANCE = 0.005  # so that 0.33 is a third
FRACTIONS = {
    Fraction(1, 8): "⅛", Fraction(1, 4): "¼", Fraction(1, 3): "⅓", Fraction(3, 8): "⅜",
    Fraction(1, 2): "½", Fraction(5, 8): "⅝", Fraction(2, 3): "⅔", Fraction(3, 4): "¾",
    Fraction(7, 8): "⅞",
}  # fmt: skip


def header(text: str, foods: Sequence[Ingredient], locale: Locale, between: str = " + ") -> str:
    """`text` has a place for the foods' {name}."""
    emoji = "".join({food.emoji: None for food in foods[:EMOJI_SHOWN]})
    return f"{emoji} {capitalised(text.format(name=locale.names(foods, between)))}".lstrip()


def ticked(label: str, is_on: bool) -> str:
    return "✓ " + label if is_on else label


def restrictions(query: Query, locale: Locale) -> str:
    said = sorted(locale.label("diet", diet) for diet in query.diets)
    said += sorted(locale.label("eater", eater) for eater in query.eaters)
    if query.excluded:
        said.append(locale._("without {names}").format(names=locale.names(query.excluded)))
    return " · ".join(said)


def contexts(query: Query, locale: Locale) -> str:
    labelled = (
        ("cuisine", query.cuisine),
        ("course", query.course),
        ("dish", query.dish_kind),
        ("suits", query.purpose),
    )
    said = [locale.label(kind, key) for kind, key in labelled if key]
    if query.kind:
        said.append(locale.name(query.kind))
    if query.season:
        said.append(f"{locale.label('season', query.season)} ({region(query.region, locale)})")
    return " · ".join(said)


def leaning(query: Query, locale: Locale) -> str:
    said = contexts(query, locale)
    # Translators: a course or a cuisine follows, and is not inflected.
    return said and locale._("Leaning to: {contexts}").format(contexts=said)


def region(which: Region, locale: Locale) -> str:
    match which:
        case Region.NORTH:
            return locale._("temperate north")
        case Region.SOUTH:
            return locale._("temperate south")
        case _:
            assert_never(which)


def caution(food: Ingredient, key: str, locale: Locale) -> Line:
    return f"⚠️ {locale.title(food)}. {locale.label('caution', key)}"


def dish_title(dish: Dish | Cited, locale: Locale) -> str:
    return shortened(capitalised(locale.dish_name(dish.title)), LONGEST_TITLE)


def dish_link(dish: Dish, locale: Locale) -> Span:
    title = dish_title(dish, locale)
    return Link(title, dish.url) if dish.url else title


def portion(part: Portion, locale: Locale) -> str:
    """Such as "1 tbsp lemon (juice)"."""
    name = locale.name(part.food)
    if part.state:
        name += f" ({locale.label('state', part.state)})"
    if not part.amount:
        return name
    # Translators: "250 ml buttermilk". The name is not inflected.
    return locale._("{amount} {name}").format(amount=amount(part.amount, locale), name=name)


def amount(measure: Amount, locale: Locale) -> str:
    whole, part = divmod(Fraction(measure.value).limit_denominator(24), 1)
    is_exact = abs(whole + part - measure.value) < FRACTION_TOLERANCE
    if measure.unit in COUNTED_IN_FRACTIONS and part in FRACTIONS and is_exact:
        number = (locale.number(whole) if whole else "") + FRACTIONS[part]
    else:
        decimals = next((n for n in (0, 1, 2) if round(measure.value, n) == measure.value), 3)
        number = locale.number(measure.value, decimals)
    return f"{number} {locale.label('unit', measure.unit)}"
