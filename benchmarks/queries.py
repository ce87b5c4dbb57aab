"""Seeded queries from the whole lexicon, rare foods included: none is chosen or tuned to."""

import random
from itertools import accumulate

from engine import Engine

QUESTIONS = (
    "what goes with {}?",
    "which herbs go well with {}",
    "I'm out of {}, what can I use instead?",
    "is {} any good with {}?",
    "what can I cook with {}, {} and {}?",
    "what should I drink with {}",
    "{} ideas, but my son is allergic to {}",
)
DISHES = ("borscht", "pad thai", "moussaka", "tiramisu", "negroni", "shakshuka", "ratatouille",
          "carbonara", "gazpacho", "bibimbap", "goulash", "falafel")  # fmt: skip


class Queries:
    def __init__(self, engine: Engine, seed: int = 0) -> None:
        self.chance = random.Random(seed)
        self._cuisines = [engine.reader.books["en"].label("cuisine", c) for c in engine.cuisines]
        foods = [i for i in engine.lexicon.ingredients if not i.is_group]
        self.names = [food.name for food in foods]
        self._use = list(accumulate(engine.corpus.recipes[[i.index for i in foods]].tolist()))
        self._diets = engine.diets.names

    def name(self) -> str:
        return self.chance.choice(self.names)

    def several(self, count: int) -> str:
        return ", ".join(self.chance.sample(self.names, count))

    def common_foods(self, count: int) -> list[str]:
        """As common as they are in recipes."""
        foods: set[str] = set()
        while len(foods) < count:
            foods.update(self.chance.choices(self.names, cum_weights=self._use))
        return sorted(foods)

    def fridge(self, count: int) -> str:
        return ", ".join(self.common_foods(count))

    def question(self) -> str:
        return self.chance.choice(QUESTIONS).format(*self.chance.sample(self.names, 3))

    def measure(self) -> str:
        return f"{self.chance.randint(1, 5)} cups {self.fridge(1)} in grams"

    def label(self, foods: int = 15) -> str:
        return f"is this {self.chance.choice(self._diets)}? Ingredients: {self.fridge(foods)}"

    def dish(self) -> str:
        return self.chance.choice(DISHES)

    def cuisine_name(self) -> str:
        return self.chance.choice(self._cuisines)

    def typo(self) -> str:
        """One letter dropped, doubled or swapped with the next."""
        while len(name := self.name()) < 5:
            pass
        at = self.chance.randrange(1, len(name) - 1)
        slip = self.chance.choice(
            [name[at + 1], name[at] * 2 + name[at + 1], name[at + 1] + name[at]]
        )
        return name[:at] + slip + name[at + 2 :]

    def cuisine(self) -> str:
        return f"{self.name()}, {self.cuisine_name()}"

    def diet(self) -> str:
        return f"{self.name()}, {self.chance.choice(self._diets)}, no {self.name()}"

    def keystrokes(self) -> list[str]:
        name = self.name()
        return [name[:length] for length in range(1, len(name) + 1)]

    def keystroke(self) -> str:
        return self.chance.choice(self.keystrokes())

    def longest(self) -> dict[str, str]:
        """Messages of 4,096 characters that are meant to be slow."""
        chance = self.chance

        def nonsense(length: int, letters: str = "abcdeghilmnoprstu") -> str:
            return " ".join("".join(chance.choices(letters, k=length)) for _ in range(2048))

        texts = {
            "nonsense words": nonsense(9),
            "short nonsense": nonsense(2),
            "Cyrillic nonsense": nonsense(3, "аеиклмнорст"),
            "one-letter words": "a e de y о " * 400,
            "starts of names": "red hot sweet cream of chicken x " * 130,
            "many clauses": "leek,x," * 600,
            "alternatives": "leek or egg oil or " * 230,
            "exclusions": "leek " + "x free " * 600,
            "weak words": "1 leek " + "cloves " * 600,
            "unknown beside food": "1 " + "Zq oil " * 600,
            "a label": self.label(450),
            "a story": "we came home late and tired, and my son wanted leeks. " * 80,
            "brackets": "(a)" * 1400,
            "emoji": "🥦" * 4096,
            "emoji and letters": "🥦q🍋y" * 1024,
            "shared words and a stranger": "a,e,o,y," * 511 + "qqq",
            "numbers and a stranger": "1,a1g" * 818 + " qqq",
            "foreign noise": "qq a,ö " * 400,
            "one word": "ä" * 4096,
        }
        return {name: text[:4096] for name, text in texts.items()}
