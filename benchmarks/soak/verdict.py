"""What the replies said, held against what was asked."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.soak.crowd import Crowd, Kind, Question
from benchmarks.soak.storm import SLOW, Reply, Storm
from bot.core.request import Refusal
from bot.views.locale import Locale
from bot.views.notices import refusal
from engine import Engine, Query
from tests.fake_telegram.messages import Shown

FAILURES = ("unanswered", "refused", "off the subject", "against a diet", "repeated without cause",
            "lists missing", "settings lost", "reloads missing", "errors logged")  # fmt: skip
AROUND_KILL = 2  # seconds before it, in which a reply may not have been noted as sent
LEAST_LISTS = 0.9  # of those asked for; a poison gets a warning instead


class Verdict:
    def __init__(self, storm: Storm, engine: Engine, killed_at: float) -> None:
        self.counts = Counter(dict.fromkeys(FAILURES, 0))
        self.examples: dict[str, list[str]] = defaultdict(list)
        self._storm, self._engine, self._killed_at = storm, engine, killed_at
        self._refusals: set[str] = set()
        self._foods: dict[tuple[str, str], list[int]] = defaultdict(list)  # by language and name
        for code in engine.reader.books:
            locale = Locale.of(engine, code)
            self._refusals |= {refusal(why, locale).plain() for why in Refusal}
            for food in engine.lexicon.ingredients:
                self._foods[code, locale.name(food).lower()].append(food.index)

    @property
    def failures(self) -> list[str]:
        return [name for name in FAILURES if self.counts[name]]

    def judge_replies(self, questions: list[Question]) -> None:
        for question in questions:
            replies = self._storm.replies.get(question.key, [])
            if replies and (not question.toast or question.toast in self._storm.toasts):
                self._judge_repeats(replies)
                self._judge_words(question, replies[0].texts)
            elif (
                question.kind is Kind.INLINE
                and 0 < self._killed_at - question.at < SLOW + AROUND_KILL
            ):
                self.counts["inline queries lost to the kill"] += 1  # the journal has none
            else:
                self._fail("unanswered", question)
        for kind in Kind:
            asked, given = (self.counts.pop(f"{kind} {each}", 0) for each in ("asked", "given"))
            self.counts["lists checked"] += given
            if not given or given < LEAST_LISTS * asked:
                self._fail("lists missing", f"{given} of {asked} by {kind.name.lower()}")

    def judge_settings(self, crowd: Crowd, database: Path) -> None:
        with closing(sqlite3.connect(database)) as connection:
            rows = connection.execute("SELECT chat_id, user_id, settings FROM profiles")
            stored = {(chat_id, user_id): json.loads(text) for chat_id, user_id, text in rows}
        for seat, settings in crowd.settings.items():
            for name, values in settings.items():
                held = stored.get(seat, {}).get(name)
                self.counts["settings checked"] += len(values)
                if not values <= set(held if isinstance(held, list) else [held]):
                    self._fail("settings lost", (seat, name, values, held))

    def judge_rest(self, log: str, reloads: int) -> None:
        self.counts["reloads"] = reloads
        if not reloads:
            self._fail("reloads missing", "none ended well")
        for line in log.splitlines():
            if " ERROR " in line or " CRITICAL " in line:
                self._fail("errors logged", line)

    def _judge_repeats(self, replies: list[Reply]) -> None:
        """Telegram cannot spot a repeat, so a reply that was under way at the kill comes twice."""
        if len(replies) == 2 and -AROUND_KILL < replies[0].at - self._killed_at < AROUND_KILL:
            self.counts["repeated after the kill"] += 1
        elif len(replies) > 1:
            self._fail("repeated without cause", replies)

    def _judge_words(self, question: Question, texts: list[str]) -> None:
        said = "".join(texts).lower()
        if self._refusals.intersection(texts):
            self._fail("refused", texts)
        elif question.names and not any(name.lower() in said for name in question.names):
            self._fail("off the subject", (question, texts))
        if not question.is_list:
            return
        listed = [name for text in texts for name in Shown(None, 0, text).names]
        foods = [self._foods.get((question.language, name)) for name in listed]
        if foods or not question.may_be_empty:
            self.counts[f"{question.kind} asked"] += 1
            self.counts[f"{question.kind} given"] += bool(foods) and all(foods)
        allowed = self._engine.diets.allowance(Query(diets=question.diets)).foods
        if not all(allowed[rows].any() for rows in foods if rows):  # two may share a name
            self._fail("against a diet", (question, texts))

    def _fail(self, check: str, example: object) -> None:
        self.counts[check] += 1
        self.examples[check].append(str(example))
