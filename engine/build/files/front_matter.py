"""The YAML at the top of a Markdown or Cooklang file."""

import re
from typing import Any

import yaml

from engine.build.files.values import MAX_NESTING
from engine.errors import DataError

_FRONT = re.compile(r"\s*---[ \t]*\n(.{0,50000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def split_front_matter(text: str, name: str) -> tuple[dict[str, Any], str]:
    """Return the metadata and the rest. What is no plain YAML mapping stays part of the rest."""
    if front := _FRONT.match(text):
        try:
            # With this loader every value stays text.
            metadata = _is_simple(front[1]) and yaml.load(front[1], yaml.BaseLoader)
        except yaml.YAMLError:
            return {}, text
        except (ValueError, OverflowError):
            raise DataError(
                f"{name}: its front matter has a bad escape after a backslash."
            ) from None
        if isinstance(metadata, dict):
            return metadata, text[front.end() :]
    return {}, text


def _is_simple(text: str) -> bool:
    """Not deeply nested, and without aliases, by which a few lines can stand for billions."""
    depth = 0
    for event in yaml.parse(text):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_NESTING or isinstance(event, yaml.AliasEvent):
            return False
    return True
