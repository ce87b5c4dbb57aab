"""A recipe's lines in words. The food stands first, as its name is not inflected."""

from math import ceil

from bot.views import wording
from bot.views.locale import Locale
from engine import Amount, Portion
from engine.knowledge.recipes import COUNTED_UNITS, PIECE


def line(portion: Portion, locale: Locale) -> str:
    """Write a rounded portion, such as "Lemon (juice): 2 tbsp"."""
    name = locale.title(portion.food)
    if portion.state and portion.state != (portion.amount and portion.amount.unit):
        name += f" ({_state(portion.state, locale)})"
    return name + locale.before_reason + _amount(portion.amount, locale) if portion.amount else name


def duration(minutes: int, locale: Locale) -> str:
    hours, rest = divmod(minutes, 60) if minutes >= 100 or minutes == 60 else (0, minutes)
    # Translators: a time, with your abbreviation for hours.
    in_hours = locale._("{count} h").format(count=hours) if hours else ""
    # Translators: a time, with your abbreviation for minutes.
    in_minutes = locale._("{count} min").format(count=rest) if rest else ""
    return f"{in_hours} {in_minutes}".strip()


def _state(state: str, locale: Locale) -> str:
    # Translators: it follows any food in brackets, so it cannot agree with it.
    return locale._("canned") if state == "canned" else locale.label("state", state)


def _amount(amount: Amount, locale: Locale) -> str:
    if amount.unit != PIECE and amount.unit not in COUNTED_UNITS:
        return wording.amount(amount, locale)
    number, count = (
        wording.amount(Amount(amount.value, "tsp"), locale).split()[0],
        ceil(amount.value),
    )
    if amount.unit == PIECE:
        return number
    counted = {
        "clove": locale.ngettext("{count} clove", "{count} cloves", count),
        "slice": locale.ngettext("{count} slice", "{count} slices", count),
        "sprig": locale.ngettext("{count} sprig", "{count} sprigs", count),
        "bunch": locale.ngettext("{count} bunch", "{count} bunches", count),
        "pinch": locale.ngettext("{count} pinch", "{count} pinches", count),
        # Translators: a few drops from a bottle, as of bitters.
        "dash": locale.ngettext("{count} dash", "{count} dashes", count),
    }
    return counted[amount.unit].format(count=number)
