"""The few words after each name in a list."""

from typing import assert_never

from bot.views.locale import Locale
from bot.views.wording import dish_title
from engine import Entry, Ingredient, Kinship, Reason


def reason(entry: Entry, locale: Locale, *, name_subject: bool = False) -> str:
    """With several ingredients in the query, `name_subject` says whose evidence this is."""
    text = _reason(entry, locale)
    if entry.aromas:
        notes = ", ".join(locale.label("aroma", note) for note in entry.aromas[:2])
        text += "; " + locale._("shared aromas: {notes}").format(notes=notes)
    return text + with_food(entry.subject, locale) if name_subject else text


def with_food(food: Ingredient, locale: Locale) -> str:
    # Translators: after a reason, which of several foods it is about. The name is not inflected.
    return " " + locale._("(with {name})").format(name=locale.name(food))


def _reason(entry: Entry, locale: Locale) -> str:
    count, plural = entry.together, locale.ngettext
    match entry.reason:
        case Reason.CLASSIC | Reason.DISH:
            if entry.dish is None:  # a restriction keeps it out of sight
                return locale._("together in a known dish")
            is_classic = entry.reason is Reason.CLASSIC
            # Translators: the name of a dish follows, and is not inflected.
            text = locale._("a classic, as in {dish}") if is_classic else locale._("as in {dish}")
            return text.format(dish=dish_title(entry.dish, locale))
        case Reason.TITLES:
            count = entry.titles
            text = plural(
                "named together in {count} recipe title",
                "named together in {count} recipe titles",
                count,
            )
        case Reason.RECIPES:
            # Translators: recipes hold both this many times as often as chance. Keep it short.
            text = plural(
                "together in {count} recipe, {times}× more than chance",
                "together in {count} recipes, {times}× more than chance",
                count,
            )
            return text.format(count=locale.number(count), times=locale.times(entry.lift))
        case Reason.POPULAR:
            if not count:
                return locale._("popular in all kinds of dishes")
            text = plural("together in {count} recipe", "together in {count} recipes", count)
        case Reason.CUISINE:
            text = plural(
                "in {count} recipe of this cuisine", "in {count} recipes of this cuisine", count
            )
        case Reason.DISH_KIND:
            text = plural(
                "in {count} recipe for such a dish", "in {count} recipes for such a dish", count
            )
        case Reason.HOUSE:
            # Translators: recipes that the bot's operator has added.
            text = plural("in {count} house recipe", "in {count} house recipes", count)
        case Reason.FORWARD:
            if entry.via is None:  # a restriction keeps it out of sight
                return locale._("tastes like a usual partner")
            return locale._("tastes like {name}, a usual partner").format(
                name=locale.name(entry.via)
            )
        case Reason.REVERSE:
            return _borrowed(entry, locale)
        case Reason.STAND_IN:
            return locale._("a usual stand-in")
        case Reason.FAMILY:
            return locale._("a close relative")
        case _:
            assert_never(entry.reason)
    return text.format(count=locale.number(count))


def _borrowed(entry: Entry, locale: Locale) -> str:
    if entry.via is None or entry.kinship is None:
        return locale._("goes with a close relative")
    match entry.kinship:
        case Kinship.FAMILY:
            # Translators: the name is a relative of the food asked about, and is not inflected.
            text = locale._("goes with {name}, a close relative")
        case Kinship.FLAVOUR:
            # Translators: the name is a food that tastes like the one asked about.
            text = locale._("goes with {name}, close in flavour")
        case Kinship.USE:
            text = locale._("goes with {name}, found in similar dishes")
        case _:
            assert_never(entry.kinship)
    return text.format(name=locale.name(entry.via))
