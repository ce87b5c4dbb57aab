"""Telegram's limits on text, markup, buttons and inline results."""

import html
import re
from urllib.parse import urlsplit

TAGS = {
    "b",
    "strong",
    "i",
    "em",
    "u",
    "ins",
    "s",
    "strike",
    "del",
    "a",
    "code",
    "pre",
    "blockquote",
}
_TAG = re.compile(r'<(/?)([a-zA-Z-]+)( href="[^"<>]*")?>|<')


class Refusal(Exception):
    def __init__(self, description, code=400, **parameters):
        prefix = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}.get(code, "")
        self.body = {"ok": False, "error_code": code, "description": prefix + description}
        if parameters:
            self.body["parameters"] = parameters
        super().__init__(description)


class Violation(Refusal):
    """A refusal that a correct bot never earns."""


def require(condition, description):
    if not condition:
        raise Violation(description)


def shown_text(text, parse_mode, limit=4096):
    """The text as a person sees it."""
    require(len(text.encode()) <= 32768, "text is too long")
    require(parse_mode in (None, "HTML"), "unsupported parse_mode")
    if parse_mode:
        opened, entities = [], 0
        for match in _TAG.finditer(text):
            closing, name = match[1], (match[2] or "").lower()
            require(name in TAGS, f'can\'t parse entities: Unsupported start tag "{name}"')
            if closing:
                require(opened and opened.pop() == name, "can't parse entities: Unmatched end tag")
            else:
                opened.append(name)
                entities += 1
        require(not opened, "can't parse entities: Can't find end tag")
        require(entities <= 100, "too many entities")
        text = html.unescape(_TAG.sub("", text))
    require(text.strip(), "message text is empty")
    require(len(text.encode("utf-16-le")) // 2 <= limit, "message is too long")
    return text


def check_keyboard(markup, in_direct_messages=False):
    if markup and "force_reply" in markup:
        require(1 <= len(markup.get("input_field_placeholder", "-")) <= 64, "PLACEHOLDER_INVALID")
        return
    rows = markup["inline_keyboard"] if markup else []
    require(all(len(row) <= 8 for row in rows) and sum(map(len, rows)) <= 100, "too many buttons")
    for row in rows:
        for button in row:
            require(button["text"].strip(), "button text is empty")
            _check_button(button)
            is_share = "switch_inline_query" in button
            require(not (is_share and in_direct_messages), "BUTTON_TYPE_INVALID")


def _is_address(url):
    try:
        parts = urlsplit(url)
        has_host = "." in (parts.hostname or "") and parts.port != 0
    except ValueError:  # a bad port
        return False
    return bool(re.fullmatch(r"(https?|tg)://\S+", url)) and (has_host or parts.scheme == "tg")


def _check_button(button):
    require(len(button) == 2, "a button takes its text and exactly one action")
    if "url" in button:
        url = button["url"]
        require(_is_address(url), f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
    elif "copy_text" in button:
        require(1 <= len(button["copy_text"]["text"]) <= 256, "BUTTON_COPY_TEXT_INVALID")
    elif "switch_inline_query" in button:
        require(len(button["switch_inline_query"]) <= 256, "BUTTON_QUERY_INVALID")
    else:
        require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")


def check_results(results, next_offset):
    require(len(results) <= 50, "too many inline query results specified")
    require(len(next_offset.encode()) <= 64, "NEXT_OFFSET_INVALID")
    require(len({result["id"] for result in results}) == len(results), "RESULT_ID_DUPLICATE")
    for result in results:
        require(1 <= len(result["id"].encode()) <= 64, "RESULT_ID_INVALID")
        require(result["type"] == "article" and result["title"], "ARTICLE_TITLE_EMPTY")
        content = result["input_message_content"]
        shown_text(content["message_text"], content.get("parse_mode"))
        require("force_reply" not in (result.get("reply_markup") or {}), "REPLY_MARKUP_INVALID")
        check_keyboard(result.get("reply_markup"))
