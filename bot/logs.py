"""Logging that holds neither the token nor anything that a person wrote."""

import logging
import sys
import traceback
from types import TracebackType

ExceptionInfo = (
    tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
)


class DiscreetFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = token.partition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "asyncio":  # its further lines print tasks with their exceptions
            record.msg, record.args = record.getMessage().partition("\n")[0], ()
        return super().format(record).replace(self._secret, "[token]")

    def formatException(self, ei: ExceptionInfo) -> str:
        """Where and of what type, without the exception's own text: that may quote a message."""
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + (kind.__name__ if kind else "")


def start_logging(token: str) -> None:
    logging.raiseExceptions = False  # on a full disk, each lost line would print a traceback
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    # The library logs whole payloads when it cannot parse them. We log its errors ourselves.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
    sys.excepthook = lambda *info: logging.critical("Stopped by a fault", exc_info=info)
