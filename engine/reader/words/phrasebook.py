"""One language's names and kitchen words, indexed for look-up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import get_args

from engine.knowledge.catalogue import ENGLISH, Language
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.packed import PackedDict
from engine.reader.text import fold, phrase, phrases, tokenise
from engine.reader.words.contexts import ContextBook
from engine.reader.words.cues import CueBook
from engine.reader.words.edits import edits_between
from engine.reader.words.meanings import ListedKind, Meaning
from engine.reader.words.stems import StemIndex, WordStemmer
from engine.reader.words.tables import WordTables

_NO_MEANING = Meaning()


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
        self._lexicon = lexicon
        self.tables = WordTables(language.folder)
        self.cues = CueBook(self.tables)
        self.contexts = ContextBook(self.tables, self.stems)
        self.keyed = cache(lambda kind: ContextBook(self.tables, self.stems, [kind]))

    def prepare(self) -> None:
        self.cues.prepare()
        self.contexts.prepare()
        self._by_stem.prepare()

    @property
    def own_name(self) -> str:
        return self.tables.settings["name"]

    @cached_property
    def modifier_side(self) -> str:
        """Where an adjective stands: "before" its noun, "after" it, or on "either" side."""
        return self.tables.settings["modifier"]

    @property
    def cuisine(self) -> str | None:
        """What those who name their foods in this language probably cook."""
        return self.tables.settings.get("cuisine")

    @property
    def joins_words(self) -> bool:
        return "compounds" in self.tables.settings

    @cached_property
    def is_latin(self) -> bool:
        return fold(self.own_name).isascii()

    @cached_property
    def compound_endings(self) -> tuple[str, ...]:
        """What may be written in one word with a food: "onionless", "Kürbissuppe"."""
        contexts = self.contexts.exact.items() if self.joins_words else ()
        kinds = (text for text, context in contexts if context.field == "dish")
        return tuple(sorted({*self.cues.compound_endings, *kinds}, key=lambda e: (-len(e), e)))

    def name(self, ingredient: Ingredient) -> str:
        return self._language.names[ingredient.index].partition("|")[0] or ingredient.name

    def names(self) -> Iterator[tuple[str, Ingredient]]:
        for ingredient, names in zip(self._lexicon.ingredients, self._language.names, strict=True):
            for name in filter(None, names.split("|")):
                yield name, ingredient

    def all_names(self, ingredient: Ingredient) -> list[str]:
        return self._language.names[ingredient.index].casefold().split("|")

    def spells(self, ingredient: Ingredient, typed: str) -> bool:
        """Whether a name of the ingredient is written just so, accents and all."""
        names = self._language.names[ingredient.index].casefold()
        typed = typed.casefold()
        return typed in names.split("|") or typed in " ".join(tokenise(names)).split(" | ")

    def label(self, kind: str, key: str) -> str:
        """How a diet, a cuisine or an aroma is shown."""
        return self.tables.listed(kind).get(key, key).partition("|")[0]

    def keys(self, kind: str) -> dict[str, str]:
        """Each key of that kind, by itself and by its words."""
        by_itself = {phrase(key): key for key in self.tables.listed(kind)}
        return self.tables.keys_by_phrase(kind) | by_itself

    def heads(self, ingredient: Ingredient) -> list[str]:
        """The stems of words that may follow its name and change nothing: "sriracha sauce"."""
        names = [self.name(family) for family in (ingredient, *ingredient.ancestors())]
        forms = self.tables.words("form", ingredient.role)
        at = 0 if self.modifier_side == "after" else -1
        return self.stems([phrase(name).split(" ")[at] for name in (*names, *forms)])

    def food(self, english: str) -> Ingredient:
        return self._lexicon.by_name[english]

    def is_preparation(self, word: str) -> bool:
        """Such a word may share its stem with a dish, as "baked" does with "a bake"."""
        meaning = self.exact.get(word)
        return meaning is not None and meaning.kind == "preparation"

    def covered(self, text: str) -> tuple[Ingredient, ...]:
        """All that a ruled-out phrase may mean: "pimenta" is black pepper or chili."""
        names = self.cues.covered.get(text)
        return tuple(self._lexicon.by_name[name] for name in names.split("+")) if names else ()

    @cached_property
    def exact(self) -> Mapping[str, Meaning]:
        """By the phrase, uninflected. Every text is looked up in English, so that is not packed."""
        meanings = self._meanings()
        return meanings if self.code == ENGLISH else PackedDict(meanings)

    def _meanings(self) -> dict[str, Meaning]:
        meaning = self._meaning
        meanings: dict[str, Meaning] = {}
        for ingredient, names in zip(self._lexicon.ingredients, self._language.names, strict=True):
            food = meaning(ingredient)
            for text in phrases(names):
                meanings[text] = food
        for diet, words in self.tables.listed("allergen").items():
            for text in phrases(words):
                meanings[text] = meaning(meanings.get(text, _NO_MEANING).ingredient, "", "", diet)
        for kind in reversed(get_args(ListedKind)):
            for key, words in self.tables.listed(kind).items():
                for text in phrases(words):
                    earlier = meanings.get(text, _NO_MEANING)
                    meanings[text] = meaning(earlier.ingredient, kind, key, earlier.avoided_by)
        meanings.pop("", None)
        return meanings

    @cached_property
    def phrases(self) -> Sequence[str]:
        """Those of `exact`, in alphabetical order. The other indexes share this list."""
        return self.exact.sorted_keys if isinstance(self.exact, PackedDict) else sorted(self.exact)

    def stems(self, words: Sequence[str]) -> list[str]:
        return self.stemmer.stems(words)

    def reach(self, stem: str) -> int:
        """The most words in a phrase that may start with the stem."""
        words = self._by_stem.section(stem).reach.get(stem, 1)
        return max(words, 2) if self.modifier_side == "either" else words

    def with_stems(self, stems: Sequence[str]) -> list[str]:
        """The phrases that have them. A hazard is never found by turning a name round."""
        found = self._by_stem.phrases(stems)
        if found or len(stems) != 2 or self.modifier_side != "either":
            return found
        turned = self._by_stem.phrases(stems[::-1])
        return [t for t in turned if self.exact[t].ingredient and not self.exact[t].is_hazard][:1]

    def inflected(self, words: Sequence[str], stems: Sequence[str]) -> Meaning | None:
        """Of the phrases with these stems, the nearest in spelling; none if two foods tie."""
        texts = self.with_stems(stems)
        if len(texts) <= 1:
            return self.exact[texts[0]] if texts else None
        typed = " ".join(words)
        if (singular := typed.removesuffix("s")) in texts:  # "cherry stones" is no "cherry stoned"
            return self.exact[singular]
        edits = {text: edits_between(typed, text) for text in texts}
        nearest = [self.exact[text] for text in texts if edits[text] == min(edits.values())]
        foods = {meaning.ingredient: meaning for meaning in nearest if meaning.ingredient}
        return None if len(foods) > 1 else next(iter(foods.values()), nearest[0])

    @cached_property
    def stemmer(self) -> WordStemmer:
        return WordStemmer(self.tables.settings)

    @cached_property
    def _by_stem(self) -> StemIndex:
        return StemIndex(self.phrases, self.exact, self.stemmer)
