"""The commands and their flags. Each imports what it needs, so that `pair` starts quickly."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

import data
from bot.folders import DataFolder
from bot.models import last_good_engine
from bot.requests import Action, Request, Step
from bot.terminal.lookups import Options, Terminal
from engine.errors import DataError

NO_TOKEN = 3  # the exit status on which `make run` turns to the terminal

# Pretty tracebacks print local variables, the token among them.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


class Method(StrEnum):
    DEFAULT = "default"
    PLAIN = "plain"


Words = Annotated[
    list[str], typer.Argument(metavar="QUERY", help="Text, or - for one query a line.")
]
Top = Annotated[int, typer.Option(min=1, help="How many answers.")]
Diets = Annotated[list[str] | None, typer.Option("--diet", help="Such as vegan. May be repeated.")]
Json = Annotated[bool, typer.Option("--json", help="One JSON object per query.")]
Language = Annotated[str, typer.Option(metavar="CODE", help="For replies, and for shared words.")]


@app.callback()
def main() -> None:
    """What goes with an ingredient, from recipes and flavour chemistry."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has emoji


@app.command()
def pair(
    query: Words,
    top: Top = 10,
    diets: Diets = None,
    cuisine: Annotated[str | None, typer.Option(help="Such as thai.")] = None,
    surprise: Annotated[bool, typer.Option("--surprise", help="Less obvious partners.")] = False,
    method: Annotated[
        Method, typer.Option(help="plain is PMI and Jaccard alone.")
    ] = Method.DEFAULT,
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw a chart.")] = None,
    as_json: Json = False,
    language: Language = "en",
) -> None:
    """What goes with one ingredient, or with several."""
    plain = method is Method.PLAIN
    if plain and surprise:
        raise typer.BadParameter("it has no plain form", param_hint="--surprise")
    if chart and query == ["-"]:
        raise typer.BadParameter("a chart shows one query, not -", param_hint="--chart")
    options = Options(as_json, language, top, diets or (), cuisine, plain, chart)
    _look_up(Request(Action.SURPRISE if surprise else Action.PAIR), query, options)


@app.command()
def swap(
    query: Words,
    top: Top = 10,
    diets: Diets = None,
    as_json: Json = False,
    language: Language = "en",
) -> None:
    """What can stand in for an ingredient."""
    _look_up(Request(Action.SWAP), query, Options(as_json, language, top, diets or ()))


@app.command()
def why(query: Words, as_json: Json = False, language: Language = "en") -> None:
    """The evidence for a pair: "broccoli, cheddar"."""
    _look_up(Request(Action.PAIR, step=Step.CHOOSE_WHY), query, Options(as_json, language))


@app.command()
def run() -> None:
    """Start the Telegram bot."""
    # python-telegram-bot imports httpx, which would load its own command line: 7 MB, unused.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    from bot.service import run_bot
    from bot.settings import NoTokenError, SettingsError, load_settings

    with _reporting(SettingsError):
        try:
            settings = load_settings()
        except NoTokenError as error:
            typer.echo(error, err=True)
            raise typer.Exit(NO_TOKEN) from None
        run_bot(settings)


@app.command()
def check(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """What a recipe file would add, and each line not understood."""
    from bot.rebuild import check_file

    with _reporting():
        print(*check_file(DataFolder.from_environment(), file), sep="\n")


@app.command()
def reload() -> None:
    """Build DATA_DIR's own data into the model that the terminal and the next start use."""
    from bot.rebuild import rebuild
    from bot.terminal.progress import status

    with _reporting(), status() as show:
        report = rebuild(DataFolder.from_environment(), show)
    print(*report, sep="\n")


@app.command()
def build(
    sources: Annotated[
        Path | None,
        typer.Option(file_okay=False, exists=True, help="Read these, with no download."),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="SOURCE", help="Leave one out.")
    ] = None,
    output: Annotated[Path, typer.Option(show_default="the shipped model")] = data.MODEL,
) -> None:
    """Compute the shipped model from the public datasets."""
    from platformdirs import user_cache_path

    from bot.terminal.progress import track
    from engine.build import downloads, shipped
    from engine.build.sources import SOURCES

    if unknown := set(without or ()) - set(SOURCES):
        message = f"“{unknown.pop()}” is not one of: {', '.join(SOURCES)}"
        raise typer.BadParameter(message, param_hint="--without")
    chosen = [name for name in SOURCES if name not in (without or ())]
    with _reporting():
        folder = sources or downloads.download({"ahn", *chosen}, user_cache_path("foodpair"))
        model = shipped.build(folder, chosen, track)
        model.save(output)
    for name, recipes in model.about["recipes"].items():
        understood = model.about["understood"][name]
        print(f"{name}: {recipes:,} recipes, {understood:.1%} of lines understood")
    print(f"Wrote {output}, version {model.about['version']}.")


def _look_up(request: Request, words: list[str], options: Options) -> None:
    with _reporting():
        engine = last_good_engine(DataFolder.from_environment())
    if not Terminal(engine, request, options).run(" ".join(words)):
        raise typer.Exit(1)


@contextmanager
def _reporting(also: type[Exception] = DataError) -> Iterator[None]:
    """Ends an expected fault with its message instead of a traceback."""
    try:
        yield
    except (DataError, OSError, also) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
