"""Showing long work on standard error."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rich import progress
from rich.console import Console
from rich.text import Text

Item = TypeVar("Item")


def track(items: Sequence[Item], description: str) -> Iterable[Item]:
    return progress.track(items, f"{description:10}", console=Console(stderr=True))


@contextmanager
def status() -> Iterator[Callable[[str], None]]:
    with Console(stderr=True).status("Reading") as spinner:
        yield lambda text: spinner.update(Text(text))
