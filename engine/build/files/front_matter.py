"""The YAML at the top of a Markdown or Cooklang file."""

import re
from typing import Any

import yaml

_FRONT = re.compile(r"\s*---[ \t]*\n(.{0,50000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The metadata and the rest. What is no plain YAML mapping stays part of the rest."""
    if front := _FRONT.match(text):
        try:
            # Aliases can make a few lines stand for billions.
            if not any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(front[1])):
                metadata = yaml.load(front[1], yaml.BaseLoader)  # every value stays text
                if isinstance(metadata, dict):
                    return metadata, text[front.end() :]
        except (yaml.YAMLError, RecursionError):
            pass
    return {}, text
