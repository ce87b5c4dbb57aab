"""A reply before it is sent, and the one place where text is escaped."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from msgspec import Struct

from bot.core.findings import NOTHING, Findings
from bot.core.request import Action, Request

MAX_LENGTH = 4096


class Bold(NamedTuple):
    text: str


class Code(NamedTuple):
    text: str


class Link(NamedTuple):
    text: str
    url: str


Span = str | Bold | Code | Link
Line = Span | list[Span]


class Button(NamedTuple):
    label: str
    request: Request


class LinkButton(NamedTuple):
    label: str
    url: str


class ShareButton(NamedTuple):
    """Lets the person pick a chat, and starts this inline query there."""

    label: str
    query: str


class CopyButton(NamedTuple):
    label: str
    text: str  # Telegram takes 256 characters


AnyButton = Button | LinkButton | ShareButton | CopyButton


class Prompt(NamedTuple):
    """Opens a reply, which arrives as this command's text. In a chat it replaces the buttons."""

    action: Action
    placeholder: str


class Screen(Struct, frozen=True):
    lines: Sequence[Line]
    buttons: Sequence[Sequence[AnyButton]] = ()
    prompt: Prompt | None = None
    findings: Findings = NOTHING

    def html(self, limit: int = MAX_LENGTH) -> str:
        """Lines past Telegram's limit are dropped whole, so no tag is ever cut."""
        lines = ["".join([_html(span) for span in _spans(line)]) for line in self.lines]
        may_be_too_long = 2 * sum(map(len, lines)) + len(lines) > limit
        while may_be_too_long and self._length(len(lines)) > limit:
            lines.pop()
        return "\n".join(lines)

    def plain(self) -> str:
        return "\n".join("".join(map(_plain, _spans(line))) for line in self.lines)

    def _length(self, lines: int) -> int:
        return len(Screen(self.lines[:lines]).plain().encode("utf-16-le")) // 2


def bullet(span: Span) -> Line:
    return ["• ", span]


def rows(buttons: Sequence[AnyButton], width: int) -> list[Sequence[AnyButton]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def shortened(text: str, length: int = 40) -> str:
    """A user's words on one line, without control characters."""
    text = text[: 4 * length]
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def _spans(line: Line) -> list[Span]:
    return line if isinstance(line, list) else [line]


def _html(span: Span) -> str:
    if isinstance(span, str):
        return escape(span, quote=False)
    text = escape(span.text, quote=False)
    if isinstance(span, Link):
        return f'<a href="{escape(span.url)}">{text}</a>'
    return f"<b>{text}</b>" if isinstance(span, Bold) else f"<code>{text}</code>"


def _plain(span: Span) -> str:
    if isinstance(span, str):
        return span
    return f"{span.text} <{span.url}>" if isinstance(span, Link) else span.text
