"""How much of a stand-in to use, and what it is good for."""

from bot.views import wording
from bot.views.locale import Locale
from bot.views.reasons import reason
from engine import StandIn


def how_to_use(entry: StandIn, locale: Locale, *, name_measure: bool) -> str:
    said = (amount(entry, locale, name_measure=name_measure), note(entry, locale))
    return "; ".join(filter(None, said)) or reason(entry, locale)


def amount(entry: StandIn, locale: Locale, *, name_measure: bool = True) -> str:
    """Empty where it is not known."""
    first, *others = entry.portions
    if not first.amount:
        state = first.state and locale.label("state", first.state)
        return ", ".join(filter(None, (state, locale._("the same amount") * entry.is_one_for_one)))
    if others or first.state:
        text = " + ".join(wording.portion(part, locale) for part in entry.portions)
    else:
        text = wording.amount(first.amount, locale)
    if not name_measure:
        return text
    # Translators: so much of the stand-in for so much of the food that it replaces.
    return locale._("{stand_in} for {replaced}").format(
        stand_in=text, replaced=wording.portion(entry.replaces, locale)
    )


def note(entry: StandIn, locale: Locale) -> str:
    purposes = ", ".join(locale.label("suits", purpose) for purpose in entry.purposes)
    return "; ".join(filter(None, (purposes, entry.tip and locale.label("tip", entry.tip))))
