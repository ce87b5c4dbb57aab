"""The few words after each name in a list."""

from bot.views.locale import Locale
from engine.ranking.results import Entry, Kinship, Reason

NOTABLE_LIFT = 1.05


def reason(entry: Entry, locale: Locale, *, name_subject: bool = False) -> str:
    """With several ingredients in the query, `name_subject` says whose evidence this is."""
    text = _counted(entry, locale) or _linked(entry, locale) or _unlinked(entry, locale)
    if name_subject and entry.reason is not Reason.POPULAR:
        return f"{text} ({locale.name(entry.subject)})"
    return text


def _counted(entry: Entry, locale: Locale) -> str | None:
    count = entry.together
    if entry.reason is Reason.CUISINE:
        text = locale.ngettext(
            "in {count} recipe of this cuisine", "in {count} recipes of this cuisine", count
        )
    elif entry.reason is Reason.HOUSE:
        # Translators: recipes that the bot's operator has added.
        text = locale.ngettext("in {count} house recipe", "in {count} house recipes", count)
    elif entry.reason is not Reason.RECIPES:
        return None
    elif entry.lift < NOTABLE_LIFT:
        text = locale.ngettext("in {count} recipe", "in {count} recipes", count)
    else:
        # Translators: together this many times as often as chance. Keep it short.
        text = locale.ngettext(
            "{times}× as often, in {count} recipe", "{times}× as often, in {count} recipes", count
        )
    return text.format(times=locale.times(entry.lift), count=locale.number(count))


def _linked(entry: Entry, locale: Locale) -> str | None:
    if entry.via is None:
        return None
    if entry.reason is Reason.FORWARD:
        text = locale._("tastes like {name}")
    elif entry.reason is Reason.FAMILY:
        text = locale._("same family: {name}")
    elif entry.reason is Reason.CHAIN:
        text = locale._("stands in for {name}, itself a stand-in")
    elif entry.kinship is Kinship.FAMILY:
        # Translators: the name is the wider family of the food asked about, such as white fish.
        text = locale._("goes with {name} in general")
    elif entry.kinship is Kinship.FLAVOUR:
        # Translators: the name is a food that tastes like the one asked about.
        text = locale._("goes with {name}, close in flavour")
    else:
        text = locale._("goes with {name}, found in similar dishes")
    return text.format(name=locale.name(entry.via))


def _unlinked(entry: Entry, locale: Locale) -> str:
    """Reasons with no link, or with one that a diet keeps out of sight."""
    match entry.reason:
        case Reason.FORWARD:
            return locale._("tastes like a usual partner")
        case Reason.REVERSE:
            return locale._("goes with a close relative")
        case Reason.STAND_IN:
            return locale._("a usual stand-in")
        case Reason.CHAIN:
            return locale._("does a similar job")
        case Reason.FAMILY:
            return locale._("a close relative")
        case _:
            return locale._("popular in all kinds of dishes")
