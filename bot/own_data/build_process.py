"""The process in which the running bot rebuilds own data.

It writes lines of JSON: any number of ["progress", text], then ["report", lines] or
["fault", text]. It ends as soon as its input closes, which is when the bot ends, however it does.
"""

import json
import logging
import os
import sys
from pathlib import Path
from threading import Thread

from bot.own_data.folder import DataFolder
from bot.own_data.last_good import LastGood
from bot.own_data.rebuild import is_current, rebuild
from bot.runtime_tuning import collect_less
from engine.errors import DataError

NICENESS = 10  # replies come first


def main(path: str, *flags: str) -> None:
    Thread(target=_end_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    logging.getLogger("bot.own_data").setLevel(logging.ERROR)  # the bot has given its warnings
    collect_less()
    folder = DataFolder(Path(path))
    try:
        last_good = LastGood.of(folder)
        if "--if-changed" in flags and is_current(folder, last_good):
            _tell("report", [])
        else:
            _tell("report", rebuild(folder, last_good, lambda text: _tell("progress", text)))
    except (DataError, OSError) as error:
        _tell("fault", str(error))


def _end_with_the_bot() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _tell(kind: str, content: object) -> None:
    print(json.dumps([kind, content]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
