"""What /cook, /dish and /pantry have in common."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from bot.views import amounts
from bot.views.locale import Locale
from bot.views.screen import LONGEST_COPY, Bold, CopyButton, Link, LinkButton, Span, shortened
from bot.views.wording import dish_title
from engine import Change, Dish, Ingredient, Proposal, Purchase

WEB_SEARCH = "https://duckduckgo.com/?"
LONGEST_LABEL = 18


def proposal_line(
    proposal: Proposal, had: Sequence[Ingredient] | None, locale: Locale
) -> list[Span]:
    """Name a dish, with what it uses and lacks; or with what defines it, if nothing is `had`."""
    dish = proposal.dish
    time = amounts.duration(dish.recipe.minutes, locale) if dish.recipe else ""
    aside = ", ".join(filter(None, (locale.gloss(dish.title), time)))
    title, said = dish_title(dish, locale), "; ".join(_about(proposal, had, locale))
    name = Link(title, dish.url) if dish.url else Bold(title)
    return [name, (aside and f" ({aside})") + locale.before_reason + said]


def change(made: Change, locale: Locale) -> str:
    # Translators: "yogurt for the sour cream". The names are not inflected.
    return locale._("{stand_in} for the {replaced}").format(
        stand_in=locale.name(made.stand_in), replaced=locale.name(made.replaced)
    )


def _about(proposal: Proposal, had: Sequence[Ingredient] | None, locale: Locale) -> Iterator[str]:
    if mend := proposal.mend:
        yield "⚠️ " + locale._("suits you only with {stand_in} in place of {replaced}").format(
            stand_in=locale.name(mend.stand_in), replaced=locale.name(mend.replaced)
        )
    if had is None:
        yield locale.names(proposal.dish.defining or proposal.missing)
        return
    if len(had) > 2 and set(proposal.uses) == set(had):
        yield locale._("uses all {count}").format(count=len(had))
    elif proposal.uses:
        # Translators: foods that the cook has and a dish uses. The names are not inflected.
        yield locale._("uses {names}").format(names=locale.names(proposal.uses))
    yield from (change(made, locale) for made in proposal.changes)
    if proposal.missing:
        # Translators: foods that a dish needs and the cook lacks. The names are not inflected.
        yield locale._("add {names}").format(names=locale.names(proposal.missing))
    else:
        yield locale._("nothing is missing")


def recipe_button(dish: Dish, locale: Locale, *, is_named: bool = False) -> LinkButton:
    """Link to the dish's own page, or else to a search for it."""
    title = dish_title(dish, locale)
    label = shortened(title, LONGEST_LABEL) if is_named else ""
    if dish.url:
        return LinkButton("📖 " + (label or locale._("Recipe")), dish.url)
    return search_button(title, locale, label)


def search_button(name: str, locale: Locale, label: str = "") -> LinkButton:
    """Link to a search that the cook's browser makes. The bot fetches nothing."""
    # Translators: what to type into a web search to find a recipe for a dish.
    words = locale._("{dish} recipe").format(dish=name)
    return LinkButton(
        "🔎 " + (label or locale._("Find a recipe")), WEB_SEARCH + urlencode({"q": words})
    )


def shopping_list(lines: Sequence[str], locale: Locale) -> list[CopyButton]:
    """A list that is too long for the button is left in the message, never cut."""
    text = "\n".join(lines)
    if not 0 < len(text) <= LONGEST_COPY:
        return []
    return [CopyButton("🛒 " + locale._("Copy shopping list"), text)]


def purchase(best: Purchase, locale: Locale) -> str:
    # Translators: the one food to buy that makes most new dishes possible. It is not inflected.
    return locale.ngettext(
        "Best buy: {name}. With it you can make {count} more dish.",
        "Best buy: {name}. With it you can make {count} more dishes.",
        best.opens,
    ).format(name=locale.name(best.food), count=locale.number(best.opens))
