"""Ending an expected fault with its message instead of a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from engine import DataError


@contextmanager
def reporting(also: type[Exception] = DataError) -> Iterator[None]:
    try:
        yield
    except (DataError, OSError, also) as error:
        click.echo(error, err=True)
        sys.exit(1)
