"""All that answers draw on: the written tables, and what a model has counted."""

from functools import cached_property

from engine.knowledge.dishes import DishArrays, Dishes
from engine.knowledge.seasons import Seasons
from engine.model import Model
from engine.written import Written


class Resources:
    def __init__(self, model: Model, written: Written) -> None:
        self.model = model
        self.written = written
        self.catalogue, self.lexicon = written.catalogue, written.lexicon
        self.kinds, self.diets = written.kinds, written.diets
        self.corpus = model.corpus(len(self.lexicon))
        arrays = model.table("dishes", DishArrays)
        self.dishes = Dishes(arrays, self.lexicon, **model.json("labels"))

    @cached_property
    def seasons(self) -> Seasons:
        return Seasons(self.lexicon, self.corpus.recipes)
