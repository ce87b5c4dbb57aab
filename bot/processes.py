"""Running one of the bot's own modules as a process."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]  # from here it finds this very code, installed or not


def module_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", module, *arguments]
