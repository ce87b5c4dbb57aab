"""The one table of commands. Parsing, menus, help and routing follow from it.

A new command is a row here, and a file of the same name in `bot/handlers/commands/`.
"""

import re
from enum import Enum, StrEnum, auto
from typing import Self

from msgspec import Struct

from engine import MAX_AT_HAND, MAX_INGREDIENTS


class Kind(Enum):
    LOOKUP = auto()  # reads its text, or the message it replies to
    SETTING = auto()  # reads its text
    PAGE = auto()  # needs neither text nor saved settings
    ORDER = auto()  # must be typed: no tap, edit or forwarded message gives it


LOOKUP, SETTING, PAGE, ORDER = Kind


class Command(Struct, frozen=True):
    kind: Kind
    description: str = ""  # without one, /help does not list it
    is_list: bool = False  # the next message may add to it, narrow it or ask for more
    prompts: bool = False  # without a food it asks for one, and takes the next message as that
    most_foods: int = MAX_INGREDIENTS
    foods_used: int = MAX_AT_HAND  # any further ones are noted as left out
    in_menu: bool = False  # the menu holds only the few that most people want
    in_group_menu: bool = True
    needs_chat: bool = False  # its button does not work on a message posted inline
    for_operators: bool = False

    @property
    def takes_text(self) -> bool:
        return self.kind in (LOOKUP, SETTING)


def N_(message: str) -> str:
    """Marks a message for the catalogues. It is translated where it is shown."""
    return message


class Action(StrEnum):
    """Each is typed as /value. The menu lists them in this order."""

    command: Command

    def __new__(cls, value: str, *row: Command) -> Self:
        """`row` is one command, starred because mypy checks `Action("pair")` against this too."""
        member = str.__new__(cls, value)
        member._value_ = value
        member.command = row[0]
        return member

    # fmt: off
    PAIR = "pair", Command(LOOKUP, N_("What goes with it"), is_list=True, in_menu=True)
    COOK = "cook", Command(LOOKUP, N_("What to cook with what I have"), is_list=True, prompts=True,
                           most_foods=MAX_AT_HAND, in_menu=True)
    DISH = "dish", Command(LOOKUP, N_("A dish by its name"), prompts=True, most_foods=MAX_AT_HAND,
                           in_menu=True)
    SIDE = "side", Command(LOOKUP, N_("What to serve with it"), is_list=True, prompts=True,
                           in_menu=True)
    SWAP = "swap", Command(LOOKUP, N_("What to use instead"), is_list=True, prompts=True,
                           in_menu=True)
    DRINK = "drink", Command(LOOKUP, N_("What to drink with it"), is_list=True, prompts=True,
                             in_menu=True)
    MENU = "menu", Command(LOOKUP, N_("Three courses, or a week's dinners"), is_list=True,
                           in_menu=True)
    WHY = "why", Command(LOOKUP, N_("Do two things go together"), prompts=True, foods_used=2)
    TASTE = "taste", Command(LOOKUP, N_("What it tastes like"), prompts=True, foods_used=1)
    BALANCE = "balance", Command(LOOKUP, N_("What a plate lacks"), is_list=True, prompts=True)
    BRIDGE = "bridge", Command(LOOKUP, N_("What links two foods"), is_list=True, prompts=True,
                               foods_used=2)
    SURPRISE = "surprise", Command(LOOKUP, N_("Less obvious partners"), is_list=True, prompts=True)
    SEASON = "season", Command(LOOKUP, N_("What is in season"), is_list=True)
    CHECK = "check", Command(LOOKUP, N_("Does it suit a diet"), prompts=True,
                             most_foods=MAX_AT_HAND)
    CONVERT = "convert", Command(LOOKUP, N_("Convert a measure"), prompts=True, foods_used=1)
    CHART = "chart", Command(LOOKUP, N_("The top partners as a chart"), is_list=True, prompts=True,
                             needs_chat=True)
    DIET = "diet", Command(SETTING, N_("Diets and allergies"), needs_chat=True, in_menu=True)
    PANTRY = "pantry", Command(SETTING, N_("What I have at home"), most_foods=MAX_AT_HAND,
                               in_menu=True, in_group_menu=False, needs_chat=True)
    CUISINE = "cuisine", Command(SETTING, N_("My home cuisine"), needs_chat=True)
    LANGUAGE = "language", Command(SETTING, N_("Choose a language"), needs_chat=True)
    FORGET = "forget", Command(ORDER, N_("Delete what is stored about me"))
    START = "start", Command(PAGE)
    HELP = "help", Command(PAGE, N_("How to ask"), in_menu=True)
    ABOUT = "about", Command(PAGE, N_("Data and credits"))
    RELOAD = "reload", Command(ORDER, for_operators=True)
    STATS = "stats", Command(ORDER, for_operators=True)
    # fmt: on


BY_NAME = {action.value: action for action in Action}
MENU = {action: action.command.description for action in Action if action.command.in_menu}

_TYPED = re.compile(r"\s*/([a-z]+)\b", re.IGNORECASE)


def split_command(text: str) -> tuple[Action | None, str]:
    """For text in which Telegram marks no command: inline, and in the terminal."""
    said = _TYPED.match(text)
    action = BY_NAME.get(said[1].lower()) if said else None
    return (action, text[said.end() :]) if said and action else (None, text)
