"""A page's text, as a browser would break it into lines."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from engine.build.files.outline import NO_HEADING, Block, Kind

BREAKING = frozenset({
    "p", "div", "li", "br", "tr", "ul", "ol", "dl", "dt", "section", "article", "header", "table",
    "h1", "h2", "h3", "h4", "h5", "h6",
})  # fmt: skip
CELLS = ("td", "th", "dd", "span", "label")  # often set apart by style alone


def blocks_in(root: LexborNode | None) -> Iterator[Block]:
    words: list[str] = []
    style = Block(Kind.PARAGRAPH, "")
    # A node with the style of its line, or None where an element ends.
    waiting: list[tuple[LexborNode | None, Block]] = [(None, style), (root, style)]
    while waiting:
        node, around = waiting.pop()
        if node is None or node.tag in BREAKING:
            if text := " ".join("".join(words).split()):
                yield style._replace(text=text)
            words = []
        if node is None:
            continue
        if node.is_text_node:
            words.append(node.text_content or "")
            style = around
            continue
        if node.tag in CELLS:
            words.append(" ")
        if node.tag in BREAKING:
            waiting.append((None, around))
        inside = _style(node, around)
        waiting += [(child, inside) for child in reversed([*node.iter(include_text=True)])]


def _style(node: LexborNode, around: Block) -> Block:
    if re.fullmatch(r"h[1-6]", tag := node.tag or ""):
        return Block(Kind.HEADING, "", int(tag[1]))
    if tag in ("ul", "ol", "tr"):
        return Block(Kind.NUMBERED if tag == "ol" else Kind.BULLET, "", NO_HEADING)
    return around
