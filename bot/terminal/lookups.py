"""Answering `pair`, `swap` and `why` on standard output."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

from bot.core.answering import Answer, answer
from bot.core.reading import interpret
from bot.core.request import Action, Refusal, Request
from bot.views import charts, notices
from bot.views.locale import Locale
from bot.views.lookups import lookup
from bot.views.records import record
from bot.views.screen import Screen
from engine.engine import Engine
from engine.errors import LimitError, TooLongError
from engine.reader.text import phrase


@dataclass(frozen=True)
class Options:
    as_json: bool
    language: str
    top: int = 10
    diets: Sequence[str] = ()
    cuisine: str | None = None
    plain: bool = False
    chart: Path | None = None


class Terminal:
    def __init__(self, engine: Engine, action: Action, options: Options) -> None:
        self._engine = engine
        self._action = action
        self._options = options
        if (language := engine.reader.find_language(options.language)) is None:
            raise not_one_of("--language", options.language, list(engine.reader.books))
        self._language = language
        self._diets = frozenset(
            self._key("diet", diet, engine.diets.names) for diet in options.diets
        )
        self._cuisine = options.cuisine and self._key(
            "cuisine", options.cuisine, list(engine.cuisines)
        )

    def run(self, query: str) -> bool:
        """Whether there was an answer. A stream of queries always counts as answered."""
        if query != "-":
            return self._answer(query)
        for line in _typed_lines():
            self._answer(line)
            if not self._options.as_json:
                print(flush=True)
        return True

    def _key(self, kind: str, typed: str, keys: list[str]) -> str:
        for key in keys:
            if phrase(key) == phrase(typed):
                return key
        for book in self._engine.reader.matchers[self._language].books:
            meaning = book.exact.get(phrase(typed))
            if meaning and meaning.kind == kind:
                return meaning.key
        raise not_one_of(f"--{kind}", typed, keys)

    def _answer(self, text: str) -> bool:
        options = self._options
        try:
            reading = self._engine.reader.read(text, self._language)
        except LimitError as error:
            refusal = Refusal.TOO_LONG if isinstance(error, TooLongError) else Refusal.TOO_MANY
            if options.as_json:
                _print_json(record(text, Answer(Request(self._action), [])) | {"error": str(error)})
            else:
                print(notices.refusal(refusal, self._locale()).plain(), file=sys.stderr)
            return False
        query = reading.query
        query = replace(
            query, diets=query.diets | self._diets, cuisine=self._cuisine or query.cuisine
        )
        request = interpret(self._action, replace(reading, query=query))
        lacks_partner = request.action is Action.WHY and len(request.query.ingredients) < 2
        result = (
            Answer(request, [])
            if lacks_partner
            else answer(self._engine, request, count=options.top, plain=options.plain)
        )
        if options.as_json:
            _print_json(record(text, result))
        else:
            print(self._screen(result).plain(), flush=True)
        if options.chart and result.entries:
            self._save_chart(result, options.chart)
        return options.as_json or bool(result.entries or result.evidence)

    def _screen(self, result: Answer) -> Screen:
        locale = self._locale()
        if result.request.action is Action.WHY and not result.evidence:
            notes = lookup(
                Answer(Request(Action.PAIR, remarks=result.request.remarks), []), locale
            ).lines
            return Screen([*notes, locale._("Name two ingredients.")])
        screen = lookup(result, locale)
        return screen if screen.lines else Screen([locale._("Name an ingredient.")])

    def _locale(self) -> Locale:
        return Locale(self._engine, self._language)

    def _save_chart(self, result: Answer, path: Path) -> None:
        drawn = charts.chart(replace(result, entries=result.entries[:50]), self._locale())
        try:
            path.write_bytes(charts.draw(drawn, path.suffix[1:].lower() or "png"))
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
