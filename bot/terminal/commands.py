"""The commands and their flags. Each imports what it needs, so that `pair` starts quickly."""

import sys
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click

from bot.core.commands import Action
from bot.core.request import Method
from bot.own_data.folder import DataFolder
from bot.own_data.terminal_engine import last_good_engine
from bot.terminal.faults import reporting
from bot.terminal.lookups import Options, Terminal
from bot.terminal.own_data import build, check, reload
from engine import Course, Intent, LimitError, Region
from engine.reader.intents import LEARNT

NO_TOKEN = 3  # the exit status on which `make run` turns to the terminal
STREAM = "With - as the QUERY, it reads one query a line."
FILE = click.Path(dir_okay=False, path_type=Path)

query = click.argument("words", metavar="QUERY", nargs=-1, required=True)
top = click.option("--top", type=click.IntRange(1), help="How many answers.")
diets = click.option("--diet", "diets", multiple=True, help="Such as vegan. May be repeated.")
as_json = click.option("--json", "as_json", is_flag=True, help="One JSON object per query.")
language = click.option(
    "--language", metavar="CODE", default="en", help="For replies, and for shared words."
)
cuisine = click.option("--cuisine", help="Such as thai.")
course = click.option(
    "--course", type=click.Choice(Course, case_sensitive=False), help="Of the dishes that count."
)
kind = click.option("--kind", help="Of answer, such as herb or cheese.")
chart = click.option("--chart", type=FILE, help="Also draw a chart.")


def lookup(function: Callable[..., None]) -> click.Command:
    """A command with the flags that all lookups share."""
    return app.command(epilog=STREAM)(top(diets(as_json(language(function)))))


@click.group()
def app() -> None:
    """What goes with an ingredient, what to use instead, and what to cook."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has emoji


@lookup
@query
def ask(words: tuple[str, ...], **flags: Any) -> None:
    """Whatever the text would get as a private message."""
    _look_up(None, words, Options(**flags))


@lookup
@query
@cuisine
@course
@kind
@click.option("--surprise", is_flag=True, help="Less obvious partners.")
@click.option(
    "--method",
    type=click.Choice(Method, case_sensitive=False),
    default=Method.DEFAULT,
    help="One pass alone, or plain PMI and Jaccard.",
)
@chart
def pair(words: tuple[str, ...], surprise: bool, **flags: Any) -> None:
    """What goes with one ingredient, or with several."""
    options = Options(**flags)
    if options.method is not Method.DEFAULT and surprise:
        raise click.BadParameter("it has no other method", param_hint="--surprise")
    if options.chart and words == ("-",):
        raise click.BadParameter("a chart shows one query, not -", param_hint="--chart")
    _look_up(Action.SURPRISE if surprise else Action.PAIR, words, options)


@lookup
@query
def swap(words: tuple[str, ...], **flags: Any) -> None:
    """What can stand in for an ingredient."""
    _look_up(Action.SWAP, words, Options(**flags))


@lookup
@query
def why(words: tuple[str, ...], **flags: Any) -> None:
    """The verdict on a pair, and the evidence: "broccoli, cheddar"."""
    _look_up(Action.WHY, words, Options(**flags))


@lookup
@query
@cuisine
@course
def cook(words: tuple[str, ...], **flags: Any) -> None:
    """What to cook with these foods."""
    _look_up(Action.COOK, words, Options(**flags))


@lookup
@query
def dish(words: tuple[str, ...], **flags: Any) -> None:
    """What is in a named dish, and what would go well in it."""
    _look_up(Action.DISH, words, Options(**flags))


@lookup
@query
@kind
def drink(words: tuple[str, ...], **flags: Any) -> None:
    """What to drink with a food or a dish, or what to eat with a drink."""
    _look_up(Action.DRINK, words, Options(**flags))


@lookup
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option("--month", type=click.IntRange(1, 12), show_default="this one")
@click.option("--region", type=click.Choice(Region, case_sensitive=False), show_default="north")
@kind
def season(words: tuple[str, ...], **flags: Any) -> None:
    """What is at its best."""
    _look_up(Action.SEASON, words, Options(**flags))


@lookup
@query
@chart
def taste(words: tuple[str, ...], **flags: Any) -> None:
    """What a food tastes like, and how to use it."""
    _look_up(Action.TASTE, words, Options(**flags))


@lookup
@query
@cuisine
def balance(words: tuple[str, ...], **flags: Any) -> None:
    """What a plate has and lacks, or how to mend it."""
    _look_up(Action.BALANCE, words, Options(**flags))


@lookup
@query
def bridge(words: tuple[str, ...], **flags: Any) -> None:
    """What links two foods: "lamb, coffee"."""
    _look_up(Action.BRIDGE, words, Options(**flags))


@lookup
@query
@cuisine
def side(words: tuple[str, ...], **flags: Any) -> None:
    """What to serve beside a dish."""
    _look_up(Action.SIDE, words, Options(**flags))


@lookup
@click.argument("words", metavar="[QUERY]", nargs=-1)
@cuisine
def menu(words: tuple[str, ...], **flags: Any) -> None:
    """Three courses and a drink, or several dinners."""
    _look_up(Action.MENU, words, Options(**flags))


@lookup
@query
def convert(words: tuple[str, ...], **flags: Any) -> None:
    """A measure in another unit: "2 cups flour in grams"."""
    _look_up(Action.CONVERT, words, Options(**flags))


@app.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@language
@click.option(
    "--after",
    type=click.Choice(LEARNT, case_sensitive=False),
    metavar="ACTION",
    help="Of the last answer.",
)
def read(words: tuple[str, ...], language: str, after: Intent | None) -> None:
    """Each step in the reading of a text."""
    from engine.reader.steps import reading_steps

    with reporting(LimitError):
        reader = last_good_engine(DataFolder.from_environment()).reader
        for step, found in reading_steps(reader, " ".join(words), reader.language(language), after):
            print(f"{step + ':':10}{found or '-'}")


@app.command()
def run() -> None:
    """Start the Telegram bot."""
    from bot.service import run_bot
    from bot.settings import NoTokenError, SettingsError, load_settings

    with reporting(SettingsError):
        try:
            settings = load_settings()
        except NoTokenError as error:
            click.echo(error, err=True)
            sys.exit(NO_TOKEN)
        run_bot(settings)


for command in (check, reload, build):
    app.add_command(command)


def _look_up(action: Action | None, words: tuple[str, ...], options: Options) -> None:
    with reporting():
        engine = last_good_engine(DataFolder.from_environment())
    if not Terminal(engine, action, options).run(" ".join(words)):
        sys.exit(1)
