"""Recipes in Markdown and plain text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from engine.build.files.file import File
from engine.build.files.front_matter import split_front_matter
from engine.build.files.objects import described, recipes_in
from engine.build.files.outline import NO_HEADING, Block, Kind, outline_recipes
from engine.build.recipes.recipe import Recipe

# In a recipe, an indented line is no code.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "html_block"])
_FENCED = re.compile(r"\A\s*```(?:markdown|md|text)?\n(.*)\n```\s*\Z", re.DOTALL)
_BULLET = re.compile(r"^([ \t]*)[•◦▪●‣·▢☐□–—][ \t]*", re.MULTILINE)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_LISTS = {"bullet_list_open": Kind.BULLET, "ordered_list_open": Kind.NUMBERED}


def markdown_recipes(file: File) -> Iterator[Recipe]:
    text = file.text().replace("\N{NO-BREAK SPACE}", " ").replace("\0", "")
    metadata, body = split_front_matter(_FENCED.sub(r"\1", text), file.name)
    blocks = list(_blocks(_PARSER.parse(_BULLET.sub(r"\1- ", body))))
    recipes = list(outline_recipes(blocks, file.stem))
    if len(recipes) == 1:
        return iter([described(metadata, recipes[0])])
    return iter(recipes) if recipes else recipes_in(metadata, file.name)


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    lists: list[Kind] = []
    row: list[str] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type in _LISTS:
            lists.append(_LISTS[token.type])
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.type == "tr_close" and row:
            yield Block(Kind.BULLET, " ".join(row))
            row = []
        elif token.type == "fence":
            yield from _as_blocks(token.content, Kind.PARAGRAPH)
        elif token.type == "inline" and before and before.type != "th_open":
            text, link = _text(token)
            if before.type == "td_open":
                row.append(text)
            elif before.type == "heading_open":
                yield from _as_blocks(text, Kind.HEADING, int(before.tag[1]))
            else:
                yield from _as_blocks(text, lists[-1] if lists else Kind.PARAGRAPH, link=link)


def _as_blocks(text: str, kind: Kind, level: int = NO_HEADING, link: str = "") -> Iterator[Block]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if kind is Kind.HEADING and len(lines) > 1:  # a paragraph with a rule right under it
        kind, level = Kind.PARAGRAPH, NO_HEADING
    for line in lines:
        yield Block(kind, line, level, link)
        kind = Kind.CONTINUATION


def _text(inline: Token) -> tuple[str, str]:
    """Without markup; and its first link."""
    parts, links = [], []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            parts.append("\n")
        elif token.type == "link_open":
            links.append(str(token.attrs["href"]))
    return _WIKI_LINK.sub(r"\1", _CHECKBOX.sub("", "".join(parts))), next(iter(links), "")
