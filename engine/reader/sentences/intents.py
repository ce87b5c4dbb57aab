"""What a sentence asks for: from the learned chances, and then from what was found in it."""

from collections.abc import Sequence

from engine.query import Intent, Query, Reading
from engine.reader.sentences.mentions import is_drink
from engine.reader.sentences.tokens import Token, cues_by_place, mentions_in
from engine.reader.words.cues import NEGATING, Cue

# Shares of the chances that the likeliest intent needs.
SURE = 0.5
SURE_OF_PAIR = 0.4  # the commonest question, and one tap from the others
SURE_TO_STORE = 0.7
WORTH_OFFERING = 0.08
NOTHING_TO_PAIR = 0.2  # scales its chance when no word could be a food
MOST_OFFERED = 3

_STORING = frozenset({Intent.STOCK, Intent.UNSTOCK, Intent.CUISINE})
_CHAT = (Intent.HELLO, Intent.THANKS, Intent.HELP, Intent.OTHER)
_WITHOUT_FOOD = (
    Intent.HELLO, Intent.THANKS, Intent.HELP, Intent.MORE, Intent.PANTRY, Intent.CUISINE,
)  # fmt: skip
_FOOD_OPTIONAL = frozenset({Intent.COOK, Intent.SEASON, Intent.PANTRY, Intent.MORE})
_REMOVING = NEGATING | {Cue.REMOVE, Cue.CLEAR, Cue.LACK}
_QUESTION_OPENERS = frozenset({"is", "are", "ist", "sind"})


def likeliest_intent(
    chances: dict[Intent, float], tokens: Sequence[Token]
) -> tuple[Intent, tuple[Intent, ...]]:
    """And, if it is not likely enough, the ones to offer."""
    if _asks_if_allowed(tokens):
        return Intent.CHECK, ()
    has_food = any(m.food or m.guesses or m.dish for m in mentions_in(tokens))
    shares = _possible(chances, tokens, has_food)
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    best = ranked[0]
    is_chat = best in _CHAT and not has_food
    share = sum(shares[chat] for chat in _CHAT) if is_chat else shares[best]
    needed = SURE_TO_STORE if best in _STORING else SURE_OF_PAIR if best is Intent.PAIR else SURE
    # Nothing is taken out of a pantry that the text never names.
    is_guess = best is Intent.UNSTOCK and all(token.cue is not Cue.PANTRY for token in tokens)
    if share >= needed and not is_guess:
        return best, ()
    if not has_food and best not in _FOOD_OPTIONAL:
        return best if is_chat or best is Intent.PAIR else Intent.OTHER, ()
    offered = [i for i in ranked if i not in _CHAT and shares[i] >= WORTH_OFFERING]
    if has_food and Intent.PAIR not in offered:
        offered.append(Intent.PAIR)
    return offered[0] if offered else best, tuple(offered[:MOST_OFFERED])


def _asks_if_allowed(tokens: Sequence[Token]) -> bool:
    """Such as "is pesto nut free"."""
    if not tokens or tokens[0].word not in _QUESTION_OPENERS:
        return False
    return any(t.cue is Cue.FREE or (t.mention and t.mention.diet) for t in tokens)


def _possible(
    chances: dict[Intent, float], tokens: Sequence[Token], has_food: bool
) -> dict[Intent, float]:
    """The shares of the intents that fit the sentence's mentions."""
    chances[Intent.PAIR] += chances.pop(Intent.DIET)  # told apart by whether a food is wanted
    if not has_food:
        del chances[Intent.ADD]
    elif any(mention.is_clear_food for mention in mentions_in(tokens)):
        chances[Intent.PAIR] += sum(chances.pop(intent) for intent in _WITHOUT_FOOD)
    if Cue.NONE not in cues_by_place(tokens):
        chances[Intent.PAIR] *= NOTHING_TO_PAIR
    total = sum(chances.values())
    return {intent: chance / total for intent, chance in chances.items()}


def pantry_intent(tokens: Sequence[Token]) -> Intent:
    """In "/pantry eggs, no milk" the eggs are stocked: a removal is said of the first food."""
    places = [at for at, token in enumerate(tokens) if token.mention]
    if not places:
        return Intent.PANTRY
    cues = cues_by_place(tokens)
    is_opened = not _REMOVING.isdisjoint(cues[: places[0]])
    is_closed = not _REMOVING.isdisjoint(cues[places[-1] + 1 :])
    is_mixed = is_opened and not is_closed and (Cue.ALSO in cues or Cue.HAVE in cues)
    return Intent.UNSTOCK if (is_opened or is_closed) and not is_mixed else Intent.STOCK


def settled_intent(reading: Reading, expected: Intent | None) -> Intent:
    """What was found decides between some intents more surely than the wording does."""
    query, intent = reading.query, reading.intent
    if intent is Intent.UNSTOCK and not query.ingredients:
        return Intent.PANTRY  # with no food it would empty the pantry
    if expected:
        return intent
    has_food = bool(query.ingredients or reading.suggestions)
    is_restricting = query.is_restricted or reading.has_loose_restriction
    is_lifting = bool(reading.lifted_diets or reading.lifted_foods)
    if (
        query.dish
        and not has_food
        and intent in (Intent.PAIR, Intent.DIET, Intent.ADD, Intent.OTHER)
    ):
        return Intent.DISH
    if intent is Intent.PAIR and query.kind and is_drink(query.kind):
        return Intent.DRINK
    if has_food and intent in _WITHOUT_FOOD and not query.dish:
        return Intent.STOCK if intent is Intent.PANTRY else Intent.PAIR
    if not has_food and not query.dish and (is_restricting or is_lifting):
        return _of_restriction_alone(query, intent)
    if intent is Intent.CHECK and query.dish and not query.is_restricted:
        return Intent.DISH
    if intent is Intent.WHY and len(query.ingredients) == 1 and not reading.unknown:
        return Intent.PAIR
    return intent


def _of_restriction_alone(query: Query, intent: Intent) -> Intent:
    is_asking = intent in (Intent.COOK, Intent.SEASON, Intent.DRINK, Intent.SURPRISE)
    if is_asking or (intent is Intent.CHECK and query.dish_kind):
        return intent
    is_narrowing = query.kind or query.course or query.dish_kind or query.cuisine
    return Intent.PAIR if is_narrowing else Intent.DIET
