"""How much of a stand-in to use, and what it is good for."""

from bot.views import wording
from bot.views.locale import Locale
from bot.views.reasons import reason
from engine import Portion, StandIn


def how_to_use(entry: StandIn, locale: Locale, *, name_measure: bool) -> str:
    """It follows the names of the parts, so their amounts need only be in the same order."""
    how_much = " + ".join(_bare(part, entry, locale) for part in entry.portions).strip(" +")
    if name_measure:
        how_much = _for_measure(how_much, entry, locale)
    return "; ".join(filter(None, (how_much, note(entry, locale)))) or reason(entry, locale)


def amount(entry: StandIn, locale: Locale) -> str:
    """In full. Empty where it is not known."""
    if not entry.portions[0].amount:
        return _bare(entry.portions[0], entry, locale)
    parts = " + ".join(wording.portion(part, locale) for part in entry.portions)
    return _for_measure(parts, entry, locale)


def note(entry: StandIn, locale: Locale) -> str:
    purposes = ", ".join(locale.label("suits", purpose) for purpose in entry.purposes)
    return "; ".join(filter(None, (purposes, entry.tip and locale.label("tip", entry.tip))))


def _bare(part: Portion, entry: StandIn, locale: Locale) -> str:
    text = locale._("the same amount") if entry.is_one_for_one else ""
    if part.amount:
        text = wording.amount(part.amount, locale)
    return f"{text} ({locale.label('state', part.state)})".lstrip() if part.state else text


def _for_measure(text: str, entry: StandIn, locale: Locale) -> str:
    if not entry.portions[0].amount:
        return text
    # Translators: so much of the stand-in for so much of the food that it replaces.
    return locale._("{stand_in} for {replaced}").format(
        stand_in=text, replaced=wording.portion(entry.replaces, locale)
    )
