"""What a span names. It is looked up alone, just as if it had been the whole message."""

from msgspec import Struct
from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.query import STATES, Reading
from engine.reader.intents import Traits
from engine.reader.lists.lines import read_line
from engine.reader.lists.names import is_own_name
from engine.reader.look_up import look_up
from engine.reader.names.pieces import Piece, foods_in
from engine.reader.names.scan import Scan
from engine.reader.names.scanner import Scanner
from engine.reader.ordering import distinct
from engine.reader.sentences.details import key_in, number_in
from engine.reader.sentences.roles import Role
from engine.reader.sentences.spans import Span
from engine.reader.text import phrase
from engine.reader.words.cues import Cue
from engine.reader.words.dish_names import DishNames
from engine.reader.words.meanings import KITCHEN_KINDS, UNKNOWN, Meaning

_VAGUE = frozenset({"family", "prepared"})  # as a food, "soup" says little

Foods = tuple[Ingredient, ...]


class Mention(Struct, frozen=True):
    foods: Foods = ()
    diets: frozenset[str] = frozenset()
    contexts: dict[str, str] = {}  # by field: cuisine, course, dish, season or purpose
    dish: int | None = None
    as_kind: str | None = None  # its one food is also this kind of dish: "pizza", "cake"
    guesses: Foods = ()
    unknown: str = ""  # its text, if that names nothing for certain


