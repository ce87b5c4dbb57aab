"""A recipe as a file gives it."""

from collections.abc import Sequence

from msgspec import Struct

from engine.knowledge.catalogue import ENGLISH


class Recipe(Struct, frozen=True):
    lines: Sequence[str]
    cuisines: Sequence[str] = ()  # as the file labels them
    language: str = ENGLISH  # blank if the file does not say
    title: str = ""  # on one line, with single spaces
    url: str = ""  # http or https
    labels: Sequence[str] = ()  # its course, categories and tags
    site: str = ""  # within a source that gathers several
    steps: Sequence[str] = ()
