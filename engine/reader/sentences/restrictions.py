"""The restrictions that a sentence states or lifts."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import data
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.knowledge.tables import cells, read_table
from engine.query import Eater, Query, Reading
from engine.reader.names.scan import Scan
from engine.reader.ordering import distinct
from engine.reader.sentences.mentions import Mention, Mentions
from engine.reader.sentences.roles import EATERS, RULING_OUT, Role
from engine.reader.sentences.spans import Span
from engine.reader.words.cues import Cue
from engine.reader.words.meanings import DIETS_OF_FAITH

_OF_THE_BODY = frozenset({Cue.ALLERGY, Cue.HARM})


class CrossReactions:
    """The foods that one who is allergic to another is usually told to avoid too."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._by_name = lexicon.by_name

    def of(self, foods: Iterable[Ingredient]) -> tuple[Ingredient, ...]:
        wider = (family for food in foods for family in (food, *food.ancestors()))
        return distinct(other for food in wider for other in self._table.get(food, ()))

    @cached_property
    def _table(self) -> dict[Ingredient, list[Ingredient]]:
        return {
            self._by_name[name]: [self._by_name[other] for other in cells(row["covers"])]
            for row in read_table(data.FOODS / "cross_reactions.tsv")
            for name in cells(row["allergy"])
        }


def read_restrictions(
    scan: Scan, spans: Sequence[Span], mentions: Mentions, cross_reactions: CrossReactions
) -> Reading:
    """Return a reading that holds only what is ruled out, lifted or loose, and who will eat."""
    found = [(s.role, mentions.restriction(s)) for s in spans if s.role in RULING_OUT]
    lifted = _merged(mentions.restriction(s) for s in spans if s.role is Role.LIFTED)
    lacking = _merged(mentions.food(s) for s in spans if s.role is Role.LACKING)
    stated = _merged(mention for _, mention in found)
    lasting = _merged(m for role, m in found if role is not Role.RULED_OUT)
    covered: Sequence[Ingredient] = ()
    if not _OF_THE_BODY.isdisjoint(scan.cues):
        covered = [
            other
            for other in cross_reactions.of(lasting.excluded)
            if all(fine not in other.with_kinds() for fine in lifted.excluded)
        ]
    eaters = frozenset(Eater[span.role.name] for span in spans if span.role in EATERS)
    sober = {"alcohol-free"} if Eater.SOBER in eaters else set()
    faiths = stated.diets & DIETS_OF_FAITH if Cue.PERSON in scan.cues else set()
    excluded = distinct((*stated.excluded, *covered, *lacking.excluded))
    return Reading(
        Query(excluded=excluded, diets=stated.diets | sober, eaters=eaters),
        unknown=distinct(m.unknown for role, m in found if role is not Role.UNNAMED),
        has_loose_restriction=any(mention.unknown for _, mention in found),
        lifted_diets=lifted.diets - stated.diets,
        lifted_foods=tuple(food for food in lifted.excluded if food not in excluded),
        lasting=Query(
            excluded=distinct((*lasting.excluded, *covered)), diets=lasting.diets | faiths | sober
        ),
    )


def _merged(mentions: Iterable[Mention]) -> Query:
    every = list(mentions)
    return Query(
        excluded=distinct(food for mention in every for food in mention.foods),
        diets=frozenset(diet for mention in every for diet in mention.diets),
    )
