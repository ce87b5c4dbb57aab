"""Choosing the intent: by the encoder's probabilities, and then by what the text names."""

from msgspec.structs import replace

from engine.knowledge.lexicon import Ingredient
from engine.query import Intent, Query, Reading
from engine.reader.intents import TRAITS, Gives
from engine.reader.names.pieces import foods_in
from engine.reader.names.scan import Scan
from engine.reader.sentences.details import key_in
from engine.reader.text import phrase
from engine.reader.words.cues import Cue

# The probability that an intent needs.
SURE = 0.4
SURE_OF_TALK = 0.5
SURE_TO_STORE = 0.6
SURE_UNDER_COMMAND = 0.9  # for a refusal to overrule the command that came with the text
EMERGENCY = 0.3
EMERGENCY_BESIDE_ALARM = 0.03  # in a text that names an allergy or a poisonous thing
WORTH_OFFERING = 0.08
MOST_OFFERED = 3

_OF_THE_PANTRY = (Intent.STOCK, Intent.UNSTOCK, Intent.PANTRY)
_DRINKS = frozenset({"drink", "alcohol"})
_REFUSALS = [intent for intent, traits in TRAITS.items() if traits.gives is Gives.REFUSAL]
_TOPICS = [intent for intent in _REFUSALS if intent not in (Intent.OTHER, Intent.PET)]


def likeliest(
    chances: dict[Intent, float], scan: Scan, command: Intent | None, after: Intent | None
) -> tuple[Intent, ...]:
    """Return the likeliest intent, with alternatives after it if it is not likely enough."""
    has_hazard = any(food.role == "hazard" for food in foods_in(scan.pieces))
    is_alarming = has_hazard or Cue.ALLERGY in scan.cues
    if chances[Intent.EMERGENCY] >= (EMERGENCY_BESIDE_ALARM if is_alarming else EMERGENCY):
        return (Intent.EMERGENCY,)
    refused = _refused(chances)
    refusal = max(_REFUSALS, key=chances.__getitem__)
    if command is Intent.PANTRY:
        return (max(_OF_THE_PANTRY, key=chances.__getitem__),)
    if command:
        return (
            refusal if refused >= SURE_UNDER_COMMAND and refusal is not Intent.OTHER else command,
        )
    ours = {intent: chance for intent, chance in chances.items() if intent not in _REFUSALS}
    ours[Intent.PAIR] += ours.pop(Intent.DIET)  # they differ by whether a food is wanted
    ranked = sorted(ours, key=ours.__getitem__, reverse=True)
    best, gives = ranked[0], TRAITS[ranked[0]].gives
    is_stored = gives is Gives.SETTING and (best, after) != (Intent.UNSTOCK, Intent.COOK)
    if refused > max(ours[best], SURE):
        return (refusal,)
    if gives is Gives.TALK:
        return (best if ours[best] >= SURE_OF_TALK else Intent.OTHER,)
    if ours[best] >= (SURE_TO_STORE if is_stored else SURE):
        return (best,)
    offered = [i for i in ranked if ours[i] >= WORTH_OFFERING and TRAITS[i].gives is not Gives.TALK]
    if len(offered) == 1 and not is_stored:  # there is nothing to choose between
        return (best,)
    return tuple(dict.fromkeys([best, *offered, Intent.PAIR]))[:MOST_OFFERED]


def is_bare_check(chances: dict[Intent, float], scan: Scan, asking_words: frozenset[str]) -> bool:
    """Say whether it only asks if a food is all right. No word of it is about storage or health."""
    rest = (piece for piece in scan.pieces if not piece.meaning.ingredient)
    words = (word for piece in rest for word in scan.words[piece.start : piece.end])
    return chances[Intent.CHECK] >= WORTH_OFFERING and asking_words.issuperset(words)


def settled(
    reading: Reading, chances: dict[Intent, float], scan: Scan, after: Intent | None
) -> Intent:
    """Correct the intent by what the text names, which tells some apart better than wording."""
    query, intent = reading.query, reading.intent
    has_food = bool(query.ingredients or reading.suggestions)
    has_dish = bool(query.dish or query.dish_kind)
    is_about_diet = reading.is_in_doubt or any(
        (query.diets, query.excluded, reading.lifted_diets, reading.lifted_foods)
    )
    is_narrowing = query.kind or query.course or query.cuisine or query.more
    match intent:
        case _ if _is_about_no_food(reading, scan) and _refused(chances) > WORTH_OFFERING:
            return Intent.OTHER
        case Intent.PAIR | Intent.SIDE if query.kind and _is_drink(query.kind):
            return Intent.DRINK
        case Intent.SIDE if has_food and not has_dish and not asks_for_side(scan):
            return Intent.PAIR
        case Intent.PAIR if (has_food or has_dish) and asks_for_side(scan) and not query.kind:
            return Intent.SIDE
        case Intent.PAIR if query.dish and not (has_food or query.kind or query.more):
            return Intent.DISH if reading.is_plain else Intent.SIDE
        case Intent.PAIR if is_about_diet and not (has_food or has_dish or is_narrowing):
            return Intent.DIET
        case Intent.SWAP if reading.lasting.is_restricted and not (has_food or after):
            return Intent.DIET
        case Intent.OTHER if (
            has_food and chances[topic := max(_TOPICS, key=chances.__getitem__)] > WORTH_OFFERING
        ):
            return topic
        case Intent.COOK | Intent.TASTE if query.dish and not has_food:
            return Intent.DISH
        case Intent.DISH if not has_dish and (has_food or query.cuisine):
            return max((Intent.COOK, Intent.TECHNIQUE), key=chances.__getitem__)
        case Intent.WHY if len(query.ingredients) == 1 and not (reading.unknown or after):
            return Intent.PAIR
        case _:
            return intent


def asks_for_side(scan: Scan) -> bool:
    return bool(key_in("side", scan.words, scan.matcher))


def _refused(chances: dict[Intent, float]) -> float:
    return sum(chances[intent] for intent in _REFUSALS)


def _is_about_no_food(reading: Reading, scan: Scan) -> bool:
    """Say whether its only subject is an ordinary word: "what's the weather like"."""
    words = [word for text in reading.unknown for word in phrase(text).split(" ")]
    is_empty = replace(reading.query, lean=None) == Query() and not reading.is_in_doubt
    return is_empty and bool(words) and all(map(scan.matcher.is_everyday, words))


def _is_drink(food: Ingredient) -> bool:
    return any(family.name in _DRINKS for family in (food, *food.ancestors()))
