"""`check`, `reload` and `build`. Each imports what it needs, so that `pair` starts quickly."""

import json
from importlib.util import find_spec
from pathlib import Path

import click

import data
from bot.own_data.folder import DataFolder
from bot.terminal.faults import reporting
from bot.terminal.lookups import not_one_of
from engine import DataError

BUILD_EXTRA = ("jmespath", "pooch", "rdata", "simplemma", "wordfreq")
CLONE_MARK = data.FOLDER.parent / "pyproject.toml"  # an installed package has none


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="One JSON object, with every recipe.")
def check(path: Path, as_json: bool) -> None:
    """What a recipe file, archive or folder would add, and each line not understood."""
    from bot.own_data.check import Check

    with reporting():
        checked = Check(DataFolder.from_environment(), path)
        print(json.dumps(checked.as_json()) if as_json else "\n".join(checked.report()))


@click.command()
def reload() -> None:
    """Build the own data in DATA_DIR, as /reload does."""
    from bot.own_data.last_good import LastGood
    from bot.own_data.rebuild import rebuild
    from bot.runtime_tuning import collect_less
    from bot.terminal.progress import status

    collect_less()
    folder = DataFolder.from_environment()
    with reporting(), status() as show:
        report = rebuild(folder, LastGood.of(folder), show)
    print(*report, sep="\n")


@click.command()
@click.option(
    "--sources",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read these, with no download.",
)
@click.option("--without", metavar="SOURCE", multiple=True, help="Leave one out.")
@click.option("--open-only", is_flag=True, help="Leave out the sources that state no licence.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="By default, the shipped model, if this is a clone.",
)
def build(
    sources: Path | None, without: tuple[str, ...], open_only: bool, output: Path | None
) -> None:
    """Compute the shipped model from the public datasets."""
    from platformdirs import user_cache_path

    from bot.terminal.progress import track
    from data.sources import read_sources

    known = read_sources()
    if unknown := set(without) - set(known):
        raise not_one_of("--without", unknown.pop(), list(known))
    chosen = [n for n in known if n not in without and (known[n].licence or not open_only)]
    with reporting():
        _check_can_build(output)
        from engine.build import downloads, shipped, word_usage

        needed = [known[name] for name in {"ahn", *chosen}]
        folder = sources or downloads.download(needed, user_cache_path("foodpair"))
        if output is None:  # the word lists go with the shipped model
            word_usage.save_word_usage()
        model = shipped.build(folder, chosen, track)
        model.save(output := output or data.MODEL)
    for name, recipes in model.about["recipes"].items():
        understood = model.about["understood"][name]
        print(f"{name}: {recipes:,} recipes, {understood:.1%} of lines understood")
    print(f"Wrote {output}, version {model.about['version']}.")


def _check_can_build(output: Path | None) -> None:
    if missing := [name for name in BUILD_EXTRA if find_spec(name) is None]:
        raise DataError(
            f"Building needs {', '.join(missing)}. Install the extra: pip install 'foodpair[build]'"
        )
    if output is None and not CLONE_MARK.exists():
        raise DataError(
            "This would overwrite the installed package's model. Name a file with --output; "
            f"to overwrite it all the same, name {data.MODEL}"
        )
