"""The few words after each name in a list."""

from bot.views.voice import Voice
from engine.ranking.results import Entry, Kinship, Reason

NOTABLE_LIFT = 1.05


def reason(entry: Entry, voice: Voice, *, name_subject: bool = False) -> str:
    """With several ingredients in the query, `name_subject` says whose evidence this is."""
    text = _counted(entry, voice) or _linked(entry, voice) or _unlinked(entry, voice)
    if name_subject and entry.reason is not Reason.POPULAR:
        return f"{text} ({voice.name(entry.subject)})"
    return text


def _counted(entry: Entry, voice: Voice) -> str | None:
    count = entry.together
    if entry.reason is Reason.CUISINE:
        text = voice.ngettext(
            "in {count} recipe of this cuisine", "in {count} recipes of this cuisine", count
        )
    elif entry.reason is Reason.HOUSE:
        # Translators: recipes that the bot's operator has added.
        text = voice.ngettext("in {count} house recipe", "in {count} house recipes", count)
    elif entry.reason is not Reason.RECIPES:
        return None
    elif entry.lift < NOTABLE_LIFT:
        text = voice.ngettext("in {count} recipe", "in {count} recipes", count)
    else:
        # Translators: together this many times as often as chance. Keep it short.
        text = voice.ngettext(
            "{times}× as often, in {count} recipe", "{times}× as often, in {count} recipes", count
        )
    return text.format(times=voice.times(entry.lift), count=voice.number(count))


def _linked(entry: Entry, voice: Voice) -> str | None:
    if entry.via is None:
        return None
    if entry.reason is Reason.FORWARD:
        text = voice._("tastes like {name}")
    elif entry.reason is Reason.FAMILY:
        text = voice._("same family: {name}")
    elif entry.reason is Reason.CHAIN:
        text = voice._("stands in for {name}, itself a stand-in")
    elif entry.kinship is Kinship.FAMILY:
        # Translators: the name is the wider family of the food asked about, such as white fish.
        text = voice._("goes with {name} in general")
    elif entry.kinship is Kinship.FLAVOUR:
        # Translators: the name is a food that tastes like the one asked about.
        text = voice._("goes with {name}, close in flavour")
    else:
        text = voice._("goes with {name}, found in similar dishes")
    return text.format(name=voice.name(entry.via))


def _unlinked(entry: Entry, voice: Voice) -> str:
    """Reasons with no link, or with one that a diet keeps out of sight."""
    match entry.reason:
        case Reason.FORWARD:
            return voice._("tastes like a usual partner")
        case Reason.REVERSE:
            return voice._("goes with a close relative")
        case Reason.STAND_IN:
            return voice._("a usual stand-in")
        case Reason.CHAIN:
            return voice._("does a similar job")
        case Reason.FAMILY:
            return voice._("a close relative")
        case _:
            return voice._("popular in all kinds of dishes")
