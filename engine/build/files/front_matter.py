"""The YAML at the top of a Markdown or Cooklang file."""

import re
from contextlib import suppress
from typing import Any

import yaml

from engine.build.files.values import MAX_NESTING

_FRONT = re.compile(r"\s*---[ \t]*\n(.{0,50000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The metadata and the rest. What is no plain YAML mapping stays part of the rest."""
    if front := _FRONT.match(text):
        with suppress(yaml.YAMLError):
            if _is_simple(front[1]):
                metadata = yaml.load(front[1], yaml.BaseLoader)  # every value stays text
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
