"""What /cook, /dish and /pantry have in common."""

from collections.abc import Sequence
from urllib.parse import urlencode

from bot.views.locale import Locale
from bot.views.screen import LONGEST_COPY, CopyButton, LinkButton, shortened
from bot.views.wording import dish_title
from engine import Dish, Purchase

WEB_SEARCH = "https://duckduckgo.com/?"
LONGEST_LABEL = 18


def recipe_button(dish: Dish, locale: Locale, *, is_named: bool = False) -> LinkButton:
    """Its own page, or a search that the cook's browser makes: the bot fetches nothing."""
    title = dish_title(dish, locale)
    if dish.url:
        mark, label, url = "📖", locale._("Recipe"), dish.url
    else:
        # Translators: what to type into a web search to find a recipe for a dish.
        words = locale._("{dish} recipe").format(dish=title)
        mark, label, url = "🔎", locale._("Find a recipe"), WEB_SEARCH + urlencode({"q": words})
    return LinkButton(f"{mark} {shortened(title, LONGEST_LABEL) if is_named else label}", url)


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
