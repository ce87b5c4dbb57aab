"""Saying why a partner works, from the two profiles, the principles and the aromas they share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import inf

from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.knowledge.tastes import PLAIN_TEXTURES, Condition
from engine.query import Course, Query
from engine.ranking.courses import Courses, Mix
from engine.ranking.judging import Judge
from engine.ranking.results import Entry, Note, Point
from engine.ranking.scoring import Scorer
from engine.written import Written

ECHO, BRINGS, PROVEN = "echo", "brings", "proven"  # the reasons that no principle gives
WORTHS = {ECHO: 0.68, BRINGS: 0.3}  # beside those of the principles
REPEATED = 0.6  # what is left of a reason's worth each time that a list gives it
THINGS_BROUGHT = 2
CENTREPIECES = ("protein", "seafood")
POURED = frozenset({"squeeze", "drizzle", "glaze", "sweeten", "splash"})  # their texture is lost
# So many foods have these that sharing one explains nothing.
COMMON_AROMAS = frozenset({"meaty", "green", "herbal", "fruity", "milky", "fermented", "buttery"})
# An aroma says nothing of the food that it is named after.
NAMESAKES = {
    "garlicky": "garlic", "oniony": "onion", "mustardy": "mustard", "peppery": "pepper",
    "minty": "mint", "winey": "wine", "buttery": "butter", "milky": "milk", "smoky": "smoke",
}  # fmt: skip
# And these say nothing of a food in such a role.
OBVIOUS = {
    "meaty": {"protein", "stock"}, "sea": {"seafood"}, "fruity": {"fruit"}, "herbal": {"herb"},
    "nutty": {"nut"}, "chocolate": {"sweet"},
    "milky": {"dairy", "cheese"}, "green": {"vegetable"},
}  # fmt: skip


class Annotator:
    def __init__(self, written: Written, scorer: Scorer, courses: Courses, judge: Judge) -> None:
        self._written = written
        self._scorer = scorer
        self._courses = courses
        self._judge = judge
        self.brought = cache(self._find_brought)
        self._telling = cache(self._find_telling)
        self._condition = cache(Condition.parse)

    def annotate(self, entries: Sequence[Entry], query: Query, mix: Mix) -> None:
        """Give each entry a note, so that the list repeats no tip or dish and few reasons."""
        said: Counter[str] = Counter()
        is_free = not (query.course or query.dish_kind or len(query.ingredients) > 1)
        for entry in entries:
            partner, dish = entry.ingredient, entry.dish
            course = self._course(entry.subject, partner, None if is_free else mix)
            note = entry.note = Note(self._points(entry, query, course, mix, said))
            note.is_general, note.aroma = is_free, self._particular_aroma(partner)
            if (use := self.use(entry.subject, partner, course)) and not said[use]:
                note.use, said[use] = use, 1
            if (
                dish
                and len(query.ingredients) == 1
                and not said[dish.title]
                and _says_more(dish.title, entry)
            ):
                note.dish, said[dish.title] = dish.title, 1
        self.warn(entries, query)

    def warn(self, entries: Sequence[Entry], query: Query) -> None:
        """Add to each note the clash that the cook must work round."""
        for entry in entries:
            clashes = (self._judge.clash(food, entry.ingredient) for food in query.ingredients)
            if clash := next(filter(None, clashes), None):
                entry.note = replace(entry.note or Note(()), clash=clash)

    def about(self, food: Ingredient, partner: Ingredient) -> Note:
        """Return the note on one pair, outside any list."""
        course = self._course(food, partner, None)
        point = self._best(food, partner, course, Counter())
        points = (point,) if point else ()
        return Note(points, self.use(food, partner, course), is_general=True)

    def _find_brought(self, partner: Ingredient, besides: str = "") -> Point | None:
        """Return what a food brings to any dish: its clearest tastes and aromas, or its texture."""
        if not (profile := self._written.tastes.profile(partner)):
            return None
        things = [("quality", taste) for taste in profile.tastes if taste != besides]
        things[1:1] = [("scent", aroma) for aroma in self._telling(partner)[:1]]
        is_felt = profile.use not in POURED and partner.role != "aromatic"
        if is_felt and profile.texture not in (*PLAIN_TEXTURES, besides):
            things.append(("texture", profile.texture))
        things = things or [("scent", aroma) for aroma in profile.aromas[:1]]
        return Point(BRINGS, things=tuple(things[:THINGS_BROUGHT])) if things else None

    def _points(
        self, entry: Entry, query: Query, course: Course, mix: Mix, said: Counter[str]
    ) -> tuple[Point, ...]:
        """With several foods, say what the partner does for each that it is known to suit."""
        partner, foods = entry.ingredient, query.ingredients
        if len(foods) == 1:
            points = [self._best(entry.subject, partner, course, said)]
        else:
            suited = [
                food
                for food in foods
                if self._scorer.rating(food, partner.index, mix)
                or self._judge.is_written(food, partner)
            ]
            points = list(self._for_several(suited or [entry.subject], partner, mix, said))
        said.update(point.reason for point in points if point)
        return tuple(filter(None, points))

    def _for_several(
        self, foods: list[Ingredient], partner: Ingredient, mix: Mix, said: Counter[str]
    ) -> Iterator[Point | None]:
        """Yield two points at most, which between them name all the foods."""
        by_point: dict[Point, list[Ingredient]] = {}
        for food in foods:
            point = self._best(food, partner, self._course(food, partner, mix), said)
            if point and point.reason != BRINGS:
                by_point.setdefault(point, []).append(food)
        ranked = sorted(by_point, key=lambda point: (-len(by_point[point]), said[point.reason]))
        if not ranked:
            yield (point := self.brought(partner)) and replace(point, foods=tuple(foods))
            return
        yield replace(ranked[0], foods=tuple(by_point[ranked[0]]))
        if rest := [food for food in foods if food not in by_point[ranked[0]]]:
            second = next((point for point in ranked if by_point[point] == rest), Point(PROVEN))
            yield replace(second, foods=tuple(rest))

    def _best(
        self, food: Ingredient, partner: Ingredient, course: Course, said: Counter[str]
    ) -> Point | None:
        tastes = self._written.tastes
        if not (profile := tastes.profile(partner)):
            return None
        traits, telling = tastes.traits(food), self._telling(partner)
        aroma = next(iter(telling or profile.aromas), None)
        principles = self._written.principles.between(tastes.traits(partner), traits, course)
        choices = [(each.worth, each.reason, aroma) for each in principles]
        choices += [
            (WORTHS[ECHO], ECHO, a) for a in telling if a in traits and a not in COMMON_AROMAS
        ]
        best, most = None, -inf
        for worth, reason, scent in choices:
            if (left := worth * REPEATED ** said.get(reason, 0)) > most:
                best, most = Point(reason, scent), left
        return best if most >= WORTHS[BRINGS] else self.brought(partner) or best

    def _particular_aroma(self, partner: Ingredient) -> str | None:
        aromas = self._telling(partner)
        return aromas[0] if aromas and aromas[0] not in COMMON_AROMAS else None

    def _find_telling(self, food: Ingredient) -> list[str]:
        """Return the aromas that a cook could not read from the food's name."""
        profile = self._written.tastes.profile(food)
        return [
            aroma
            for aroma in (profile.aromas if profile else ())
            if NAMESAKES.get(aroma, aroma) not in food.base.name + food.name
            and food.role not in OBVIOUS.get(aroma, ())
        ]

    def _course(self, food: Ingredient, partner: Ingredient, mix: Mix | None) -> Course:
        """Return the course, of those in the mix, in which the two are likeliest to meet."""
        own, other = self._courses.shares_of(food), self._courses.shares_of(partner)
        return max(mix or own, key=lambda course: own[course] ** 2 * other[course])

    def use(self, food: Ingredient, partner: Ingredient, course: Course) -> str | None:
        """Return the partner's tip for the course, so that nothing is roasted for a cocktail."""
        tastes = self._written.tastes
        if not (profile := tastes.profile(partner)):
            return None
        own, beside = tastes.traits(partner), tastes.traits(food)
        if "main" in own and partner.role in CENTREPIECES:
            return None  # how the meat is cooked depends on the dish, not on what is beside it
        is_cocktail = course is Course.DRINK and "spirit" in own | beside
        row = self._written.uses[profile.use]
        tip = row["cocktail" if is_cocktail else course]
        return (
            tip if tip and (is_cocktail or self._condition(row["beside"]).holds(beside)) else None
        )


def _says_more(title: str, entry: Entry) -> bool:
    """Tell whether a dish's title is more than the names of the two foods."""
    return not all(food.base.name in title.lower() for food in (entry.subject, entry.ingredient))
