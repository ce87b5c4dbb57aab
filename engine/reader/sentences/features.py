"""What the learned models are told about a sentence, and about each mention in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import combinations, pairwise

from engine.query import Intent
from engine.reader.sentences.mentions import LISTABLE, Mask, Mention
from engine.reader.sentences.tokens import Token, cues_between, skipping
from engine.reader.words.cues import AVERSE, CLAUSE_ENDS, FILLING, LINKING, RESTRICTING, Cue

_BEYOND = "|"  # the shape of what lies outside the sentence
SIDE_REACH = 8  # tokens on each side of a mention
LONGEST_SENTENCE = 80  # tokens; the intent of a longer one is told from its two ends
STEM = 5  # letters
GRAM = 4
MOST_COUNTED = 3  # foods, or words without a cue; more are told as so many
_SILENT = FILLING | {Cue.PLACE}
_ASKING = frozenset({Cue.PAIR, Cue.ASK, Cue.COOK, Cue.SURPRISE, Cue.HAVE, Cue.DRINK, Cue.WITH})
_FRAMES = {
    Intent.SWAP: "swap",
    Intent.CHECK: "check",
    Intent.WHY: "why",
    Intent.DRINK: "drink",
    Intent.SEASON: "season",
    Intent.STOCK: "pantry",
    Intent.UNSTOCK: "pantry",
    Intent.OTHER: "other",
    Intent.DISH: "dish",
}


def frame(intent: Intent) -> str:
    """Intents differ in what a wording does: "no butter" asks for butter's stand-in."""
    return _FRAMES.get(intent, "list")


def presence(shape: str) -> str:
    """The feature that says a sentence has this cue or mask."""
    return f"shape {shape}"


