"""How a food, a dish or a label stands with a restriction. Every screen asks here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

import data
from engine.contents import Contents, Item, Presence
from engine.knowledge.catalogue import ENGLISH
from engine.knowledge.diets import Conflict, each_restriction
from engine.knowledge.dishes import Dish, Provenance
from engine.knowledge.lexicon import Ingredient
from engine.knowledge.shares import (
    FREQUENT,
    Shares,
    ShareTable,
    dishes_named,
    main_words,
    style_key,
)
from engine.knowledge.tables import read_lists
from engine.query import Eater, Query
from engine.resources import Resources
from engine.standing import Objection, Share, Standing, Verdict

# A label must name these, so "flavouring" and "starch" do not hide them.
DECLARED = frozenset({"gluten", "dairy", "egg", "nut", "peanut", "soy", "fish", "shellfish"})
# We know only a part of what these may not eat, so nothing is cleared for them.
PARTLY_COVERED = frozenset({Eater.BABY, Eater.PREGNANT})


class Thresholds(Struct, frozen=True):
    """The shares of recipes from which a name is warned of."""

    dish: float = FREQUENT
    style: float = 0.08  # lower, as no list of ingredients stands beside it
    omitted: float = 0.6  # a linked recipe that lacks so usual a thing has left it out
    whole_group: float = 0.9  # of a group's kinds: "nuts" are nuts, though one is coconut


THRESHOLDS = Thresholds()


class Standings:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._diets = resources.diets
        self._shares = ShareTable(resources.model, resources.lexicon)
        self._namesakes = lru_cache(256)(self._find_namesakes)

    def prepare(self) -> None:
        """Read every table now, so that no user waits for one."""
        self._shares.prepare()
        _ = self._needs

    def of_foods(self, foods: Iterable[Ingredient], query: Query) -> Verdict:
        return self.of_contents(Contents(tuple(map(Item, foods))), query)

    def of_kind(self, kind: str, query: Query, foods: Sequence[Ingredient] = ()) -> Verdict:
        """Judge an idea such as "a soup", made of these foods."""
        styles = [Item(food, style=kind) for food in foods] or [Item(style=kind)]
        return self.of_contents(Contents((*styles, *map(Item, foods))), query)

    def of_dish(self, dish: Dish, query: Query, also: Iterable[Ingredient] = ()) -> Verdict:
        """Judge a dish by its lines and by its name. `also` are further foods in it."""
        return self._verdict([Item(food) for food in also], [dish], query, is_fully_read=True)

    def of_contents(self, contents: Contents, query: Query) -> Verdict:
        dishes = [self._resources.dishes.find(item.dish) for item in contents.items if item.dish]
        is_fully_read = bool(contents.items) and not contents.unknown and all(dishes)
        items = [item for item in contents.items if not item.dish]
        return self._verdict(items, list(filter(None, dishes)), query, is_fully_read)

    def may_offer(self, dish: Dish, query: Query) -> bool:
        """Say no to a linked recipe whose bare name implies what its lines omit, as batter."""
        if dish.provenance is not Provenance.LINKED or not query.is_restricted:
            return True
        reader = self._resources.written.reader
        key = reader.dishes.whole_name(dish.title, [reader.books[ENGLISH]])
        if not key or not (classic := self._resources.dishes.find(key)):
            return True
        if shares := self._shares.find(key):
            found = (self._share(shares, one) for one in each_restriction(query))
            return not any(share and share.share >= THRESHOLDS.omitted for share in found)
        return not self._diets.conflicts(classic.defining, query)

    def shares(self, dish: Dish) -> Shares | None:
        """Return what the real recipes of the dish's name hold, if five or more bear it."""
        return next(filter(None, map(self._shares.find, self._names(dish))), None)

    def shares_of_style(self, style: str, food: Ingredient | None = None) -> Shares | None:
        """The same for a kind of dish or a way of cooking, if twenty recipes bear it."""
        return self._shares.find(style_key(style, food))

    def _verdict(
        self, items: list[Item], dishes: list[Dish], query: Query, is_fully_read: bool
    ) -> Verdict:
        is_fully_read = is_fully_read and all(dish.is_clear and dish.title for dish in dishes)
        if not query.is_restricted:
            return Verdict(is_fully_read=is_fully_read)
        held = [food for dish in dishes for food in (*dish.ingredients, *dish.mentioned)]
        foods = dict.fromkeys((*Contents(tuple(items)).foods, *held))
        conflicts = self._diets.conflicts(foods, query)
        objections: list[Objection] = []
        for one in each_restriction(query):
            objections += filter(None, (self._against_name(dish, one) for dish in dishes))
            objections += filter(None, (self._against(item, one) for item in items))
        objections = [each for each in objections if not _repeats(each, conflicts)]
        # "A curry" may hold anything, so only recipes of its main food can clear a style.
        styles = (i.food and self.shares_of_style(i.style, i.food) for i in items if i.style)
        is_fully_read = is_fully_read and all(styles)
        is_known = all(food.contains is not None for food in foods)
        if any(c.excluded or c.food.contains is not None for c in conflicts) or any(
            each.is_certain for each in objections
        ):
            standing = Standing.CONTAINS
        elif objections:
            standing = Standing.MAY_CONTAIN
        else:
            is_covered = is_fully_read and is_known and query.eaters.isdisjoint(PARTLY_COVERED)
            standing = Standing.NOT_FOUND if is_covered else Standing.UNKNOWN
        return Verdict(standing, conflicts, tuple(objections), is_fully_read and is_known)

    def _against(self, item: Item, one: Query) -> Objection | None:
        """Find what an item says against one restriction, beyond a certain food's conflict."""
        food, is_certain = item.food, item.presence is Presence.CERTAIN
        if item.style:
            return self._against_style(item, item.style, one)
        if item.tag:
            is_forbidden = item.tag in self._diets.forbidden_tags(one)
            return Objection(item, one, is_certain) if is_forbidden else None
        if not food or not self._diets.ruled_out(one)[food.index]:
            return None
        if item.presence is Presence.VAGUE:
            hidden = (e for e in one.excluded if DECLARED.isdisjoint(e.contains or ()))
            is_hidden = any(food in (e, *e.ancestors()) for e in hidden)
            return Objection(item, one) if is_hidden else None
        if not is_certain:
            return Objection(item, one)
        if self._diets.conflicts([food], one):
            return None
        kinds = self._diets.ruled_out(one)[[kind.index for kind in food.with_kinds()]]
        return Objection(item, one, bool(kinds.mean() >= THRESHOLDS.whole_group))

    def _against_style(self, item: Item, style: str, one: Query) -> Objection | None:
        """Recipes of that food are the better evidence; failing them, all of the style."""
        if not (shares := item.food and self.shares_of_style(style, item.food)):
            item, shares = replace(item, food=None), self.shares_of_style(style)
        share = self._share(shares, one) if shares else None
        needs, ruled_out = self._needs.get(style, ()), self._diets.ruled_out(one)
        is_needed = bool(needs) and all(ruled_out[food.index] for food in needs)
        if is_needed or (share and share.share >= THRESHOLDS.style):
            return Objection(item, one, is_needed and item.presence is Presence.CERTAIN, share)
        return None

    def _against_name(self, dish: Dish, one: Query) -> Objection | None:
        """Other cooks' versions speak for a dish too, and for a linked recipe so does ours."""
        if self._diets.conflicts(dish.ingredients, one):
            return None
        ruled_out, foods = self._diets.ruled_out(one), [*dish.ingredients]
        for item, shares in islice(self._evidence(dish), 1):
            share = self._share(shares, one)
            # Several foods may share the fault, as rum, brandy and marsala do in tiramisu.
            total = sum(n for f, n in shares.foods.items() if ruled_out[f.index] and not f.is_group)
            is_frequent = share and max(share.share, total) >= THRESHOLDS.dish
            if share and is_frequent and round(share.share * share.recipes) > 1:
                return Objection(item, one, share=share)
        if dish.provenance is Provenance.LINKED:
            classics = filter(None, map(self._resources.dishes.find, self._names(dish)[:1]))
            foods += [food for classic in classics for food in classic.defining]
        doubtful = (Item(f, presence=Presence.POSSIBLE) for f in foods if ruled_out[f.index])
        return next((Objection(item, one) for item in doubtful), None)

    def _evidence(self, dish: Dish) -> Iterator[tuple[Item, Shares]]:
        """Yield the counted names that a dish bears, the closest first."""
        for key in self._names(dish):
            if (shares := self._shares.find(key)) and self._resources.dishes.row_of(
                key
            ) is not None:
                yield Item(dish=key), shares
        for food in dish.defining[:1]:
            if dish.kind and (shares := self.shares_of_style(dish.kind, food)):
                yield Item(food, style=dish.kind), shares

    def _names(self, dish: Dish) -> tuple[int, ...]:
        is_ours = dish.provenance is Provenance.REPERTOIRE
        if is_ours and self._shares.find(dish.key):
            return (dish.key,)
        return self._namesakes(dish.title)

    def _find_namesakes(self, title: str) -> tuple[int, ...]:
        reader = self._resources.written.reader
        book = reader.books[ENGLISH]
        return tuple(dishes_named(main_words(title, book), book, reader.dishes.books[ENGLISH]))

    def _share(self, shares: Shares, one: Query) -> Share | None:
        """Return the commonest thing in those recipes that the restriction rules out."""
        forbidden, ruled_out = self._diets.forbidden_tags(one), self._diets.ruled_out(one)
        found = [
            Share(t, share, shares.recipes) for t, share in shares.tags.items() if t in forbidden
        ]
        found += [
            Share(food, share, shares.recipes)
            for food, share in shares.foods.items()
            if ruled_out[food.index] and not food.is_group
        ]
        return max(found, key=lambda each: each.share, default=None)

    @cached_property
    def _needs(self) -> dict[str, list[Ingredient]]:
        """For each kind of dish, the foods of which it needs one."""
        by_name = self._resources.lexicon.by_name
        listed = read_lists(data.DISHES / "labels/kind_needs.tsv")
        return {kind: [by_name[name] for name in names] for kind, names in listed.items()}


def _repeats(objection: Objection, conflicts: Sequence[Conflict]) -> bool:
    """Say whether a food's conflict with the same restriction has said it already."""
    item = objection.item
    same = [each for each in conflicts if objection.broken in each_restriction(each.broken)]
    return any(item.style or item.dish or each.food is item.food for each in same)
