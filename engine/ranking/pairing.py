"""What goes with one ingredient or several, and the surprises beyond those."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from engine.counts import Corpus
from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Lexicon
from engine.model import Model
from engine.query import Query
from engine.ranking.cuisines import THIN, Cuisines
from engine.ranking.passes import FORWARD_PARTNERS, Method, Pass, Rated, Scores, spread
from engine.ranking.results import Entry, Kinship, Listing, Reason
from engine.ranking.variety import Variety, descending

USUAL = 20  # a surprise lies outside this many usual answers
STRANGER = 0.02  # what an ingredient is worth to one that knows nothing of it
NOVELTY = 0.55  # how strongly a surprise shuns what is in every recipe
LAST_RESORT = 1e-9  # scales popularity, so that it only fills a list that ran out
PART_REASONS = (Reason.RECIPES, Reason.FORWARD, Reason.REVERSE)


@dataclass(slots=True)
class Scored:
    """The ratings for a query. Arrays have a row per ingredient of the query."""

    query: Query
    rated: list[Rated]
    parts: Scores  # × 3 × ingredients
    from_cuisine: Scores | None
    each: Scores
    candidates: Mask
    scores: Scores  # for all of the query together; 0 for what may not be listed


class Pairer:
    def __init__(self, model: Model, lexicon: Lexicon, corpus: Corpus) -> None:
        self._model = model
        self._lexicon = lexicon
        self._corpus = corpus
        self._default = Method.default(model)
        self._flavour_relatives = model.links("flavour.relatives")
        self._variety = Variety(lexicon)
        self._popularity = (corpus.recipes / corpus.size * LAST_RESORT).astype(np.float32)
        self._novelty = ((corpus.recipes + 300) / 300).astype(np.float32) ** -NOVELTY
        self._house: dict[int, dict[int, int]] = defaultdict(dict)
        for a, b, together in model.json("house"):
            self._house[a][b] = together

    @cached_property
    def plain(self) -> Method:
        return Method.plain(self._model)

    @cached_property
    def cuisines(self) -> Cuisines:
        return Cuisines(self._model.counts("cuisines"), self._lexicon)

    def pair(self, query: Query, allowed: Mask, count: int, *, plain: bool = False) -> Listing:
        scored = self._score(query, allowed, self.plain if plain else self._default)
        if plain:
            ranked = descending(scored.scores)
            return self._explain(scored, list(islice(ranked, count)), allowed)
        listing = self._explain(scored, self._usual(scored, count), allowed)
        house = self._house_partners(query)
        for entry in listing.entries if house else ():
            if together := house.get(entry.ingredient.index):
                entry.reason, entry.together, entry.lift = Reason.HOUSE, together, 0
                entry.via, entry.kinship, entry.parts = None, None, (entry.score, 0, 0)
        return listing

    def surprise(self, query: Query, allowed: Mask, count: int) -> Listing:
        """Takes both passes again, along flavour alone, and leaves out the usual answers."""
        lexicon, scored = self._lexicon, self._score(query, allowed, self._default)
        usual = self._usual(scored, USUAL)
        for index, _ in usual:
            scored.candidates[lexicon.forms(lexicon.ingredients[index].base)] = False
        seeds = np.array([index for index, _ in usual[:FORWARD_PARTNERS]], dtype=np.intp)
        forward = spread(seeds, np.full(len(seeds), 3, np.float32), self._default.lookalikes)
        support = scored.scores.copy()
        for row, ingredient in enumerate(query.ingredients):
            relatives, similarity = (table[ingredient.index] for table in self._flavour_relatives)
            reverse = spread(relatives, similarity * allowed[relatives], self._default.partners)
            reached = np.unique(reverse.to[reverse.ratings > 0])
            if np.count_nonzero(scored.candidates[reached]) < 2 * USUAL:
                # Too little chemistry to go by: the other relatives step in.
                via, to, ratings = scored.rated[row].reverse
                worth = (0.2 + allowed[via]) * lexicon.unlike(ingredient)[via]
                reverse = Pass(via, to, ratings * worth.astype(np.float32)[:, None])
            scored.rated[row] = Rated(np.zeros_like(support), forward, reverse)
            scored.parts[row] = self._default.parts(scored.rated[row])
        scored.each = scored.parts.sum(axis=1)
        scores = np.sqrt(scored.each.mean(axis=0)) * (support + STRANGER / 10)
        scores *= self._novelty * scored.candidates
        picked = self._variety.pick(scores, count, query.ingredients)
        return self._explain(scored, picked, allowed)

    def _score(self, query: Query, allowed: Mask, method: Method) -> Scored:
        candidates = allowed & self._lexicon.advisable
        for ingredient in query.ingredients:
            candidates[self._lexicon.forms(ingredient)] = False
        rated = [method.rate(ingredient.index) for ingredient in query.ingredients]
        parts = np.array([method.parts(one) for one in rated])
        from_cuisine = None
        if query.cuisine:
            leaning = zip(parts, query.ingredients, strict=True)
            from_cuisine = np.array(
                [self.cuisines.lean(p, query.cuisine, i.index) for p, i in leaning]
            )
        each = method.combine.reduce(parts, axis=1)
        harmony = np.array([method.harmony(ingredient.index) for ingredient in query.ingredients])
        scores = each[0] * harmony[0]
        if len(each) > 1:
            # A geometric mean: a partner of only one ingredient cannot carry the list.
            scores = np.exp(np.log((each + STRANGER) * harmony).mean(axis=0)) * each.any(axis=0)
        return Scored(query, rated, parts, from_cuisine, each, candidates, scores * candidates)

    def _house_partners(self, query: Query) -> dict[int, int]:
        is_simple = len(query.ingredients) == 1 and not query.cuisine
        return self._house.get(query.ingredients[0].index, {}) if is_simple else {}

    def _usual(self, scored: Scored, count: int) -> list[tuple[int, float]]:
        asked = scored.query.ingredients
        house = [index for index in self._house_partners(scored.query) if scored.candidates[index]]
        picked = self._variety.pick(scored.scores, count, asked, house)
        if len(picked) < count:
            filled = scored.scores + self._popularity * scored.candidates
            picked = self._variety.pick(filled, count, asked, house)
        return picked

    def _explain(self, scored: Scored, picked: list[tuple[int, float]], allowed: Mask) -> Listing:
        """Gives each answer the evidence that weighed most in its score."""
        query, everything = scored.query, self._lexicon.ingredients
        indices = np.array([index for index, _ in picked], dtype=np.intp)
        rows = scored.each[:, indices].argmax(axis=0)
        subjects = np.array([ingredient.index for ingredient in query.ingredients])[rows]
        together = self._corpus.together(subjects, indices)
        lifts = together / np.maximum(self._corpus.by_chance(subjects, indices), 1e-9)
        totals = scored.parts[:, :, indices].sum(axis=0).T.tolist()
        entries = []
        for (index, score), row, parts, total, both, lift in zip(
            picked,
            rows.tolist(),
            scored.parts[rows, :, indices].tolist(),
            totals,
            together.tolist(),
            lifts.tolist(),
            strict=True,
        ):
            scale = score / (sum(total) or 1)
            reason = PART_REASONS[parts.index(max(parts))] if any(parts) else Reason.POPULAR
            entry = Entry(
                everything[index],
                score,
                reason,
                query.ingredients[row],
                None,
                None,
                both,
                lift,
                (total[0] * scale, total[1] * scale, total[2] * scale),
            )
            if reason in (Reason.FORWARD, Reason.REVERSE):
                self._name_link(entry, scored.rated[row], allowed)
            entries.append(entry)
        if query.cuisine is None or scored.from_cuisine is None:
            return Listing(entries)
        in_cuisine = self.cuisines.together(query.cuisine, subjects, indices).tolist()
        mostly = (2 * scored.from_cuisine[rows, indices] > scored.parts[rows, 0, indices]).tolist()
        for entry, both, is_mostly in zip(entries, in_cuisine, mostly, strict=True):
            if is_mostly and entry.reason is Reason.RECIPES:
                entry.reason, entry.together, entry.lift = Reason.CUISINE, both, 0
        fewest = min(self.cuisines.recipes(query.cuisine, i.index) for i in query.ingredients)
        return Listing(entries, leans_on_all_cuisines=fewest < THIN)

    def _name_link(self, entry: Entry, rated: Rated, allowed: Mask) -> None:
        taken = rated.forward if entry.reason is Reason.FORWARD else rated.reverse
        link = self._lexicon.ingredients[taken.link_to(entry.ingredient.index)]
        entry.via = link if allowed[link.index] else None
        if entry.reason is Reason.REVERSE:
            if link in entry.subject.ancestors():
                entry.kinship = Kinship.FAMILY
            elif link.index in self._flavour_relatives.to[entry.subject.index].tolist():
                entry.kinship = Kinship.FLAVOUR
            else:
                entry.kinship = Kinship.USE
