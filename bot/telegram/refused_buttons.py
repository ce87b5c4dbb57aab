"""Telegram refuses a whole message for one button. Here that costs only the button."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from telegram.error import BadRequest

from bot.telegram.api import Api, says

# An address needs a dot in its host, and any port must be a number.
_ADDRESS = re.compile(r"(?i)https?://[\w-]+(?:\.[\w-]+)+\.?(?::(\d{1,5}))?(?:[/?#]\S*)?")
LAST_PORT = 65535
# The kinds of button, the likeliest to be refused first, with the words of such a refusal.
KINDS = {
    "url": ("url",),
    "copy_text": ("copy",),
    "switch_inline_query": ("switch", "inline_query", "type_invalid"),
    "callback_data": ("data",),
}

Drawn = dict[str, Any]


def is_good_address(url: str) -> bool:
    address = _ADDRESS.fullmatch(url)
    return address is not None and 0 < int(address[1] or 1) <= LAST_PORT


async def call_sparing_buttons(api: Api, method: str, parameters: dict[str, Any]) -> Any:
    """Make the call, and repeat it without whichever buttons Telegram objects to."""
    while True:
        try:
            return await api.call(method, **parameters)
        except BadRequest as error:
            holders = parameters.get("results") or [parameters]
            if not says(error, "button", "keyboard", "reply_markup") or not _drop(holders, error):
                raise


def _drop(holders: list[dict[str, Any]], error: BadRequest) -> bool:
    """Take the suspect buttons out of these messages' keyboards. Say whether there were any."""
    holders = [each for each in holders if "inline_keyboard" in (each.get("reply_markup") or ())]
    keyboards = [to_builtins(each["reply_markup"]["inline_keyboard"]) for each in holders]
    buttons = [button for rows in keyboards for row in rows for button in row]
    suspects: list[Drawn] = next(filter(None, _suspects(buttons, error)), [])
    for holder, rows in zip(holders, keyboards, strict=True):
        kept = ([button for button in row if button not in suspects] for row in rows)
        holder["reply_markup"] = {"inline_keyboard": list(filter(None, kept))}
    return bool(suspects)


def _suspects(buttons: list[Drawn], error: BadRequest) -> Iterator[list[Drawn]]:
    """Yield the button that the refusal quotes, then those of the kind it names, then any kind."""
    yield [each for each in buttons if "url" in each and says(error, f"'{each['url'].lower()}'")]
    for kind in sorted(KINDS, key=lambda kind: not says(error, *KINDS[kind])):
        yield [each for each in buttons if kind in each]
