"""The one table of commands. Parsing, menus, help and routing follow from it.

A new command is a member of `Action`, a row here, and a file beside this one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.request import Action, Request
from bot.core.saved import Change, Saved
from bot.handlers import admin, lookups, pages, preferences
from bot.handlers.context import Context, Reply
from bot.views.locale import N_


class Kind(Enum):
    LOOKUP = auto()  # reads its text, or the message it replies to; the next text may continue it
    SETTING = auto()  # reads its text
    PAGE = auto()  # needs neither text nor saved settings
    ORDER = auto()  # must be typed: no tap, edit or forwarded message gives it


@dataclass(frozen=True)
class Command:
    action: Action
    kind: Kind
    reply: Callable[[Context], Reply]
    description: str = ""  # for /help and the menu; without one, it is not listed
    # It is applied once, in the order sent, before `reply` is called.
    change: Callable[[Request, Saved], Change | None] | None = None
    in_group_menu: bool = True
    needs_chat: bool = False  # its button does not work on a message posted inline
    for_operators: bool = False

    @property
    def takes_text(self) -> bool:
        return self.kind in (Kind.LOOKUP, Kind.SETTING)

    @property
    def needs_settings(self) -> bool:
        return self.takes_text or self.change is not None


_ROWS = (
    Command(Action.PAIR, Kind.LOOKUP, lookups.reply, N_("What goes with it")),
    Command(Action.WHY, Kind.LOOKUP, lookups.reply, N_("Why two things go together")),
    Command(Action.SURPRISE, Kind.LOOKUP, lookups.reply, N_("Less obvious partners")),
    Command(Action.SWAP, Kind.LOOKUP, lookups.reply, N_("What to use instead")),
    Command(Action.CHART, Kind.LOOKUP, lookups.reply, N_("The top partners as a chart"),
            needs_chat=True),
    Command(Action.DIET, Kind.SETTING, preferences.diet, N_("Diets and allergies"),
            preferences.change_diet, needs_chat=True),
    Command(Action.LANGUAGE, Kind.SETTING, preferences.language, N_("Choose a language"),
            preferences.change_language, in_group_menu=False, needs_chat=True),
    Command(Action.FORGET, Kind.ORDER, preferences.forgotten, N_("Delete what is stored about me"),
            preferences.change_to_nothing, in_group_menu=False),
    Command(Action.START, Kind.PAGE, pages.start),
    Command(Action.HELP, Kind.PAGE, pages.help_page, N_("How to ask")),
    Command(Action.ABOUT, Kind.PAGE, pages.about, N_("Data and credits"), in_group_menu=False),
    Command(Action.RELOAD, Kind.ORDER, admin.reload, for_operators=True),
    Command(Action.STATS, Kind.ORDER, admin.stats, for_operators=True),
)  # fmt: skip

COMMANDS: dict[str, Command] = {command.action: command for command in _ROWS}
MENU = {name: command.description for name, command in COMMANDS.items() if command.description}
