"""Replies that need no look-up: welcome, help and settings."""

from collections.abc import Mapping
from importlib.metadata import PackageNotFoundError, version

from bot.core.request import Action, Operation, Request
from bot.views.admin import size
from bot.views.locale import Locale, capitalised
from bot.views.screen import Bold, Button, Code, Line, Link, Screen, bullet, rows
from engine.engine import Engine
from engine.query import Query

CREDITS = (
    Link("Ahn, Ahnert, Bagrow, Barabási (2011)", "https://doi.org/10.1038/srep00196"),
    Link("Yummly", "https://www.kaggle.com/c/whats-cooking"),
    Link("tastyR (CC0)", "https://github.com/owlzyseyes/tastyR"),
    Link("Wikibooks Cookbook (CC BY-SA 4.0)", "https://en.wikibooks.org/wiki/Cookbook"),
    Link("wordfreq (CC BY-SA 4.0)", "https://github.com/rspeer/wordfreq"),
)


def description(locale: Locale) -> str:
    """What an empty chat with the bot shows: 512 characters at most."""
    return locale._("Send me an ingredient, or several, and I'll tell you what goes with it.")


def short_description(locale: Locale) -> str:
    """For the bot's profile: 120 characters at most."""
    return locale._("What goes with it")


def greeting(username: str, engine: Engine, locale: Locale) -> Screen:
    """For a group that the bot has joined."""
    lines = [locale._("/help shows what else I can do.")]
    return Screen(lines, _example_buttons(Request(Action.PAIR), engine, locale))


def _example_buttons(request: Request, engine: Engine, locale: Locale) -> list[list[Button]]:
    return [
        [Button(f"{i.emoji} {locale.title(i)}", request.adding(i)) for i in engine.examples[:3]]
    ]


def prompt(request: Request, engine: Engine, locale: Locale) -> Screen:
    """For a command that came without an ingredient."""
    text = locale._("Add an ingredient after the command, or tap an example.")
    if request.query.is_full:
        return Screen([text])
    return Screen([text], _example_buttons(request, engine, locale))


def start(engine: Engine, locale: Locale) -> Screen:
    lines = [
        locale._("Send me an ingredient, or several, and I'll tell you what goes with it."),
        locale._("/help shows what else I can do."),
    ]
    return Screen(lines, _example_buttons(Request(Action.PAIR), engine, locale))


def help_page(username: str, menu: Mapping[str, str], engine: Engine, locale: Locale) -> Screen:
    def names(*english: str) -> str:
        return locale.names(engine.lexicon.by_name[name] for name in english)

    vegan, thai = locale.label("diet", "vegan"), locale.label("cuisine", "thai")
    samples = (
        f"/pair {names('chicken', 'lemon', 'garlic')}",
        f"/pair {names('tofu')}, {thai}, {vegan}",
        # Translators: an example that the bot must be able to read.
        f"/pair {names('chicken')} " + locale._("without peanuts"),
        f"/why {names('broccoli', 'cheddar')}",
        f"/swap {names('butter')}, {vegan}",
    )
    lines: list[Line] = [f"/{command} – {locale._(text)}" for command, text in menu.items()]
    lines += ["", Bold(locale._("Examples")), *map(Code, samples), ""]
    lines.append(
        locale._("In any chat, type {bot} and the first letters.").format(bot=f"@{username}")
    )
    return Screen(lines)


def about(engine: Engine, locale: Locale) -> Screen:
    return Screen([
        Bold(f"foodpair {release()}".strip()),
        size(engine, locale),
        locale._("Data version: {version}").format(version=engine.about["version"]),
        "",
        locale._("Pairings are computed from data by:"),
        *map(bullet, CREDITS),
        "",
        locale._("Names, translations and diet tags are model-labelled, and can be wrong."),
    ])  # fmt: skip


def release() -> str:
    try:
        return version("foodpair")
    except PackageNotFoundError:  # run from a checkout, as a Procfile host does
        return ""


def diets(chosen: frozenset[str], in_group: bool, engine: Engine, locale: Locale) -> Screen:
    def button(diet: str) -> Button:
        # A tick in a group may be another member's, so there the tap decides by who tapped.
        ticked = Operation.TOGGLE if in_group else Operation.REMOVE
        operation, mark = (ticked, "✓ ") if diet in chosen else (Operation.ADD, "")
        request = Request(Action.DIET, Query(diets=frozenset({diet})), operation=operation)
        return Button(mark + capitalised(locale.label("diet", diet)), request)

    named = ", ".join(locale.label("diet", diet) for diet in engine.diets.names if diet in chosen)
    if in_group:
        heading = locale._("This table's diet: {diets}")
        notes = [
            locale._("Tap to add yours, and again to remove it. Lists here suit everyone."),
            locale._("Inline lists follow only the sender's private diet."),
        ]
    else:
        heading = locale._("Your diet: {diets}")
        notes = [locale._("Tap to switch. It applies in every chat, and is named only here.")]
    # Translators: no diet is chosen.
    lines: list[Line] = [Bold(heading.format(diets=named or locale._("anything goes"))), *notes]
    lines += ["", locale._("Products vary, so do read the label.")]
    buttons = rows([button(diet) for diet in engine.diets.names], 2)
    if in_group and chosen:
        clear = Request(Action.DIET, operation=Operation.CLEAR)
        buttons.append([Button(locale._("Clear the table (admins)"), clear)])
    return Screen(lines, buttons)


def languages(engine: Engine, locale: Locale) -> Screen:
    buttons = [
        Button(
            "✓ " * (code == locale.language) + book.own_name,
            Request(Action.LANGUAGE, language=code),
        )
        for code, book in engine.reader.books.items()
    ]
    # Translators: name your own language in place of English.
    return Screen([locale._("I answer in English, and understand all of these:")], rows(buttons, 2))
