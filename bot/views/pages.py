"""Texts that need no look-up: the welcome, help and credits."""

from bot.core.commands import MENU, Action
from bot.core.request import Request
from bot.views.admin import size
from bot.views.locale import Locale
from bot.views.screen import Bold, Button, Code, Line, Link, Screen, bullet
from engine import Engine

WORD_LISTS = Link("wordfreq (CC BY-SA 4.0)", "https://github.com/rspeer/wordfreq")
ENCODER = Link(
    "paraphrase-multilingual-MiniLM-L12-v2, Sentence Transformers (Apache-2.0)",
    "https://huggingface.co/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)


def welcome(locale: Locale) -> list[str]:
    return [
        locale._("Send me an ingredient, or several, and I'll tell you what goes with it."),
        locale._("Or just ask: what to cook, what to use instead, what to drink."),
        locale._("Any allergies or a diet? Just tell me, and every answer will follow them."),
        locale._("/help shows what else I can do."),
    ]


def description(locale: Locale) -> str:
    """What an empty chat with the bot shows: 512 characters at most."""
    return "\n".join(welcome(locale)[:3])


def short_description(locale: Locale) -> str:
    # Translators: for the bot's profile. 120 characters at most.
    return locale._("What goes with what, what to cook and what to use instead.")


def greeting(username: str, engine: Engine, locale: Locale) -> Screen:
    """For a group that the bot has joined."""
    lines = [
        locale._("Ask me with {pair} or {cook} and some ingredients.").format(
            pair=f"/pair@{username}", cook=f"/cook@{username}"
        ),
        locale._("Add your allergies and diets to this table, and lists here will suit everyone."),
    ]
    buttons = [
        Button(locale._("Diets and allergies"), Request(Action.DIET)),
        Button(locale._("How to ask"), Request(Action.HELP)),
    ]
    return Screen(lines, [buttons])


def help_lines(username: str, locale: Locale) -> list[Line]:
    samples = (
        # Translators: an example that the bot must be able to read.
        locale._("which herbs go with lamb?"),
        # Translators: an example that the bot must be able to read.
        locale._("what can I cook with eggs, rice and cabbage?"),
        # Translators: an example that the bot must be able to read.
        locale._("what can I use instead of buttermilk?"),
        # Translators: an example that the bot must be able to read.
        locale._("my soup is too salty"),
        # Translators: an example that the bot must be able to read.
        locale._("is pesto nut free?"),
    )
    others = (action for action in Action if action.command.description and action not in MENU)
    lines: list[Line] = [f"/{command} – {locale._(text)}" for command, text in MENU.items()]
    lines.append(locale._("Also: {names}.").format(names=" ".join(f"/{each}" for each in others)))
    lines += ["", Bold(locale._("Examples")), *map(Code, samples), ""]
    lines.append(
        locale._("In any chat, type {bot} and the first letters.").format(bot=f"@{username}")
    )
    return lines


def about_lines(engine: Engine, locale: Locale) -> list[Line]:
    from data.sources import read_sources  # no other reply needs a TOML parser

    credits = [
        Link(f"{source.credit} ({source.licence})", source.licence_url)
        if source.licence_url
        else source.credit
        for source in read_sources().values()
        if source.name in engine.about["recipes"]
    ]
    return [
        Bold(f"foodpair {release()}".strip()),
        size(engine, locale),
        locale._("Data version: {version}").format(version=engine.about["version"]),
        "",
        locale._("Pairings are computed from data by:"),
        *map(bullet, (*credits, WORD_LISTS, ENCODER)),
        "",
        locale._(
            "Names, diet tags, tastes, recipes, stand-ins, drinks and seasons are model-labelled, "
            "and can be wrong."
        ),
    ]


def release() -> str:
    from importlib.metadata import PackageNotFoundError, version  # slow to import

    try:
        return version("foodpair")
    except PackageNotFoundError:  # run from a checkout, as a Procfile host does
        return ""
