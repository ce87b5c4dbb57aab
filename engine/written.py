"""All that follows from the written tables. Engines of one catalogue share it."""

from collections.abc import Sequence
from functools import cached_property

import data
from engine.knowledge.catalogue import Catalogue
from engine.knowledge.clashes import Clashes
from engine.knowledge.diets import Diets
from engine.knowledge.drinks import Drinks
from engine.knowledge.kinds import Kinds
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.partners import Partners
from engine.knowledge.principles import Principles
from engine.knowledge.stand_ins import StandIns
from engine.knowledge.tables import read_table
from engine.knowledge.tastes import Tastes
from engine.ranking.cooking.equivalents import Equivalents
from engine.ranking.drinks import DrinkMatcher
from engine.reader.completion import Completer
from engine.reader.reader import Reader


class Written:
    def __init__(self, catalogue: Catalogue, recipes: Sequence[int]) -> None:
        """`recipes` counts each ingredient's. It only breaks ties between names."""
        self.catalogue = catalogue
        self.lexicon = Lexicon(catalogue.ingredients, catalogue.former_ids)
        self.cautions = {self.lexicon.by_name[n]: key for n, key in catalogue.cautions.items()}
        self.diets = Diets(catalogue, self.lexicon, self.cautions)
        self.kinds = Kinds(self.lexicon)
        self.reader = Reader(catalogue, self.lexicon, recipes)
        self.completer = Completer(self.reader, recipes)

    @cached_property
    def stand_ins(self) -> StandIns:
        return StandIns(self.lexicon, self.catalogue.own_stand_ins)

    @cached_property
    def equivalents(self) -> Equivalents:
        return Equivalents(self.lexicon, self.stand_ins)

    @cached_property
    def drink_matcher(self) -> DrinkMatcher:
        return DrinkMatcher(
            Drinks(self.lexicon, self.tastes), self.principles, self.catalogue.dish_kinds
        )

    @cached_property
    def tastes(self) -> Tastes:
        return Tastes(self.lexicon)

    @cached_property
    def principles(self) -> Principles:
        return Principles()

    @cached_property
    def clashes(self) -> Clashes:
        return Clashes(self.lexicon, self.tastes)

    @cached_property
    def partners(self) -> Partners:
        return Partners(self.lexicon, data.FOODS / "partners")

    @cached_property
    def uses(self) -> dict[str, dict[str, str]]:
        """For each use of a profile, the tip that it gives in each course, if any."""
        return {row["use"]: row for row in read_table(data.FOODS / "uses.tsv")}
