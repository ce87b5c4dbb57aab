"""The words for what speaks against a dish or a label, the same on every screen."""

from collections.abc import Iterable

from bot.views import wording
from bot.views.locale import Locale, capitalised
from bot.views.screen import shortened
from engine.contents import Item, Presence
from engine.query import Query
from engine.standing import Objection, Share


def objection_line(objection: Objection, dish_title: str, locale: Locale) -> str:
    """`dish_title` is that of the dish whose recipes were counted, if any."""
    item, said = objection.item, wording.restrictions(objection.broken, locale)
    name = dish_title or item_name(item, locale)
    if objection.is_certain:
        text = locale._("Not suitable: {name} ({restrictions}).")
    elif item.presence is Presence.TRACE:
        text = locale._("The label warns of traces: {name} ({restrictions}).")
    elif objection.share:
        return "⚠️ " + share_line(objection.share, name, locale)
    elif item.presence is Presence.CERTAIN and not item.style:
        which = locale._("Some kinds of it are not suitable, so it depends on which.")
        return f"⚠️ {capitalised(name)} ({said}). {which}"
    else:
        text = locale._("May not be suitable: {name} ({restrictions}).")
    return "⚠️ " + text.format(name=name, restrictions=said)


def share_line(share: Share, name: str, locale: Locale) -> str:
    # Translators: such as "Paella may contain crustaceans: 63% of 368 such recipes do." Neither
    # name is inflected.
    text = locale._("{name} may contain {what}: {percent} of {count} such recipes do.")
    return capitalised(text.format(name=name, **_figures(share, locale)))


def elsewhere_line(share: Share, locale: Locale) -> str:
    # Translators: above a recipe. What it does not list is an allergen or a food, not inflected.
    text = locale._("Not in this recipe, but in {percent} of {count} others like it: {what}.")
    return "⚠️ " + text.format(**_figures(share, locale))


def adapted_line(changes: Iterable[tuple[str, str]], broken: Query, locale: Locale) -> str:
    # Translators: above a recipe. The change is such as "butter → olive oil, milk → soy milk".
    text = locale._("The usual recipe is not suitable ({restrictions}), so I changed it: {change}.")
    change = ", ".join(map(" → ".join, changes))
    return "⚠️ " + text.format(restrictions=wording.restrictions(broken, locale), change=change)


def _figures(share: Share, locale: Locale) -> dict[str, str]:
    what = locale.label("tag", share.of) if isinstance(share.of, str) else locale.name(share.of)
    return {"what": what, "percent": f"{share.share:.0%}", "count": locale.number(share.recipes)}


def item_name(item: Item, locale: Locale) -> str:
    """Name an item, with the words that were typed for it where they differ."""
    if item.style:
        style = locale.label("way", item.style)
        style = locale.label("dish", item.style) if style == item.style else style
        return f"{style} ({locale.name(item.food)})" if item.food else style
    name = locale.name(item.food) if item.food else locale.label("tag", item.tag or "")
    return with_words(name, item.words, locale)


def with_words(name: str, words: str, locale: Locale) -> str:
    if not words or words.casefold().removesuffix("s") == name.casefold().removesuffix("s"):
        return name
    return f"{locale._('“{text}”').format(text=shortened(words))} → {name}"
