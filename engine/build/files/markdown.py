"""Recipes in Markdown and plain text."""

import re
from collections.abc import Iterator

from engine.build.recipes import Recipe


def markdown_recipes(text: str) -> Iterator[Recipe]:
    title = re.search(r"^title: *(.*)", text, re.MULTILINE)
    tags = re.search(r"^tags: *(.*)", text, re.MULTILINE)
    if section := re.search(r"^## +Ingredients(.*?)(?=^## |\Z)", text, re.MULTILINE | re.DOTALL):
        lines = re.findall(r"^ *[-*+] +(.*)", section[1], re.MULTILINE)
        yield Recipe(
            [re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", line) for line in lines],
            title=title[1].strip("\"' ") if title else "",
            labels=re.findall(r"[\w-]+", tags[1]) if tags else (),
        )
