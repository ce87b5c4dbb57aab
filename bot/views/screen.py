"""A reply before it is sent, and the one place where text is escaped."""

from collections.abc import Sequence
from html import escape

from msgspec import Struct

from bot.core.commands import Action
from bot.core.findings import NOTHING, Findings
from bot.core.request import Request

MAX_LENGTH = 4096
LONGEST_COPY = 256  # characters, like the one before


class Bold(Struct, frozen=True):
    text: str


class Code(Struct, frozen=True):
    text: str


class Link(Struct, frozen=True):
    text: str
    url: str


class Numbered(Struct, frozen=True):
    """A line of a numbered list."""

    rank: int
    name: str
    rest: str = ""


Span = str | Bold | Code | Link
Line = Span | Numbered | list[Span]


class Button(Struct, frozen=True):
    label: str
    request: Request


class LinkButton(Struct, frozen=True):
    label: str
    url: str


class ShareButton(Struct, frozen=True):
    """Lets the person pick a chat, and starts this inline query there."""

    label: str
    query: str


class CopyButton(Struct, frozen=True):
    label: str
    text: str


AnyButton = Button | LinkButton | ShareButton | CopyButton


class Prompt(Struct, frozen=True):
    """Opens a reply, which arrives as this command's text. In a chat it replaces the buttons."""

    action: Action
    placeholder: str


class Screen(Struct, frozen=True):
    lines: Sequence[Line]
    buttons: Sequence[Sequence[AnyButton]] = ()
    prompt: Prompt | None = None
    findings: Findings = NOTHING
    footer: Sequence[str] = ()  # last lines, which are kept even if others must be dropped

    def html(self, limit: int = MAX_LENGTH) -> str:
        """Lines past Telegram's limit are dropped whole, so no tag is ever cut."""
        lines = list(map(_html, self._with_footer(self.lines)))
        if 2 * sum(map(len, lines)) + len(lines) <= limit:
            return "\n".join(lines)
        kept = list(self.lines)
        while kept and _length(self._with_footer(kept)) > limit:
            kept.pop()
        return "\n".join(map(_html, self._with_footer(kept)))

    def plain(self) -> str:
        return "\n".join(map(_plain, self._with_footer(self.lines)))

    def _with_footer(self, lines: Sequence[Line]) -> Sequence[Line]:
        return [*lines, "", *self.footer] if self.footer else lines


def _length(lines: Sequence[Line]) -> int:
    return len("\n".join(map(_plain, lines)).encode("utf-16-le")) // 2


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


def _html(line: Line) -> str:
    if isinstance(line, Numbered):
        return f"{line.rank}. <b>{escape(line.name, False)}</b>{escape(line.rest, False)}"
    if isinstance(line, str):
        return escape(line, quote=False)
    if isinstance(line, list):
        return "".join(map(_html, line))
    text = escape(line.text, quote=False)
    if isinstance(line, Link):
        return f'<a href="{escape(line.url)}">{text}</a>'
    return f"<b>{text}</b>" if isinstance(line, Bold) else f"<code>{text}</code>"


def _plain(line: Line) -> str:
    if isinstance(line, Numbered):
        return f"{line.rank}. {line.name}{line.rest}"
    if isinstance(line, str):
        return line
    if isinstance(line, list):
        return "".join(map(_plain, line))
    return f"{line.text} <{line.url}>" if isinstance(line, Link) else line.text
