"""What a plate has and lacks, and what mends one that has too much of something."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

import data
from engine.knowledge.diets import Allowance, Mask
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.tables import cells, read_table
from engine.knowledge.tastes import Condition
from engine.query import Course, Query
from engine.ranking.pairing import Pairer
from engine.ranking.results import Entry, Note, Point, Reason
from engine.written import Written

BLAND = "flavour"  # the quality that a bland dish lacks
FOR_BLAND = {
    Course.SAVOURY: (("sour", "wakes_flat"), ("umami", "adds_depth"), ("fresh", "fresh_lift")),
    Course.SWEET: (("salty", "salt_sets_off_sweet"), ("sour", "wakes_flat"), (BLAND, "")),
    Course.DRINK: (("sour", "wakes_flat"), ("sweet", ""), (BLAND, "")),
}
LOST_IN_COOKING, SOFTENING = ("crunchy", "fresh"), ("soften", "simmer", "braise", "wilt", "boil")
MOST_NEEDS = 3
NEEDED = 1.05  # a quality's need plus its best principle's worth, from which a plate lacks it
PER_QUALITY = 0.15  # a fuller plate needs this much more for each quality beyond three
SAFE = 3  # a row's first foods, which suit nearly any dish
SAFE_SCORE = 0.04  # what those are worth without evidence, beside the best partner
BESIDE_BEST = 0.3  # a supplier that scores less, beside the best one, is foreign to the plate
PER_PLACE = 0.97  # a row's foods are written best first


class Need(Struct, frozen=True):
    quality: str
    reason: str  # a key of the labels' kind "match"; empty where no principle applies
    entries: list[Entry]


class Balance(Struct, frozen=True):
    has: tuple[str, ...]  # qualities
    needs: list[Need]
    remedy: str | None = None  # a key of the labels' kind "remedy": what to do before adding


class Suppliers(NamedTuple):
    need: float  # how much any plate of this course wants the quality
    remedies: list[Ingredient]  # what can go into a finished dish
    additions: list[Ingredient]  # what can also join a plate that is being planned


class Balancer:
    def __init__(self, written: Written, pairer: Pairer) -> None:
        self._written = written
        self._pairer = pairer
        self._qualities = {row["quality"]: row for row in read_table(data.FOODS / "qualities.tsv")}
        by_name = written.lexicon.by_name
        self._suppliers = {
            (row["quality"], Course(row["course"])): Suppliers(
                float(row["need"]),
                [by_name[name] for name in cells(row["remedies"])],
                [by_name[name] for name in cells(row["additions"])],
            )
            for row in read_table(data.FOODS / "suppliers.tsv")
        }

    def having(self, quality: str) -> Mask:
        return self._written.tastes.having(self._qualities[quality]["condition"])

    def balance(
        self, query: Query, plate: Sequence[Ingredient], allowance: Allowance, count: int
    ) -> Balance:
        """The query's foods lead the `plate`, which holds all that is in the dish."""
        has = tuple(quality for quality in self._qualities if self._has(plate, quality))
        is_known = query.ingredients or query.course or query.dish_kind
        course = next(iter(self._pairer.courses.mix(query))) if is_known else Course.SAVOURY
        remedy = query.less if query.less != BLAND else None
        if query.less:
            wanted = [tuple(c.split()) for c in cells(self._qualities[query.less]["too_much"])]
        elif query.more == BLAND:
            wanted, remedy = list(FOR_BLAND[course]), BLAND if course is Course.SAVOURY else None
        elif query.more:
            wanted, count = [(query.more, "")], 2 * count
        else:
            wanted = [(quality, "") for quality in self._lacks(query, has, course)]
        is_mending = bool(query.less) or query.more == BLAND
        scores, offered = self._scores(query), allowance.foods.copy()
        for food in plate:  # more of what is there already is the best remedy, but no new idea
            scores[food.index] = 1
            offered[self._written.lexicon.forms(food)] &= is_mending
        if query.less:
            offered &= ~self.having(query.less)
        needs = []
        for quality, reason in wanted:
            row = self._suppliers.get((quality, course), Suppliers(0, [], []))
            # A tomato would make another dish of carbonara, and a squeeze of lemon does not.
            is_finished = is_mending or (query.dish and not query.more)
            foods = row.remedies if is_finished else row.remedies + row.additions
            if ranked := self._ranked(query, [f for f in foods if offered[f.index]], scores)[
                :count
            ]:
                offered[[food.index for _, food in ranked]] = False
                reason = reason or self._reason(query, quality, [f for _, f in ranked], course)
                entries = [self._entry(query, pair, quality, reason, course) for pair in ranked]
                self._pairer.annotator.warn(entries, query)
                needs.append(Need(quality, reason, entries))
        if query.less and query.ingredients:
            needs.sort(key=lambda need: -need.entries[0].score)
        return Balance(() if is_mending else has, needs[:MOST_NEEDS], remedy)

    def _has(self, plate: Sequence[Ingredient], quality: str) -> bool:
        condition = Condition.parse(self._qualities[quality]["condition"])
        return quality != BLAND and any(
            condition.holds(self._written.tastes.traits(f)) for f in plate
        )

    def _lacks(self, query: Query, has: Sequence[str], course: Course) -> list[str]:
        """Return the missing qualities that would do most, the most needed first."""
        traits, helping = self._written.tastes.traits, self._written.principles.helping
        principles = [each for food in query.ingredients for each in helping(traits(food), course)]
        needs = {
            quality: row.need
            + max((p.worth for p in principles if p.quality == quality), default=0)
            for (quality, its_course), row in self._suppliers.items()
            if its_course is course and row.need and quality not in has
        }
        if query.dish:  # a lasagne is soft by design
            needs.pop("crunchy", None)
        needed = NEEDED + PER_QUALITY * max(len(has) - MOST_NEEDS, 0)
        lacking = (quality for quality, need in needs.items() if need >= needed)
        return sorted(lacking, key=lambda quality: -needs[quality])

    def _scores(self, query: Query) -> list[float]:
        """Return how well each ingredient goes with the plate, from 0 to 1."""
        if not query.ingredients:
            return [0.0] * len(self._written.lexicon)
        scores = self._pairer.scorer.score(query).scores
        return list((scores / np.maximum(scores.max(), 1e-9)).tolist())

    def _ranked(
        self, query: Query, foods: list[Ingredient], scores: list[float]
    ) -> list[tuple[float, Ingredient]]:
        """Rank suppliers by how they go with the plate, one of each family."""
        safe, judge = SAFE if query.ingredients else len(foods), self._pairer.judge
        rated = [
            ((scores[food.index] + SAFE_SCORE * (place < safe)) * PER_PLACE**place, food)
            for place, food in enumerate(foods)
        ]
        by_base: dict[Ingredient, tuple[float, Ingredient]] = {}
        for score, food in sorted(rated, key=lambda pair: -pair[0]):
            if score >= SAFE_SCORE / 2 and not any(
                judge.tastes_bad(f, food) for f in query.ingredients
            ):
                by_base.setdefault(food.base, (score, food))
        ranked = list(by_base.values())
        least = BESIDE_BEST * ranked[0][0] if ranked and query.ingredients else 0
        return [(score, food) for score, food in ranked if score >= least]

    def _reason(self, query: Query, quality: str, foods: list[Ingredient], course: Course) -> str:
        """Return the weightiest principle of the quality that most of the suppliers bear out."""
        traits, helping = self._written.tastes.traits, self._written.principles.helping
        found = [
            principle
            for food in query.ingredients
            for principle in helping(traits(food), course)
            if principle.quality == quality
            if 2 * sum(principle.partner.holds(traits(other)) for other in foods) > len(foods)
        ]
        return max(found, key=lambda principle: principle.worth).reason if found else ""

    def _entry(
        self,
        query: Query,
        rated: tuple[float, Ingredient],
        quality: str,
        reason: str,
        course: Course,
    ) -> Entry:
        score, food = rated
        annotator, subject = self._pairer.annotator, next(iter(query.ingredients), food)
        points = filter(None, [Point(reason) if reason else None, annotator.brought(food, quality)])
        use = annotator.use(subject, food, course)
        is_spoilt = quality in LOST_IN_COOKING and use in SOFTENING
        note = Note(tuple(points), None if is_spoilt else use)
        return Entry(food, score, Reason.WRITTEN, subject, parts=(score, 0, 0), note=note)
