"""What the answers about a meal share: the cook's home cuisine, and a named dish's warnings."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.findings import Findings
from bot.handlers import frame
from bot.handlers.context import Context
from bot.views.screen import Line, Screen
from engine import Query


def leaning_home(context: Context) -> Query:
    """With no cuisine asked for or saved, lean to that of the reader's language."""
    query = context.query
    if query.lean or query.cuisine or context.request.is_worldwide:
        return query
    return replace(query, lean=context.engine.reader.books[context.locale.language].cuisine)


def framed(
    context: Context,
    title: str,
    body: Sequence[Line],
    buttons: Sequence[frame.Row],
    findings: Findings,
    notes: Sequence[Line] = (),
) -> Screen:
    """Frame an answer, under a warning if the dish or the foods that were named do not suit."""
    engine, query = context.engine, context.query
    if dish := engine.tables.named(query):
        verdict = engine.standings.of_dish(dish, query)
    elif query.dish_kind:
        verdict = engine.standings.of_kind(query.dish_kind, query, query.ingredients)
    else:
        verdict = engine.standings.of_foods(query.ingredients, query)
    is_named = dish or query.dish_kind or query.ingredients
    standing = verdict.standing if is_named else None
    findings = replace(findings, conflicts=verdict.conflicts, standing=standing)
    screen = frame.framed(context, title, body, buttons, findings, notes=notes)
    warnings = [
        line for line in frame.objection_lines(verdict, context) if line not in screen.lines
    ]
    gap = [""] if warnings and not verdict.conflicts else []
    return replace(screen, lines=[*warnings, *gap, *screen.lines])
