"""People who ask at random, and what each may expect, given all that was sent before."""

import random
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any

from benchmarks.features import Feature, features
from benchmarks.queries import Queries
from benchmarks.soak.storm import Storm
from bot.views.locale import Locale
from engine import Engine, Ingredient
from tests.fake_telegram.people import Person

IN_GROUPS = 0.2
PRIVATE = 0
LISTS = ("one food", "with a typo", "five foods", "in a cuisine", "diet and exclusion")
NAME_THEIR_FOOD = ("surprise", "swap", "why", "drink", "chart", "taste", "balance", "bridge")
OTHERS = (
    "a plain question",
    "cook",
    "dish",
    "season",
    "side",
    "menu",
    "convert",
    "a sentence",
    "a long text",
)
RARE = {"chart": 0.005, "a long text": 0.05}  # against 1 for the other features
SENTENCES = (
    "what does {} taste like",
    "{} and {}, what's missing?",
    "what links {} and {}",
    "what should I serve with {}",
    "plan three dinners with {}",
    "how many grams is a cup of {}",
    "how long does {} keep",
)
ALLERGIES = {"I'm vegan": "vegan", "I'm vegetarian": "vegetarian", "I'm coeliac": "gluten-free"}


class Kind(Enum):
    MESSAGE = auto()
    TAP = auto()
    INLINE = auto()


@dataclass
class Question:
    kind: Kind
    key: object  # of its replies in the storm
    language: str
    diets: frozenset[str]  # saved before it was sent
    names: Sequence[str] = ()  # the reply must say one of these
    is_list: bool = False  # of foods, which must suit the diets
    may_be_empty: bool = False
    toast: str = ""
    text: str = ""  # of a lookup, to show if it fails
    at: float = field(default_factory=time.monotonic)


def _further_features(queries: Queries) -> dict[str, Feature]:
    def sentence() -> str:
        return queries.chance.choice(SENTENCES).format(*queries.common_foods(2))

    def long_text() -> str:
        return "We have guests tonight and I would like to make something nice. " * 8 + sentence()

    return {
        "taste": Feature("taste", queries.name),
        "balance": Feature("balance", partial(queries.fridge, 3)),
        "bridge": Feature("bridge", partial(queries.several, 2)),
        "side": Feature("side", queries.dish),
        "menu": Feature("menu", partial(queries.fridge, 1)),
        "convert": Feature("convert", lambda: f"2 cups {queries.fridge(1)}"),
        "a sentence": Feature(None, sentence),
        "a long text": Feature(None, long_text),
    }