class Mentions:
    """Looks up the spans of one sentence, each as its role suggests."""

    def __init__(self, scan: Scan, scanner: Scanner, dishes: DishNames, correct: bool) -> None:
        self._correct = correct
        self._scan, self._scanner, self._dishes = scan, scanner, dishes
        self._matcher = scan.matcher

    def food(self, span: Span, takes_dish: bool = False) -> Mention:
        """Look for a food, and failing that for a dish or a context."""
        if span.start and (counted := self._counted(span)):
            return Mention(counted)
        name = self._name(self._with_slip_before(span))
        if foods := name.query.ingredients or self._as_food(span):
            # "Lasagne" is a dish, though it is also another name for the sheets.
            is_food = is_own_name(foods[0], self._text(span), self._matcher)
            may_be_dish = not is_food and (takes_dish or not self._is_listed(span))
            if may_be_dish and (key := self._dish_key(span)):
                return (
                    Mention(dish=key) if takes_dish or len(foods) == 1 else Mention(foods, dish=key)
                )
            return Mention(foods, name.query.diets)
        if self.names_state(span):
            return Mention()
        if key := self._dish_key(span, through_typo=not name.suggestions):
            return Mention(dish=key)
        if contexts := self._contexts(span):
            return Mention(contexts=contexts)
        near = self._matcher.speller.one_slip_from("".join(self._words(span))).values()
        guesses = name.suggestions or distinct(meaning.ingredient for meaning in near)
        return Mention(guesses=guesses, unknown=self._text(span))

    def dish(self, span: Span, traits: Traits) -> Mention:
        """Look for a named dish. Where it only narrows, its foods and its kind matter more."""
        contexts, key = self._contexts(span), self._dish_key(span)
        whole = self._matcher.ingredient(self._words(span))
        food = whole.meaning.ingredient if whole else None
        is_kind = phrase(self._text(span)) in self._matcher.own.contexts.exact
        if food and not (traits.prefers_dish or (traits.takes_dish and food.role == "prepared")):
            is_named = is_own_name(food, self._text(span), self._matcher) or not (key or is_kind)
            if is_named and not (is_kind and food.role in _VAGUE):
                return Mention((food,), as_kind=contexts.get("dish") if is_kind else None)
        if key and traits.takes_dish:
            return Mention(dish=key)
        if food and traits.prefers_dish and food.name in self._matcher.own.tables.listed("dish"):
            return Mention(contexts={"dish": food.name})
        if food and not is_kind and not key:
            return Mention((food,))
        foods = () if is_kind else self._foods_beside_kind(span)
        inner = self._dishes.spans(self._words(span), self._matcher.familiar)
        if inner and not key and (traits.takes_dish or "dish" not in contexts):
            named_too = foods_in(
                self._scan.within(span.start + inner[0].start, span.start + inner[0].end)
            )
            return Mention(tuple(f for f in foods if f not in named_too), dish=inner[0].key)
        if "dish" not in contexts:
            key = key or self._dish_key(span, through_typo=True)
            if key or not foods:
                return Mention(dish=key) if key else self.food(span)
        return Mention(
            foods, contexts=contexts, dish=key, unknown="" if key else self._unread(span)
        )

    def names_state(self, span: Span) -> bool:
        return key_in("state", self._words(span), self._matcher) in STATES

    def context(self, span: Span) -> Mention:
        return Mention(contexts=self._contexts(span))

    def restriction(self, span: Span) -> Mention:
        """Look for diets and foods, and take all that a word may mean: too much costs little."""
        scan = self._scan
        if span.end - span.start > 1 and scan.cue_at(span.end - 1) in (Cue.FREE, Cue.ALLERGY):
            span = replace(span, end=span.end - 1)  # "sugar free" rules sugar out
        around = [p for p in scan.pieces if p.start <= span.start and span.end <= p.end]
        typed = " ".join(self._words(span))
        # Shorthand such as "sg" means a diet only where the encoder heard a restriction.
        books = self._matcher.familiar
        if short := next(
            filter(None, (b.keyed("shorthand").exact.get(typed) for b in books)), None
        ):
            return Mention(diets=frozenset(short.key.split("+")))
        covered = next(
            (book.covered(typed) for book in books if book.covered(typed) or typed in book.exact),
            (),
        )
        if around and around[0].meaning.kind == "diet":  # the span is the "nut" of "nut free"
            return Mention(covered, frozenset({around[0].meaning.key}))
        if not covered and set(scan.cues[span.start : span.end]) == {Cue.REGIMEN}:
            return Mention(unknown=self._text(span))
        pieces = self._scanner.line(self._text(span), self._matcher, correct=self._correct).pieces
        diets = {_diet(piece) for piece in pieces} - {""}
        as_diets = foods_in(piece for piece in pieces if _diet(piece))
        name = self._name(span)
        foods = [f for f in (*name.query.ingredients, *name.left_out) if f not in as_diets]
        foods += (*covered, *(as_diets if span.role is Role.LIFTED else ()))
        for text, meaning in self._slips(typed, pieces).items():
            diets |= {meaning.avoided_by} - {""}
            foods += () if meaning.avoided_by else filter(None, [meaning.ingredient])
            foods += self._matcher.own.covered(text)
        unknown = "" if foods or diets else self._text(span)
        return Mention(distinct(foods), frozenset(diets), guesses=name.suggestions, unknown=unknown)

    def _slips(self, typed: str, pieces: list[Piece]) -> dict[str, Meaning]:
        """Find what else one word may be: "crem" is horseradish somewhere, or a slip for cream."""
        if " " in typed or len(pieces) != 1 or pieces[0].meaning.key:
            return {}
        [piece], speller = pieces, self._matcher.speller
        if piece.guesses or (not piece.is_sure and piece.meaning is not UNKNOWN):
            return speller.one_slip_from(typed)
        food = piece.meaning.ingredient
        return speller.likelier_than(typed, food) if food else {}

    def _name(self, span: Span) -> Reading:
        text = self._text(span)
        if query := look_up(text, self._matcher, correct=self._correct):
            return Reading(query)
        name = read_line(text, self._scanner, self._matcher, in_recipe=False, correct=self._correct)
        if name.query.ingredients:
            return name
        # The encoder vouches for a food as an amount would, so a plain adjective is no obstacle.
        return read_line(text, self._scanner, self._matcher, in_recipe=True, correct=self._correct)

    def _with_slip_before(self, span: Span) -> Span:
        """Take in a mistyped first word that the encoder passed over: "prk belly"."""
        if not span.start or self._matcher.use(self._scan.words[span.start - 1]).native:
            return span
        wider = replace(span, start=span.start - 1)
        is_word = self._scan.words[wider.start].isalpha()
        is_name = is_word and look_up(self._text(wider), self._matcher, correct=self._correct)
        return wider if is_name and not look_up(self._text(span), self._matcher, False) else span

    def _is_listed(self, span: Span) -> bool:
        """Say whether it is one word or a listed name: "grilled cheese" is not grilling cheese."""
        words = self._words(span)
        return (
            len(words) == 1
            or not self._matcher.ingredient(words)
            or any(" ".join(words) in book.exact for book in self._matcher.books)
        )

    def _unread(self, span: Span) -> str:
        """Return a dish's name if it holds a word that is no food and no kind: "wedding soup"."""
        kinds = self._matcher.own.contexts.spans(self._words(span))
        known = {span.start + at for kind in kinds for at in range(kind.start, kind.end)}
        pieces = self._scan.within(span.start, span.end)
        has_stranger = any(p.meaning is UNKNOWN and p.start not in known for p in pieces)
        return self._text(span) if has_stranger else ""

    def _counted(self, span: Span) -> Foods:
        """Return the food that a word means when it is counted: "a pepper" is no spice."""
        before = self._scan.words[span.start - 1]
        if span.end - span.start > 1 or not number_in([before], self._matcher):
            return ()
        name = key_in("counted", self._words(span), self._matcher)
        return (self._matcher.own.food(name),) if name else ()

    def _as_food(self, span: Span) -> Foods:
        """Return the food of a word that alone would be a diet: "veggies"."""
        word = " ".join(self._words(span)).removesuffix("s")
        return distinct(
            book.exact.get(word, UNKNOWN).ingredient for book in self._matcher.familiar
        )[:1]

    def _foods_beside_kind(self, span: Span) -> Foods:
        """Return the mushroom of "mushroom risotto"."""
        words = self._words(span)
        kinds = [s for s in self._matcher.own.contexts.spans(words) if s.context.field == "dish"]
        taken = {span.start + at for kind in kinds[-1:] for at in range(kind.start, kind.end)}
        rest = [self._scan.typed[at] for at in range(span.start, span.end) if at not in taken]
        pieces = self._scanner.line(
            " ".join(rest), self._matcher, correct=self._correct and bool(kinds)
        ).pieces
        return distinct(foods_in(p for p in pieces if p.meaning.kind not in KITCHEN_KINDS))

    def _contexts(self, span: Span) -> dict[str, str]:
        words = self._words(span)
        found = [s for book in reversed(self._matcher.familiar) for s in book.contexts.spans(words)]
        contexts = dict(s.context for s in sorted(found, key=lambda s: s.is_exact))
        for piece in self._scanner.line(
            self._text(span), self._matcher, correct=self._correct
        ).pieces:
            if piece.meaning.kind == "cuisine":
                contexts["cuisine"] = piece.meaning.key
        return contexts

    def _dish_key(self, span: Span, through_typo: bool = False) -> int | None:
        key = self._dishes.whole_name(self._text(span), self._matcher.books)
        if not key and through_typo:
            return self._dishes.through_typo(self._words(span), self._matcher.familiar)
        return key

    def _words(self, span: Span) -> list[str]:
        return self._scan.words[span.start : span.end]

    def _text(self, span: Span) -> str:
        return self._scan.text(span.start, span.end)


def _diet(piece: Piece) -> str:
    return piece.meaning.key if piece.meaning.kind == "diet" else piece.meaning.avoided_by
