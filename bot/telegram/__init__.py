"""All that knows the Bot API: polling, the webhook, updates, buttons, sending and pacing."""

import sys

# python-telegram-bot imports httpx, and httpx its optional command line, with 4 MB of libraries.
# None makes that import fail, as it does where they are not installed.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