class Features:
    """A token's form is its word, and its shape its cue. A mention has its mask as both."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._all = tokens
        self._tokens = kept = skipping(tokens, _SILENT)
        self._shapes = [str(t.mention.mask if t.mention else t.cue) for t in kept]
        self._forms = [s if t.mention else t.word for t, s in zip(kept, self._shapes, strict=True)]
        self._places = {token.mention: at for at, token in enumerate(kept) if token.mention}
        self._cues = sorted(set(cues_between(kept)) - {Cue.NONE})
        is_averse, is_negated = (not cues.isdisjoint(self._cues) for cues in (AVERSE, RESTRICTING))
        self._signs = f"{is_averse} {is_negated} {min(self._shapes.count(Cue.NONE), MOST_COUNTED)}"
        self._listed = [at for at, shape in enumerate(self._shapes) if shape in LISTABLE]

    def of_sentence(self) -> list[str]:
        half, tokens = LONGEST_SENTENCE // 2, self._all
        if len(tokens) > LONGEST_SENTENCE:
            return Features([*tokens[:half], *tokens[-half:]]).of_sentence()
        shapes = [_BEYOND, *_squeezed(self._shapes), _BEYOND]
        forms = [
            _BEYOND,
            *(t.mention.mask if t.mention else t.word[:STEM] for t in tokens),
            _BEYOND,
        ]
        foods = min(len(self._listed), MOST_COUNTED)
        present = sorted(
            {*shapes, *(token.cue for token in self._tokens)}
            - {_BEYOND, Cue.NONE, Cue.COMMA, Cue.END}
        )
        found = [
            "bias",
            f"foods {foods}",
            f"signs {self._signs} {foods}",
            f"all {' '.join(shapes)}",
        ]
        found += [presence(shape) for shape in present]
        found += [f"shape {shape} {foods}" for shape in present]
        found += [f"both {a} {b}" for a, b in combinations(present, 2)]
        found += [f"shapes {a} {b}" for a, b in pairwise(shapes)]
        found += [f"forms {a} {b}" for a, b in pairwise(forms)]
        for token in tokens:
            if token.mention:
                found += _traits(token.mention, token.word)
            elif token.word:
                padded = f"<{token.word}>"
                found.append(padded)
                found += [padded[at : at + GRAM] for at in range(len(token.word) - 1)]
        return found

    def of_mention(self, mention: Mention, intent: Intent) -> list[str]:
        at, asked = self._places[mention], frame(intent)
        mask, others = self._shapes[at], min(len(self._listed) - (self._shapes[at] in LISTABLE), 2)
        first, last = self._list_end(at, -1, across=False), self._list_end(at, 1, across=False)
        before, after = self._side(first, -1), self._side(last, 1)
        left, right = self._outline(before), self._outline(after)
        rank = bisect_left(self._listed, at)
        found = ["bias", mask, f"{mask} {asked}", f"{mask} {asked} {others}"]
        found += [f"rank {min(rank, 2)} {others} {asked}", *_traits(mention, self._tokens[at].word)]
        kind = mask if mask in (Mask.DIET, Mask.CONTEXT) else ""
        # Words between two foods may be said of either.
        led, trailed = (bool(side) and side[-1] in LISTABLE for side in (left, right))
        around = [
            f"near {left[:1]} {right[:1]}",
            f"clause {left} {right}",
            f"left {led} {left[:1]}",
            f"right {trailed} {right[:1]}",
            f"left {left[:2]}",
            f"right {trailed} {right[:2]}",
            *(f"before {led} {shape}" for shape in left),
            *(f"after {trailed} {shape}" for shape in right),
        ]
        found += [f"{kind}{feature}" for feature in around]
        found += [f"{asked} {mask} {feature}" for feature in around[2:]]
        found += [f"{others} {feature}" for feature in around[2:]]
        found += [f"{kind}both {a} {b}" for a, b in combinations(sorted({*left, *right}), 2)]
        found += [f"{kind}sentence {cue}" for cue in self._cues]
        found += self._words("before", before) + self._words(f"after {trailed}", after)
        found += [f"anywhere before {shape}" for shape in left]
        stance = self._stance([*before, *after]) + (" trailed" if trailed and not left else "")
        for step, name in ((-1, "earlier"), (1, "later")):
            found += self._beyond(at, step, name, stance)
        found += [f"{stance} beside {other}" for other in self._rivals(first, last)]
        found += self._neighbours(first, last)
        found += [f"signs {self._signs} {asked} {kind}", f"signs {self._signs} {stance} {others}"]
        return found

    def _shape(self, at: int) -> str:
        return self._shapes[at] if 0 <= at < len(self._shapes) else _BEYOND

    def _list_end(self, at: int, step: int, across: bool) -> int:
        """The last mention of its list on one side; `across` commas and bare gaps, or not."""
        for _ in range(SIDE_REACH if self._shapes[at] in LISTABLE else 0):
            beyond = at + step
            while self._shape(beyond) in LINKING:
                beyond += step
            links = set(self._shapes[min(at, beyond) + 1 : max(at, beyond)])
            is_joined = Cue.COMMA not in links and bool(links - {Cue.IN})
            is_listed = is_joined or (across and links != {Cue.IN})
            if self._shape(beyond) not in LISTABLE or not is_listed:
                break
            at = beyond
        return at

    def _side(self, at: int, step: int) -> list[int]:
        """The places from a mention to its clause's end, or to the next food, nearest first."""
        places, shapes = [], self._shapes
        for place in range(at + step, len(shapes) if step > 0 else -1, step)[:SIDE_REACH]:
            shape = shapes[place]
            if shape in CLAUSE_ENDS:
                break
            places.append(place)
            if shape in LISTABLE:
                break
        return places

    def _outline(self, places: list[int]) -> list[str]:
        return _squeezed([self._shapes[place] for place in places])

    def _words(self, name: str, places: list[int]) -> list[str]:
        stems = [self._forms[place][:STEM] for place in places]
        nearest = [f"{name} {count} {stems[:count]}" for count in (1, 2)]
        return [*nearest, *(f"{n} '{stem}" for stem in stems if stem for n in (name, "clause"))]

    def _stance(self, places: list[int]) -> str:
        """A clause in one word."""
        shapes = {self._shapes[place] for place in places}
        if shapes & RESTRICTING:
            return "averse" if shapes & AVERSE else "negated"
        if shapes & _ASKING:
            return "asking"
        return "worded" if shapes - LISTABLE else "bare"

    def _beyond(self, at: int, step: int, name: str, stance: str) -> list[str]:
        """What lies past the clause: the words that open a longer list, or the next clause."""
        own, end = self._list_end(at, step, across=False), self._list_end(at, step, across=True)
        if own != end:
            back = self._list_end(at, -step, across=True)
            links = self._shapes[min(end, back) : max(end, back)]
            length = min(sum(shape in LISTABLE for shape in links), MOST_COUNTED)
            link = f"{name} list {self._shape(own + step)} {stance}"
            place = f"{at == back} {length} {Cue.AND in links or Cue.OR in links}"
            side = self._side(end, step)
            outside = min(len(self._listed) - sum(shape in LISTABLE for shape in links) - 1, 1)
            found = [f"{link} {shape}" for shape in self._outline(side)]
            opening = self._stance(side)
            return [*found, f"{link} {opening} {place}", f"{link} {opening} {at == back} {outside}"]
        edge = [own, *self._side(own, step)][-1] + step
        if self._shape(edge) not in CLAUSE_ENDS:
            return [f"{name} {self._shape(edge) == _BEYOND} {stance}"]
        side = self._side(edge, step)
        is_taken = bool(side) and self._shapes[side[-1]] in LISTABLE
        found = [f"{name} {is_taken} {stance} {shape}" for shape in self._outline(side)]
        return [*found, f"{name} {self._shapes[edge]} {self._forms[edge]} {is_taken}"]

    def _others(self, first: int, last: int) -> tuple[list[int], list[int]]:
        """The places of the two nearest foods on each side of a list."""
        start, end = bisect_left(self._listed, first), bisect_right(self._listed, last)
        return self._listed[max(start - 2, 0) : start], self._listed[end : end + 2]

    def _neighbours(self, first: int, last: int) -> list[str]:
        """What is said of the nearest other food on each side."""
        earlier, later = self._others(first, last)
        return [
            f"{name} {step} {shape}"
            for name, places in (("previous", earlier[-1:]), ("next", later[:1]))
            for at in places
            for step in (-1, 1)
            for shape in self._outline(self._side(at, step)) or [_BEYOND]
        ]

    def _rivals(self, first: int, last: int) -> set[str]:
        """Where one food is plainly asked about, words around another tend to rule it out."""
        earlier, later = self._others(first, last)
        return {self._stance(self._side(at, -1) + self._side(at, 1)) for at in earlier + later}


def _squeezed(shapes: Sequence[str]) -> list[str]:
    """A run of one cue counts once."""
    return [shape for last, shape in pairwise(["", *shapes]) if shape != last or shape in LISTABLE]


def _traits(mention: Mention, word: str) -> list[str]:
    """Only a family, or a word with several senses, is known by name."""
    traits = []
    if mention.context:
        traits += [f"is {mention.context.field}", f"is {mention.context}"]
    if mention.is_ambiguous:
        traits += [f"ambiguous {mention.mask}", f"said {word}"]
    if mention.food and mention.food.is_group:
        traits.append(f"family {mention.food.name}")
    if word and not word[0].isalnum():
        traits.append("emoji")
    if not mention.is_sure:
        traits.append(f"unsure {mention.mask} {mention.food is None}")
    if mention.avoided_by:
        traits.append("allergen")
    return traits
