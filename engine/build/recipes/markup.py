"""Plain text from what pages, exports and terminals leave in it."""

import html
import re
import unicodedata

MAX_ESCAPINGS = 3  # sites do write "&amp;amp;eacute;"

_ENTITY = re.compile(r"&#?\w{1,10};")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_BREAK = re.compile(r"<br ?/?>|</(?:li|p)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """With one spelling of each accent, and no entities, tags, escapes or terminal colours."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "&" in text:
        for _ in range(MAX_ESCAPINGS):
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "\\u" in text:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if "<" in text:
        text = _TAG.sub(" ", _BREAK.sub("\n", text))
    return text


def printable(text: str) -> str:
    """On one line, and without what would steer a terminal or turn the text around."""
    if text.isprintable() and "  " not in text:  # most are; of blanks, only a space prints
        return text.strip()
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
