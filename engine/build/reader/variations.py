"""Other sentences that the writers might have typed, drawn anew for each epoch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from engine.build.reader.sentences import Example, Phrase
from engine.query import Intent
from engine.reader.intents import TRAITS, Gives
from engine.reader.reader import Reader
from engine.reader.sentences.encoder import WINDOW
from engine.reader.sentences.roles import RULING_OUT, Role
from engine.reader.text import BREAKS, fold, tokenise

_FOODS = frozenset({Role.WANTED, Role.PROPOSED, Role.RULED_OUT, Role.LASTING, Role.LACKING})
# Their foods decide little, so any others will do, and as many.
_OF_ANY_FOODS = frozenset({Intent.PAIR, Intent.COOK, Intent.SURPRISE, Intent.DIET, Intent.STOCK})
_OF_TELLING_FOODS = frozenset({Intent.DRINK, Intent.SIDE, Intent.EMERGENCY, Intent.OTHER})
_MERE_TALK = frozenset({Intent.HELLO, Intent.THANKS, Intent.OTHER})
_MORE_NAMES = (1, 1, 1, 2, 2, 3, 4, 6, 14)
_COMMA = Phrase(Role.NONE, (",",))


@dataclass(frozen=True)
class Rates:
    """How often each change is made."""

    other_name: float = 0.25  # of a marked name
    from_lexicon: float = 0.5  # of those that are foods; the rest come from other sentences
    longer_list: float = 0.08
    no_punctuation: float = 0.3  # of a sentence
    no_accents: float = 0.15
    slip: float = 0.2
    strange_name: float = 0.06  # of what is ruled out, as its place alone must tell
    any_last_action: float = 0.4
    command: float = 0.15
    only_names: float = 0.4  # of those with a command
    joined: float = 0.12  # further sentences, which join a restriction to a question
    rambling: float = 0.03  # which have other talk around the question
    long_label: float = 0.02  # and which hold a window of a long label


class Variations:
    def __init__(self, examples: Sequence[Example], reader: Reader, random: Random) -> None:
        self._examples, self._random, self._rates = examples, random, Rates()
        self._afters = sorted({example.after for example in examples if example.after})
        self._names = {
            code: [tuple(tokenise(book.name(food))) for food in reader.lexicon.ingredients]
            for code, book in reader.books.items()
        }
        self._food_words = {name[-1].lower() for names in self._names.values() for name in names}
        self._marked: dict[tuple[str, Role], list[tuple[str, ...]]] = defaultdict(list)
        self._statements: dict[str, list[Example]] = defaultdict(list)
        self._talk: dict[str, list[Example]] = defaultdict(list)
        self._questions, self._labelled = [], []
        for example in examples:
            roles = {phrase.role for phrase in example.phrases}
            for phrase in example.phrases:
                self._marked[example.language, phrase.role].append(phrase.words)
            if example.intent is Intent.DIET:
                if roles & RULING_OUT:
                    self._statements[example.language].append(example)
            elif example.intent in _MERE_TALK and roles == {Role.NONE}:
                self._talk[example.language].append(example)
            elif Role.LABEL in roles:
                self._labelled.append(example)
            elif TRAITS[example.intent].gives is Gives.ADVICE and roles & {Role.WANTED, Role.DISH}:
                self._questions += [] if roles & RULING_OUT else [example]

    def epoch(self) -> list[Example]:
        size, rates = len(self._examples), self._rates
        joined = self._sample(self._questions, rates.joined * size)
        labelled = self._sample(self._labelled, rates.long_label * size)
        examples = [*self._examples, *map(self._joined, joined), *map(self._long_label, labelled)]
        ours = [e for e in examples if TRAITS[e.intent].gives is Gives.ADVICE and not e.after]
        examples += map(self._rambling, self._sample(ours, rates.rambling * size))
        return [self._situated(self._retyped(self._renamed(each))) for each in examples]

    def _sample(self, examples: Sequence[Example], count: float) -> list[Example]:
        return self._random.choices(examples, k=int(count)) if examples else []

    def _happens(self, rate: float) -> bool:
        return self._random.random() < rate

    def _joined(self, question: Example) -> Example:
        statements = self._statements[question.language] or [question]
        parts = [question.phrases, self._random.choice(statements).phrases]
        first, second = self._random.sample(parts, 2)
        link = [_COMMA] if self._happens(0.5) and first[-1].words[-1] not in BREAKS else []
        return question._replace(phrases=[*first, *link, *second])

    def _rambling(self, example: Example) -> Example:
        talk = self._sample(self._talk[example.language], self._random.randint(1, 8))
        parts = [each.phrases for each in talk]
        parts.insert(self._random.choice([0, len(parts)]), example.phrases)
        return example._replace(phrases=[phrase for part in parts for phrase in part])

    def _long_label(self, example: Example) -> Example:
        """Lengthen the label, and keep the window at the text's start, middle or end."""
        labels = self._random.choices(self._marked[example.language, Role.LABEL], k=12)
        words = tuple(word for label in labels for word in (*label, ","))
        at = next(at for at, each in enumerate(example.phrases) if each.role is Role.LABEL)
        before, after = example.phrases[:at], example.phrases[at + 1 :]
        before, after = self._random.choice([(before, []), ([], []), ([], after)])
        start = 0 if before else self._random.randrange(8)
        label = Phrase(Role.LABEL, words[start:][: max(WINDOW - len(before) - len(after), 8)])
        return example._replace(phrases=[*before, label, *after])

    def _renamed(self, example: Example) -> Example:
        if example.intent in _OF_TELLING_FOODS:
            return example
        return example._replace(phrases=[*self._other_names(example)])

    def _other_names(self, example: Example) -> Iterator[Phrase]:
        book_names = self._names[example.language]
        for phrase in example.phrases:
            role = phrase.role
            written = self._marked[example.language, role]
            is_free = role is Role.DISH or (role in _FOODS and role not in RULING_OUT)
            if is_free and self._happens(self._rates.other_name):
                is_rare = role is not Role.DISH and self._happens(self._rates.from_lexicon)
                phrase = Phrase(role, self._random.choice(book_names if is_rare else written))
            elif (
                role in _FOODS
                and phrase.words[-1].lower() in self._food_words
                and self._happens(0.3)
            ):
                # A diet's name cannot stand where a food's does, so only foods change places.
                phrase = Phrase(role, self._random.choice(book_names))
            if role in (Role.RULED_OUT, Role.LASTING) and self._happens(self._rates.strange_name):
                language = self._random.choice([example.language, *self._names])
                word = self._random.choice(self._names[language])[-1]
                phrase = Phrase(role, (self._mistyped(word),))
            yield phrase
            may_grow = role in _FOODS and (example.intent in _OF_ANY_FOODS or role is Role.LASTING)
            if may_grow and self._happens(self._rates.longer_list):
                link = [_COMMA] if self._happens(0.6) else []
                for words in self._random.choices(written, k=self._random.choice(_MORE_NAMES)):
                    yield from (*link, Phrase(role, words))

    def _retyped(self, example: Example) -> Example:
        phrases = list(example.phrases)
        if self._happens(self._rates.no_punctuation):
            phrases = [p for p in phrases if p.role or p.words[0] not in BREAKS] or phrases
        if self._happens(self._rates.no_accents):
            phrases = [Phrase(p.role, tuple(fold(word) for word in p.words)) for p in phrases]
        if phrases and self._happens(self._rates.slip):
            at = self._random.randrange(len(phrases))
            role, (first, *rest) = phrases[at]
            phrases[at] = Phrase(role, (self._mistyped(first), *rest))
        return example._replace(phrases=phrases)

    def _mistyped(self, word: str) -> str:
        if len(word) < 4:
            return word
        at = self._random.randrange(1, len(word) - 1)
        slip = self._random.choice(
            [word[at + 1], word[at + 1] + word[at], word[at] + word[at : at + 2]]
        )
        return word[:at] + slip + word[at + 2 :]

    def _situated(self, example: Example) -> Example:
        """Give a sentence that stands alone a last action or a command, which change nothing."""
        if example.after:
            return example
        gives = TRAITS[example.intent].gives
        has_subject = any(p.role in (Role.WANTED, Role.DISH) for p in example.phrases)
        is_ours = gives not in (Gives.TALK, Gives.REFUSAL)
        if self._afters and self._happens(self._rates.command):
            if not is_ours:
                return example._replace(command=self._random.choice(self._afters))
            is_plain = {p.role for p in example.phrases}.isdisjoint({*RULING_OUT, Role.LIFTED})
            if has_subject and is_plain and self._happens(self._rates.only_names):
                first = next(at for at, phrase in enumerate(example.phrases) if phrase.role)
                example = example._replace(phrases=example.phrases[first:])
            if example.intent in (Intent.STOCK, Intent.UNSTOCK):
                return example._replace(command=Intent.PANTRY)
            return example._replace(command=example.intent)
        stands_alone = has_subject or not is_ours or example.intent is Intent.DIET
        if self._afters and stands_alone and self._happens(self._rates.any_last_action):
            return example._replace(after=self._random.choice(self._afters))
        return example
