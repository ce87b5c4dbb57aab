"""One language's names and kitchen words, indexed for look-up."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import Stemmer

from engine.knowledge.catalogue import Language
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.reader.cues import CueBook
from engine.reader.edits import nearest_texts
from engine.reader.stems import StemIndex
from engine.reader.text import fold, phrase, phrases, tokenise

# A word listed under several kinds takes the first of these.
KINDS = (
    "diet", "without", "free", "or", "and", "with", "aside", "cuisine",
    "class", "product", "discard", "amount", "preparation", "chatter",
)  # fmt: skip
CONTEXTS = ("purpose", "dish", "season", "course")  # a shared word takes the last


class Meaning(NamedTuple):
    """All that a phrase can mean in one language: "clove" is a spice and an amount."""

    ingredient: Ingredient | None = None
    kind: str = ""
    key: str = ""  # which diet or cuisine
    avoided_by: str = ""  # the diet that it asks for after "no"


_NO_MEANING = Meaning()


class Context(NamedTuple):
    field: str  # one of CONTEXTS
    key: str


class Phrasebook:
    """The indexes are made on first use, so a plain English query pays for no other language."""

    def __init__(
        self,
        code: str,
        language: Language,
        lexicon: Lexicon,
        meaning: Callable[..., Meaning] = Meaning,
    ) -> None:
        """`meaning` may be a cache, through which books share their like meanings."""
        self._meaning = meaning
        self.code = code
        self._language = language
        self._ingredients = lexicon.ingredients
        self._by_name = lexicon.by_name
        self.cues = CueBook(language)

    @property
    def own_name(self) -> str:
        return self._language.settings["name"]

    @property
    def modifier_side(self) -> str:
        return self._language.settings["modifier"]

    @property
    def cuisine(self) -> str | None:
        """What those who name their foods in this language probably cook."""
        return self._language.settings.get("cuisine")

    @property
    def joins_words(self) -> bool:
        return "compounds" in self._language.settings

    @cached_property
    def is_latin(self) -> bool:
        return fold(self.own_name).isascii()

    @cached_property
    def _stemmer(self) -> Any:
        return Stemmer.Stemmer(self._language.settings["stemmer"], 0)

    @cached_property
    def _letters(self) -> dict[int, str]:
        """Lets a language without a stemmer borrow a close relative's."""
        pairs = self._language.settings.get("letters", "").split("|")
        return {ord(pair[0]): pair[1] for pair in pairs if pair}

    @cached_property
    def compound_endings(self) -> tuple[str, ...]:
        """What may be written in one word with a food: "onionless", "Kürbissuppe"."""
        contexts = self.contexts.items() if self.joins_words else ()
        kinds = (text for text, context in contexts if context.field == "dish")
        return tuple(sorted({*self.cues.compound_endings, *kinds}, key=lambda e: (-len(e), e)))

    def name(self, ingredient: Ingredient) -> str:
        return self._language.names[ingredient.index].partition("|")[0] or ingredient.name

    def label(self, kind: str, key: str) -> str:
        """How a diet, a cuisine or an aroma is shown."""
        return self._language.words.get(kind, {}).get(key, [key])[0]

    def keys(self, kind: str) -> dict[str, str]:
        """Each key of that kind, by itself and by its words."""
        listed = self._language.words.get(kind, {})
        return {phrase(text): key for key, texts in listed.items() for text in (*texts, key)}

    def names(self) -> Iterator[tuple[str, Ingredient]]:
        for ingredient, names in zip(self._ingredients, self._language.names, strict=True):
            for name in filter(None, names.split("|")):
                yield name, ingredient

    def stems(self, words: Sequence[str]) -> list[str]:
        if self._letters:
            words = [word.translate(self._letters) for word in words]
        stems: list[str] = self._stemmer.stemWords(words)
        return stems

    def heads(self, ingredient: Ingredient) -> list[str]:
        """The stems of words that may follow its name and change nothing: "sriracha sauce"."""
        names = [self.name(family) for family in (ingredient, *ingredient.ancestors())]
        forms = self._language.words.get("form", {}).get(ingredient.role, [])
        at = 0 if self.modifier_side == "after" else -1
        return self.stems([phrase(name).split(" ")[at] for name in (*names, *forms)])

    def covered(self, words: Sequence[str]) -> tuple[Ingredient, ...]:
        """All that a ruled-out word may mean: "pimenta" is black pepper or chili."""
        names = self.cues.covered.get(" ".join(words))
        return tuple(self._by_name[name] for name in names.split("+")) if names else ()

    def one_slip_from(self, word: str) -> list[Ingredient]:
        near = nearest_texts(word, self._short_names, edits=1, limit=5)
        return [food for name, _, _ in near if (food := self.exact[name].ingredient)]

    @cached_property
    def _short_names(self) -> list[str]:
        return [text for text, m in self.exact.items() if m.ingredient and " " not in text]

    def spells(self, ingredient: Ingredient, typed: str) -> bool:
        """Whether a name of the ingredient is written just so, accents and all."""
        names = self._language.names[ingredient.index].casefold()
        typed = typed.casefold()
        return typed in names.split("|") or typed in " ".join(tokenise(names)).split(" | ")

    def spells_context(self, context: Context, typed: str) -> bool:
        listed = self._language.words.get(context.field, {}).get(context.key, [])
        return typed.casefold() in map(str.casefold, listed)

    def all_names(self, ingredient: Ingredient) -> list[str]:
        return self._language.names[ingredient.index].casefold().split("|")

    @cached_property
    def exact(self) -> dict[str, Meaning]:
        meaning = self._meaning
        meanings: dict[str, Meaning] = {}
        for ingredient, names in zip(self._ingredients, self._language.names, strict=True):
            meanings.update(dict.fromkeys(phrases(names), meaning(ingredient)))
        for kind in ("allergen", *reversed(KINDS)):
            for key, words in self._language.words.get(kind, {}).items():
                for word in phrases("|".join(words)):
                    food, _, _, avoided_by = meanings.get(word, _NO_MEANING)
                    if kind == "allergen":
                        meanings[word] = meaning(food, avoided_by=key)
                    else:
                        meanings[word] = meaning(food, kind, key, avoided_by)
        meanings.pop("", None)
        return meanings

    @cached_property
    def by_stem(self) -> StemIndex:
        words = list({word for text in self.exact for word in text.split(" ")})
        stem = dict(zip(words, self.stems(words), strict=True))
        entries = [(" ".join([stem[w] for w in text.split(" ")]), text) for text in self.exact]
        taken = {stems for stems, _ in entries}
        further = {**dict(self._reversed(entries)), **dict(self._other_cases())}
        return StemIndex([*entries, *(entry for entry in further.items() if entry[0] not in taken)])

    def _reversed(self, entries: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """In some languages an adjective may stand on either side. A hazard is never guessed."""
        for stems, text in reversed(entries) if self.modifier_side == "either" else ():
            food = self.exact[text].ingredient
            if stems.count(" ") == 1 and food and food.role != "hazard":
                yield " ".join(reversed(stems.split(" "))), text

    def _other_cases(self) -> Iterator[tuple[str, str]]:
        """The stemmer takes "сметана" for a verb, and "сметану" for the noun that it is."""
        if ending := self._language.settings.get("case_ending"):
            names = self._short_names
            inflected = [name.removesuffix("а") + ending for name in names]
            yield from zip(self.stems(inflected), names, strict=True)

    @cached_property
    def contexts(self) -> dict[str, Context]:
        """Apart from `exact`, so that "homemade bread" in a recipe line stays bread."""
        return {
            phrase(text): Context(field, key)
            for field in CONTEXTS
            for key, texts in self._language.words.get(field, {}).items()
            for text in texts
        }

    @cached_property
    def contexts_by_stem(self) -> dict[str, Context]:
        return {" ".join(self.stems(text.split(" "))): c for text, c in self.contexts.items()}

    @cached_property
    def context_openings(self) -> frozenset[str]:
        return frozenset(key.partition(" ")[0] for key in self.contexts_by_stem)
