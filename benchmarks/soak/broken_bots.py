"""The bot with one fault put in, to show that the soak finds it: `python -m ... FAULT`."""

import re
import sys
from typing import Any

from bot.service import run_bot
from bot.settings import load_settings
from bot.telegram.api import Api

FAULTS = {  # each with the check that it must fail
    "gives no list": "lists missing",
    "sends everything twice": "repeated without cause",
    "ignores taps": "unanswered",
}


def break_api(fault: str) -> None:
    post = Api.post

    async def broken(api: Api, method: str, parameters: dict[str, Any]) -> Any:
        if fault == "gives no list" and "text" in parameters:
            parameters = parameters | {"text": re.sub(r"\n\d+\. .*", "", parameters["text"])}
        elif fault == "sends everything twice" and method == "sendMessage":
            await post(api, method, parameters)
        elif (
            fault == "ignores taps" and method == "editMessageText" and "reply_markup" in parameters
        ):
            return True  # it still stops the button's spinner
        return await post(api, method, parameters)

    Api.post = broken


if __name__ == "__main__":
    break_api(sys.argv[1])
    run_bot(load_settings())
