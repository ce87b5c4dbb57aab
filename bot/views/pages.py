"""Replies that need no look-up: welcome, help and settings."""

from importlib.metadata import PackageNotFoundError, version

from bot.requests import Action, Request
from bot.views.admin import size
from bot.views.screen import Bold, Button, Code, Line, Link, Screen, bullet, rows
from bot.views.voice import Voice, capitalised
from engine.engine import Engine
from engine.query import Query

CREDITS = (
    Link("Ahn, Ahnert, Bagrow, Barabási (2011)", "https://doi.org/10.1038/srep00196"),
    Link("Yummly", "https://www.kaggle.com/c/whats-cooking"),
    Link("tastyR (CC0)", "https://github.com/owlzyseyes/tastyR"),
    Link("Wikibooks Cookbook (CC BY-SA 4.0)", "https://en.wikibooks.org/wiki/Cookbook"),
    Link("wordfreq (CC BY-SA 4.0)", "https://github.com/rspeer/wordfreq"),
)


def menu(voice: Voice) -> dict[str, str]:
    """Each command with its description, for /help and for Telegram's menu."""
    return {
        "pair": voice._("What goes with it"),
        "why": voice._("Why two things go together"),
        "surprise": voice._("Less obvious partners"),
        "swap": voice._("What to use instead"),
        "chart": voice._("The top partners as a chart"),
        "diet": voice._("Diets and allergies"),
        "language": voice._("Choose a language"),
        "forget": voice._("Delete what is stored about me"),
        "help": voice._("How to ask"),
        "about": voice._("Data and credits"),
    }


def _example_buttons(request: Request, engine: Engine, voice: Voice) -> list[list[Button]]:
    return [[Button(f"{i.emoji} {voice.title(i)}", request.adding(i)) for i in engine.examples[:3]]]


def prompt(request: Request, engine: Engine, voice: Voice) -> Screen:
    """For a command that came without an ingredient."""
    text = voice._("Add an ingredient after the command, or tap an example.")
    if request.query.is_full:
        return Screen([text])
    return Screen([text], _example_buttons(request, engine, voice))


def start(engine: Engine, voice: Voice) -> Screen:
    lines = [
        voice._("Send me an ingredient, or several, and I'll tell you what goes with it."),
        voice._("/help shows what else I can do."),
    ]
    return Screen(lines, _example_buttons(Request(Action.PAIR), engine, voice))


def help_page(username: str, engine: Engine, voice: Voice) -> Screen:
    def names(*english: str) -> str:
        return voice.names(engine.lexicon.by_name[name] for name in english)

    vegan, thai = voice.label("diet", "vegan"), voice.label("cuisine", "thai")
    samples = (
        f"/pair {names('chicken', 'lemon', 'garlic')}",
        f"/pair {names('tofu')}, {thai}, {vegan}",
        # Translators: an example that the bot must be able to read.
        f"/pair {names('chicken')} " + voice._("without peanuts"),
        f"/why {names('broccoli', 'cheddar')}",
        f"/swap {names('butter')}, {vegan}",
    )
    lines: list[Line] = [f"/{command} – {text}" for command, text in menu(voice).items()]
    lines += ["", Bold(voice._("Examples")), *map(Code, samples), ""]
    lines.append(
        voice._("In any chat, type {bot} and the first letters.").format(bot=f"@{username}")
    )
    return Screen(lines)


def about(engine: Engine, voice: Voice) -> Screen:
    return Screen([
        Bold(f"foodpair {release()}".strip()),
        size(engine, voice),
        voice._("Data version: {version}").format(version=engine.about["version"]),
        "",
        voice._("Pairings are computed from data by:"),
        *map(bullet, CREDITS),
        "",
        voice._("Names, translations and diet tags are model-labelled, and can be wrong."),
    ])  # fmt: skip


def release() -> str:
    try:
        return version("foodpair")
    except PackageNotFoundError:  # run from a checkout, as a Procfile host does
        return ""


def diets(chosen: frozenset[str], in_group: bool, engine: Engine, voice: Voice) -> Screen:
    def button(diet: str) -> Button:
        # A tick in a group may be another member's, so there the tap decides by who tapped.
        ticked = Action.DIET_TOGGLE if in_group else Action.DIET_OFF
        action, mark = (ticked, "✓ ") if diet in chosen else (Action.DIET, "")
        label = mark + capitalised(voice.label("diet", diet))
        return Button(label, Request(action, Query(diets=frozenset({diet}))))

    named = ", ".join(voice.label("diet", diet) for diet in engine.diets.names if diet in chosen)
    if in_group:
        heading = voice._("This table's diet: {diets}")
        notes = [
            voice._("Tap to add yours, and again to remove it. Lists here suit everyone."),
            voice._("Inline lists follow only the sender's private diet."),
        ]
    else:
        heading = voice._("Your diet: {diets}")
        notes = [voice._("Tap to switch. It applies in every chat, and is named only here.")]
    # Translators: no diet is chosen.
    lines: list[Line] = [Bold(heading.format(diets=named or voice._("anything goes"))), *notes]
    lines += ["", voice._("Products vary, so do read the label.")]
    return Screen(lines, rows([button(diet) for diet in engine.diets.names], 2))


def languages(engine: Engine, voice: Voice) -> Screen:
    buttons = [
        Button(
            "✓ " * (code == voice.language) + book.own_name, Request(Action.LANGUAGE, language=code)
        )
        for code, book in engine.reader.books.items()
    ]
    # Translators: name your own language in place of English.
    return Screen([voice._("I answer in English, and understand all of these:")], rows(buttons, 2))
