"""Answering on standard output, through the same handlers as a private chat."""

import json
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from bot.core.commands import Action, Kind, split_command
from bot.core.findings import NOTHING
from bot.core.reading import Background, Typed, read
from bot.core.request import Method, Operation, Place, Refusal, Request
from bot.core.saved import Profile, Saved
from bot.handlers import routing
from bot.handlers.commands import chart
from bot.handlers.context import Context, Host, Picture
from bot.stats import Stats
from bot.views import notices
from bot.views.json.answer import record
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import Course, Engine, Ingredient, Region, TooLongError

MOST_BARS = 50


class Options(Struct, frozen=True):
    as_json: bool
    language: str
    top: int | None = None
    diets: Sequence[str] = ()
    cuisine: str | None = None
    course: Course | None = None
    kind: str | None = None
    month: int | None = None
    region: Region | None = None
    method: Method = Method.DEFAULT
    chart: Path | None = None


class Terminal:
    def __init__(self, engine: Engine, action: Action | None, options: Options) -> None:
        self._engine = engine
        self._action = action
        self._options = options
        if (language := engine.reader.find_language(options.language)) is None:
            raise not_one_of("--language", options.language, list(engine.reader.books))
        self._locale = Locale.of(engine, language)
        self._diets = {self._key("diet", diet, engine.diets.names) for diet in options.diets}
        flags = {
            "cuisine": options.cuisine and self._key("cuisine", options.cuisine, engine.cuisines),
            "course": options.course,
            "kind": options.kind and self._kind(options.kind),
            "season": options.month and str(options.month),
        }
        self._flags: dict[str, Any] = {field: value for field, value in flags.items() if value}
        self._host = Host("foodpair", Stats(), reloads=None)

    def run(self, query: str) -> bool:
        """Whether there was an answer. A stream of queries always counts as answered."""
        if query != "-":
            return self._answer(query)
        for line in _typed_lines():
            self._answer(line)
            if not self._options.as_json:
                print(flush=True)
        return True

    def _key(self, kind: str, typed: str, keys: Collection[str]) -> str:
        if key := self._engine.reader.find_key(kind, typed, self._locale.language):
            return key
        raise not_one_of(f"--{kind}", typed, list(keys))

    def _kind(self, typed: str) -> Ingredient:
        engine = self._engine
        if kind := engine.kinds.by_key.get(typed.strip().lower()):
            return kind
        foods = engine.reader.read_line(typed, self._locale.language).query.ingredients
        if len(foods) == 1 and engine.kinds.members(foods[0]).any():
            return foods[0]
        raise not_one_of("--kind", typed, [*engine.kinds.by_key, "any other family"])

    def _answer(self, text: str) -> bool:
        options = self._options
        request = self._request(text)
        if isinstance(request, Refusal):
            if options.as_json:
                blank = record(text, Request(self._action or Action.PAIR), NOTHING, self._engine)
                _print_json(blank | {"error": self._error(request)})
            else:
                print(notices.refusal(request, self._locale).plain(), file=sys.stderr)
            return False
        screen = self._screen(request)
        if options.as_json:
            _print_json(record(text, request, screen.findings, self._engine))
        else:
            print(screen.plain(), flush=True)
        return options.as_json or not screen.findings.is_empty

    def _error(self, refusal: Refusal) -> str:
        if refusal is Refusal.TOO_LONG:  # a program reads the limit as a plain number
            return str(TooLongError())
        return notices.refusal(refusal, Locale.of(self._engine, "en")).plain()

    def _request(self, text: str) -> Request | Refusal:
        action, text = (self._action, text) if self._action else split_command(text)
        if action and not action.command.takes_text:
            return Request(action) if action.command.kind is Kind.PAGE else Refusal.CHAT_ONLY
        request = read(Typed(action, text), Background(self._locale.language), self._engine)
        assert request is not None
        if isinstance(request, Refusal):
            return request
        if request.action.command.kind is Kind.SETTING:  # the terminal saves nothing
            request = replace(request, operation=Operation.OFFER)
        if request.action is Action.CHART:  # only --chart draws one
            request = replace(request, action=Action.PAIR)
        query = request.query
        return replace(
            request,
            method=self._options.method,
            query=replace(query, diets=query.diets | self._diets, **self._flags),
        )

    def _screen(self, request: Request) -> Screen:
        options = self._options
        context = Context(
            request,
            Saved(Profile(region=options.region)),
            Place.TERMINAL,
            self._engine,
            self._locale,
            self._host,
            options.top,
        )
        reply = routing.answer(context)
        assert isinstance(reply, Screen)
        has_chart = request.action in (Action.PAIR, Action.SURPRISE, Action.TASTE)
        if options.chart and has_chart and not reply.findings.is_empty:
            self._save_chart(context, options.chart)
        return reply

    def _save_chart(self, context: Context, path: Path) -> None:
        from bot.views.chart_drawing import draw

        reply = chart.reply(replace(context, count=min(len(context.page()), MOST_BARS)))
        if isinstance(reply, Picture):
            try:
                path.write_bytes(draw(reply.chart, path.suffix[1:].lower() or "png"))
            except (OSError, ValueError) as error:
                raise click.BadParameter(str(error), param_hint="--chart") from error


def not_one_of(flag: str, typed: str, choices: list[str]) -> click.BadParameter:
    return click.BadParameter(f"“{typed}” is not one of: {', '.join(choices)}", param_hint=flag)


def _print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def _typed_lines() -> Iterator[str]:
    while True:
        if sys.stdin.isatty():
            print("> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return
        yield line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