class Crowd:
    def __init__(self, storm: Storm, engine: Engine, size: int) -> None:
        self.questions: list[Question] = []
        # What must be stored in the end: by chat and user, each setting with its values.
        self.settings: dict[tuple[int, int], dict[str, set[object]]] = defaultdict(dict)
        self._storm, self._engine = storm, engine
        self._chance, self._queries = random.Random(0), Queries(engine)
        self._locales = {code: Locale.of(engine, code) for code in engine.reader.books}
        self._features = features(self._queries) | _further_features(self._queries)
        self._people = [
            Person(storm, 10_000 + n, self._chance.choice(list(self._locales))) for n in range(size)
        ]
        self._tables: dict[int, set[str]] = defaultdict(set)
        self._tapped: set[object] = set()

    def ask_something(self) -> None:
        person = self._chance.choice(self._people)
        if self._chance.random() < IN_GROUPS:
            person = person.in_group(-(person.id // 2))
        weights = {self._look_up: 53, self._type: 23, self._tap: 12, self.save_diet: 8,
                   self._stock: 3, self._save_cuisine: 1, self._state_allergy: 3}  # fmt: skip
        self._chance.choices(list(weights), list(weights.values()))[0](person)

    def say(self, person: Person, text: str) -> int:
        topic = next(self._storm.ids)
        place = {"message_thread_id": topic, "is_topic_message": True}
        self._storm.push({"message": person.message(text, date=int(time.time()), **place)})
        return topic

    def save_diet(self, person: Person) -> None:
        diet = self._chance.choice(self._engine.diets.names)
        self._add_diet(person, diet, f"/diet {diet}")

    def _state_allergy(self, person: Person) -> None:
        words, diet = self._chance.choice(list(ALLERGIES.items()))
        self._add_diet(person, diet, f"/pair what goes with {self._queries.fridge(1)}? {words}")

    def _add_diet(self, person: Person, diet: str, text: str) -> None:
        self.settings[person.group or PRIVATE, person.id].setdefault("diets", set()).add(diet)
        if person.group:
            self._tables[person.group].add(diet)
        label = self._locales[person.language].label("diet", diet)
        self._expect(person, Kind.MESSAGE, self.say(person, text), [label])

    def _stock(self, person: Person) -> None:
        text = self._queries.fridge(1)
        if person.group or not (foods := self._foods(person, text)):
            return self._look_up(person)
        food = foods[0]
        self.settings[PRIVATE, person.id].setdefault("pantry", set()).add(food.id)
        name = self._locales[person.language].name(food)
        return self._expect(person, Kind.MESSAGE, self.say(person, f"/pantry {text}"), [name])

    def _save_cuisine(self, person: Person) -> None:
        cuisine = self._chance.choice(list(self._engine.cuisines))
        label = self._locales[person.language].label("cuisine", cuisine)
        self.settings[PRIVATE, person.id]["cuisine"] = {cuisine}
        self._expect(person, Kind.MESSAGE, self.say(person, f"/cuisine {label}"), [label])

    def _look_up(self, person: Person) -> None:
        names = [*LISTS, *NAME_THEIR_FOOD, *OTHERS]
        [name] = self._chance.choices(names, [RARE.get(name, 1) for name in names])
        feature = self._features[name]
        text = feature.text()
        command = feature.command or ("pair" if person.group else None)  # privacy mode
        foods = () if name in OTHERS else self._foods(person, text)
        self._expect(
            person,
            Kind.MESSAGE,
            self.say(person, f"/{command} {text}" if command else text),
            [self._locales[person.language].name(food) for food in foods],
            is_list=bool(foods) and name in (*LISTS, "surprise"),
            may_be_empty=name == "surprise",  # a rare food has none
            text=text,
        )

    def _type(self, person: Person) -> None:
        person = Person(self._storm, person.id, person.language)  # a query names no group
        text = self._queries.keystroke()
        update = person.typing(text)
        self._storm.push(update)
        self._expect(person, Kind.INLINE, update["inline_query"]["id"], is_list=True)

    def _tap(self, person: Person) -> None:
        shown, more = (
            self._storm.latest.get(person.chat_id),
            self._locales[person.language]._("More"),
        )
        is_pairing = shown and len(shown.names) == 10 and more in shown.buttons
        if not is_pairing or shown.message_id in self._tapped:
            return self._look_up(person)
        self._tapped.add(shown.message_id)
        update = person.tapping(shown, shown.buttons[more])
        self._storm.push(update)
        toast = update["callback_query"]["id"]
        return self._expect(person, Kind.TAP, ("edit", shown.message_id), is_list=True, toast=toast)

    def _foods(self, person: Person, text: str) -> tuple[Ingredient, ...]:
        """None unless the text is plain names. What the encoder hears depends on the chat."""
        reader = self._engine.reader
        is_plain = reader.is_instant(text, person.language)
        return reader.read(text, person.language).query.ingredients if is_plain else ()

    def _expect(
        self, person: Person, kind: Kind, key: object, names: Sequence[str] = (), **details: Any
    ) -> None:
        own = self.settings.get((PRIVATE, person.id), {}).get("diets", set())
        diets = frozenset(own | self._tables.get(person.group, set()))
        self.questions.append(Question(kind, key, person.language, diets, names, **details))
