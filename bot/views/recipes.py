"""The body of a dish's page: its amounts and steps, or what goes into it."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from bot.views import amounts
from bot.views.locale import Locale
from bot.views.screen import Line, shortened
from engine import Dish, Ingredient
from engine.knowledge.own_pages import Page
from engine.ranking.cooking.servings import Item

LONGEST_LINE, LONGEST_STEP = 150, 700  # characters, of an own recipe's
OVEN_FROM = 110  # °C; an oven's dial is coarser than a thermometer
_CELSIUS = re.compile(r"(?:(\d+) ?[–-] ?)?(\d+)\s?°\s?[CС]")


def amount_lines(items: Sequence[Item], locale: Locale) -> Iterator[Line]:
    """List the rounded items, with those that are added to taste together at the end."""
    to_taste = []
    for item in items:
        text = amounts.line(item.portion, locale)
        if item.replaces:
            # Translators: a recipe's line, with the food that it replaces, which is not inflected.
            with_note = locale._("{line} (in place of: {name})")
            yield "• " + with_note.format(line=text, name=locale.name(item.replaces))
        elif item.is_ruled_out:
            # Translators: a recipe's line that breaks a restriction.
            yield "⚠️ " + locale._("{line} (not suitable, and I know no stand-in)").format(line=text)
        elif item.portion.amount:
            yield "• " + text
        else:
            to_taste.append(item.portion.food)
    if to_taste:
        # Translators: a recipe's salt, pepper, ice or garnish.
        yield "• " + locale._("As needed: {names}").format(names=locale.names(to_taste))


def changes_to_steps(items: Sequence[Item], locale: Locale) -> Iterator[Line]:
    """The steps name the usual foods, and a cook may read only those."""
    changes = [
        f"{locale.name(item.replaces)} → {locale.name(item.portion.food)}"
        for item in items
        if item.replaces
    ]
    if changes:
        # Translators: a list such as "peanut → cashew" follows.
        yield "↪️ " + locale._("In the steps, change: {names}.").format(names=", ".join(changes))
    if any(_is_meat(item.replaces) and not _is_meat(item.portion.food) for item in items):
        yield locale._("The times are for meat. Cook its stand-in only until it is done.")


def _is_meat(food: Ingredient | None) -> bool:
    return bool(food and food.role == "protein" and "meat" in (food.contains or ()))


def step_lines(steps: Sequence[str], *, in_fahrenheit: bool) -> Iterator[Line]:
    for number, step in enumerate(steps, 1):
        yield f"{number}. {_CELSIUS.sub(_with_fahrenheit, step) if in_fahrenheit else step}"


def own_lines(page: Page) -> Iterator[Line]:
    """Show an own recipe in its author's words."""
    yield from ("• " + shortened(unescape(line), LONGEST_LINE) for line in page.lines)
    if page.steps:
        yield ""
        yield from step_lines([shortened(s, LONGEST_STEP) for s in page.steps], in_fahrenheit=False)


def outline(dish: Dish, locale: Locale) -> Iterator[Line]:
    """Say what goes into a dish that has no recipe here."""
    if dish.defining:
        yield locale._("What defines it: {names}.").format(names=locale.names(dish.defining))
    if usual := [food for food in dish.ingredients if food not in dish.defining]:
        text = (
            locale._("What usually goes in: {names}.") if dish.title else locale._("Also: {names}.")
        )
        yield text.format(names=locale.names(usual))


def share(part: float, recipes: int, locale: Locale) -> str:
    # Translators: how many real recipes of a dish hold a food.
    text = locale.ngettext(
        "in {percent} of {count} recipe", "in {percent} of {count} recipes", recipes
    )
    return text.format(percent=f"{part:.0%}", count=locale.number(recipes))


def _with_fahrenheit(found: re.Match[str]) -> str:
    degrees = [int(number) for number in found.groups() if number]
    steps = [25 if celsius >= OVEN_FROM else 5 for celsius in degrees]
    rounded = (round((c * 1.8 + 32) / step) * step for c, step in zip(degrees, steps, strict=True))
    return f"{found[0]} / {'–'.join(map(str, rounded))} °F"
