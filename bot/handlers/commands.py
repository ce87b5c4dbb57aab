"""The one table of commands. Parsing, menus, help and routing follow from it.

A new command is a member of `Action`, a row here, and a file beside this one.
"""

import re
from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from bot.core.request import NO_DOUBT, Action, Place, Request
from bot.core.saved import Change, Saved
from bot.handlers import (
    admin,
    check,
    cook,
    diet,
    dish,
    drink,
    pages,
    pairing,
    pantry,
    preferences,
    questions,
    season,
    swap,
    why,
)  # fmt: skip
from bot.handlers.context import Context, Reply
from bot.views.locale import N_


class Kind(Enum):
    LOOKUP = auto()  # reads its text, or the message it replies to
    SETTING = auto()  # reads its text
    PAGE = auto()  # needs neither text nor saved settings
    ORDER = auto()  # must be typed: no tap, edit or forwarded message gives it


class Command(Struct, frozen=True):
    action: Action
    kind: Kind
    reply: Callable[[Context], Reply]
    description: str = ""  # for /help and the menu; without one, it is not listed
    # It is applied once, in the order sent, before `reply` is called.
    change: Callable[[Request, Saved, Place], Change | None] | None = None
    in_group_menu: bool = True
    needs_chat: bool = False  # its button does not work on a message posted inline
    for_operators: bool = False

    @property
    def takes_text(self) -> bool:
        return self.kind in (Kind.LOOKUP, Kind.SETTING)

    @property
    def needs_settings(self) -> bool:
        return self.takes_text or self.change is not None

    def answer(self, context: Context) -> Reply:
        return questions.objection(context) or self.reply(context)

    def planned(self, request: Request, saved: Saved, place: Place) -> Change | None:
        """A request in doubt changes nothing until it is settled."""
        if self.change is None or request.doubt != NO_DOUBT:
            return None
        return self.change(request, saved, place)


_ROWS = (
    Command(Action.PAIR, Kind.LOOKUP, pairing.reply, N_("What goes with it")),
    Command(Action.COOK, Kind.LOOKUP, cook.reply, N_("What to cook with what I have")),
    Command(Action.SWAP, Kind.LOOKUP, swap.reply, N_("What to use instead")),
    Command(Action.WHY, Kind.LOOKUP, why.reply, N_("Do two things go together")),
    Command(Action.SURPRISE, Kind.LOOKUP, pairing.reply, N_("Less obvious partners")),
    Command(Action.DRINK, Kind.LOOKUP, drink.reply, N_("What to drink with it")),
    Command(Action.DISH, Kind.LOOKUP, dish.reply, N_("A dish by its name")),
    Command(Action.SEASON, Kind.LOOKUP, season.reply, N_("What is in season"), season.change),
    Command(Action.CHECK, Kind.LOOKUP, check.reply, N_("Does it suit a diet"), in_group_menu=False),
    Command(Action.CHART, Kind.LOOKUP, pairing.chart, N_("The top partners as a chart"),
            needs_chat=True),
    Command(Action.PANTRY, Kind.SETTING, pantry.reply, N_("What I have at home"), pantry.change,
            in_group_menu=False, needs_chat=True),
    Command(Action.DIET, Kind.SETTING, diet.reply, N_("Diets and allergies"), diet.change,
            needs_chat=True),
    Command(Action.CUISINE, Kind.SETTING, preferences.cuisine, N_("My home cuisine"),
            preferences.change_cuisine, in_group_menu=False, needs_chat=True),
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

_COMMAND = re.compile(r"\s*/([a-z]+)\b", re.IGNORECASE)


def split_command(text: str) -> tuple[Action | None, str]:
    """For text in which Telegram marks no command: inline, and in the terminal."""
    said = _COMMAND.match(text)
    command = said and COMMANDS.get(said[1].lower())
    return (command.action, text[said.end() :]) if said and command else (None, text)
