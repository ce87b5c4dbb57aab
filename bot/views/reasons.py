"""The few words after each name in a list: why it works, and how to use it."""

from functools import cache

import data
from bot.views.locale import Locale, capitalised
from engine import Entry, Evidence, Ingredient, Kinship, Reason
from engine.knowledge.clashes import Clash
from engine.knowledge.tables import read_lists, read_rows
from engine.ranking.results import Note, Point

LONGEST = 100  # characters, beyond which a line does without its aroma and then its tip
EVERYWHERE = "all"
# These principles name the partner's aroma already, or its lack of one.
WITHOUT_AROMA = frozenset({
    "smoke_against_sweet", "smoky_depth", "spice_sweet", "warms_hearty", "perfumes_sweet",
    "pungent_backbone", "sweet_base", "onion_bite", "makes_sauce", "rounds_dessert", "mild_base",
    "lets_it_shine", "soaks_up", "can_take_it", "hearty_base", "bite_cuts_fat", "wakes_mild",
    "takes_seasoning", "mild_against_salt", "makes_a_meal", "light_beside_rich", "welcomes_acid",
})  # fmt: skip


def reason(entry: Entry, locale: Locale) -> str:
    """Return an entry's note in words, or its evidence if it has no note."""
    note = entry.note or Note(())
    if note.clash:
        return f"⚠️ {warning(note.clash, locale)}"
    if entry.reason is Reason.FORWARD and entry.via:
        like = locale.label("note", "like").format(name=locale.name(entry.via))
        return _with_tip(like, _tip(note, locale))
    text = in_words(note, entry.subject, entry.ingredient, locale)
    if entry.reason is Reason.HOUSE:
        # Translators: recipes that the bot's operator has added.
        house = locale.ngettext(
            "in {count} house recipe", "in {count} house recipes", entry.together
        )
        return "; ".join(filter(None, (house.format(count=locale.number(entry.together)), text)))
    return text or _evidence(entry, locale)


def on_pair(evidence: Evidence, locale: Locale) -> str:
    """Return why a pair works or clashes, or nothing where it is neither approved nor a clash."""
    note, (food, partner) = evidence.note, evidence.pair
    why = in_words(note, food, partner, locale)
    why = why and f"{locale.title(partner)}{locale.before_reason}{why}."
    return " ".join(filter(None, (why, warning(note.clash, locale) if note.clash else "")))


def in_words(note: Note, food: Ingredient, partner: Ingredient, locale: Locale) -> str:
    """Return the note that was written for the pair, or else one made from its points."""
    if note.is_general and (written := _written(locale.language).get((food.name, partner.name))):
        return written
    tip = _tip(note, locale)
    why = "; ".join(point_in_words(point, locale) for point in note.points)
    if note.aroma and len(note.points) == 1 and _leaves_room(note.points[0], locale):
        aroma = locale.label("scent", note.aroma)
        fuller = locale.label("note", "with").format(why=why, aroma=aroma)
        why = fuller if len(fuller + tip) <= LONGEST else why
    return _with_tip(why, tip) if why else tip


def point_in_words(point: Point, locale: Locale, quality: str = "") -> str:
    """A `quality` stands for the aroma, where the point is made of several partners."""
    things = [locale.label(*thing) for thing in point.things]
    if len(things) > 1:
        things = [locale.label("note", "and").format(first=things[0], second=things[1])]
    aroma = locale.label("scent", point.aroma or "plain")
    aroma = locale.label("quality", quality) if quality else aroma
    text = locale.label("match", point.reason).format(aroma=aroma, things="".join(things))
    return f"{text} ({locale.names(point.foods)})" if point.foods else text


def warning(clash: Clash, locale: Locale) -> str:
    return f"{locale.label('clash', clash.cause)} {locale.label('way_round', clash.way_round)}"


def with_food(food: Ingredient, locale: Locale) -> str:
    # Translators: after a reason, which of several foods it is about. The name is not inflected.
    return " " + locale._("(with {name})").format(name=locale.name(food))


def _leaves_room(point: Point, locale: Locale) -> bool:
    """Tell whether a point is of one food, and says nothing of the partner's aroma."""
    has_slot = "{" in locale.label("match", point.reason)
    return not (point.foods or has_slot or point.reason in WITHOUT_AROMA)


def _tip(note: Note, locale: Locale) -> str:
    """Return a dish that this reader would know, or else how to use the partner."""
    if note.dish and {EVERYWHERE, locale.language} & set(_known_dishes().get(note.dish, ())):
        return locale.label("note", "dish").format(dish=locale.dish_name(note.dish))
    return locale.label("use", note.use) if note.use else ""


def _with_tip(why: str, tip: str) -> str:
    return f"{why}. {capitalised(tip)}" if tip and len(why + tip) <= LONGEST else why


@cache
def _written(language: str) -> dict[tuple[str, str], str]:
    paths = (data.LANGUAGES / language).glob("notes.tsv")
    return {(food, other): note for path in paths for food, other, note in read_rows(path)[1:]}


@cache
def _known_dishes() -> dict[str, list[str]]:
    return read_lists(data.FOODS / "known_dishes.tsv")


def _evidence(entry: Entry, locale: Locale) -> str:
    """Say how the plain method or a food without a profile came by its answer."""
    if entry.reason is Reason.STAND_IN:
        return locale._("a usual stand-in")
    if entry.reason is Reason.FAMILY:
        return locale._("a close relative")
    if entry.reason is Reason.FORWARD:
        return locale._("tastes like a usual partner")
    if entry.reason is Reason.REVERSE:
        if entry.via is None:  # a restriction may keep it out of sight
            return locale._("goes with a close relative")
        if entry.kinship is Kinship.FLAVOUR:
            # Translators: the name is a food that tastes like the one asked about.
            return locale._("goes with {name}, close in flavour").format(
                name=locale.name(entry.via)
            )
        # Translators: the name is a relative of the food asked about, and is not inflected.
        return locale._("goes with {name}, a close relative").format(name=locale.name(entry.via))
    if not (count := entry.together):
        return locale._("together in a known dish")
    text = locale.ngettext("together in {count} recipe", "together in {count} recipes", count)
    return text.format(count=locale.number(count))
