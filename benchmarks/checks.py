"""How checks by another writer are answered: `python -m benchmarks.checks [-v]`.

The cases in `checks.tsv` are model-labelled, and nothing was trained on them.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.answers import HOST, NOTHING_SAVED
from bot.core.reading import Background, Typed, read
from bot.core.request import Place, Request
from bot.handlers import routing
from bot.handlers.context import Context
from bot.views.locale import Locale
from bot.views.screen import Screen
from engine import Engine
from engine.knowledge.tables import read_table

EXPECTED = {"unsuitable": ("contains", "may_contain"), "fine": ("not_found",)}


def standing(text: str, language: str, engine: Engine) -> str:
    request = read(Typed(None, text), Background(language), engine)
    if not isinstance(request, Request):
        return "none"
    locale = Locale.of(engine, language)
    reply = routing.answer(Context(request, NOTHING_SAVED, Place.PRIVATE, engine, locale, HOST))
    return (isinstance(reply, Screen) and reply.findings.standing) or "none"


def main(shows_misses: bool) -> None:
    engine = Engine.load()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in read_table(Path(__file__).with_suffix(".tsv")):
        found = standing(case["text"], case["language"], engine)
        counts[case["truth"]][found] += 1
        if shows_misses and found not in EXPECTED[case["truth"]]:
            print(case["truth"], found, case["text"], sep=" | ")
    for truth, standings in counts.items():
        print(truth, *(f"{name} {count}" for name, count in standings.most_common()), sep="  ")


if __name__ == "__main__":
    main("-v" in sys.argv)
