"""Reading a sentence: the models say what is asked, and the parts are gathered into a query."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.errors import MAX_AT_HAND, MAX_INGREDIENTS, TooManyIngredientsError
from engine.query import Intent, Query, Reading
from engine.reader.classifier import Models, Part, Stance
from engine.reader.cues import NEGATING, RESTRICTING, Cue
from engine.reader.features import Features
from engine.reader.formulas import by_formula
from engine.reader.gathering import gather
from engine.reader.loose_ends import has_loose_end, unknown_exclusions
from engine.reader.mentions import Token, is_drunk
from engine.reader.parts import decide
from engine.reader.scanning import Scan

SURE = 0.5
SURE_OF_PAIR = 0.4  # the commonest question, and one tap from the others
SURE_TO_STORE = 0.7
NOTHING_TO_PAIR = 0.2  # scales its chance when no word could be a food
WORTH_OFFERING = 0.08
MOST_OFFERED = 3
MOST_MENTIONS = MAX_AT_HAND + 50  # repeats and contexts count here

AT_HAND = frozenset({Intent.COOK, Intent.PANTRY, Intent.STOCK, Intent.UNSTOCK})
_LISTING = (Intent.PAIR, Intent.DIET)  # told apart by whether a food is wanted
_STORING = frozenset({Intent.STOCK, Intent.UNSTOCK, Intent.CUISINE})
_CHAT = frozenset({Intent.HELLO, Intent.THANKS, Intent.HELP, Intent.OTHER})
_WITHOUT_FOOD = _CHAT - {Intent.OTHER} | {Intent.MORE, Intent.PANTRY, Intent.CUISINE}
_REMOVING = NEGATING | {Cue.REMOVE, Cue.CLEAR, Cue.LACK}


def read_sentence(
    scan: Scan, tokens: Sequence[Token], expected: Intent | None, models: Callable[[], Models]
) -> Reading:
    """`models` are loaded only if the rules are not sure."""
    mentions = [token.mention for token in tokens if token.mention]
    if len(mentions) > MOST_MENTIONS:
        raise TooManyIngredientsError(MAX_AT_HAND if expected in AT_HAND else MAX_INGREDIENTS)
    if expected is Intent.PANTRY:
        expected = _pantry_intent(tokens)
    intent = expected or Intent.PAIR
    if sure := by_formula(tokens, expected):
        reading = gather(scan, tokens, sure[1], sure[0])
        return _settled(replace(reading, is_plain=sure[0] is intent), expected)

    if expected is Intent.DIET and _saves_nothing(tokens):
        return Reading(Query(), intent=Intent.HELP, is_plain=False)
    learned, features = models(), Features(tokens)
    about = features.of_sentence()
    likely: tuple[Intent, ...] = ()
    if not expected:
        intent, likely = _intent(learned.intent.chances(about), tokens)
        is_asked_of = [token.word for token in tokens[:1]] in (["is"], ["are"], ["ist"], ["sind"])
        if is_asked_of and any(t.cue is Cue.FREE or (t.mention and t.mention.diet) for t in tokens):
            intent, likely = Intent.CHECK, ()
    chances = {m: learned.part.chances(features.of_mention(m, intent)) for m in mentions}
    restricted = learned.stance.chances(about)[Stance.RESTRICTED]
    parts = decide(tokens, chances, intent, restricted)
    if expected is Intent.DIET:
        parts |= {m: None for m, part in parts.items() if m.food and part is Part.WANTED}
    reading = gather(scan, tokens, parts, intent)
    reading = replace(
        reading,
        unknown=tuple(dict.fromkeys((*unknown_exclusions(tokens, parts, scan), *reading.unknown))),
        has_loose_restriction=reading.has_loose_restriction
        or has_loose_end(tokens, parts, restricted, scan),
        is_plain=False,
    )
    reading = _settled(reading, expected)
    if likely and not reading.is_in_doubt and reading.intent is intent:
        return replace(reading, intent=Intent.UNCLEAR, likely=likely)
    return reading


def _saves_nothing(tokens: Sequence[Token]) -> bool:
    """After /diet: a question, or words that neither restrict nor lift ("I love mushrooms")."""
    cues = {token.cue for token in tokens if not token.mention}
    is_question = tokens[:1] and (tokens[0].cue in (Cue.ASK, Cue.IS) or tokens[-1].word == "?")
    has_diet = any(token.mention and token.mention.diet for token in tokens)
    is_idle = cues.isdisjoint(RESTRICTING | {Cue.LIFT, Cue.SAFE, Cue.CAN, Cue.NONE, Cue.REMOVE})
    return bool(is_question) or (is_idle and not has_diet)


def _pantry_intent(tokens: Sequence[Token]) -> Intent:
    """ "/pantry eggs, no milk" stocks the eggs: a removal must be said of the first food."""
    places = [at for at, token in enumerate(tokens) if token.mention]
    if not places:
        return Intent.PANTRY
    cues = [token.cue for token in tokens if not token.mention]
    is_opened = any(token.cue in _REMOVING for token in tokens[: places[0]])
    is_closed = any(token.cue in _REMOVING for token in tokens[places[-1] + 1 :])
    is_mixed = is_opened and not is_closed and (Cue.ALSO in cues or Cue.HAVE in cues)
    return Intent.UNSTOCK if (is_opened or is_closed) and not is_mixed else Intent.STOCK


def _intent(
    chances: dict[Intent, float], tokens: Sequence[Token]
) -> tuple[Intent, tuple[Intent, ...]]:
    """The likeliest intent; and, if it is not likely enough, the ones to offer."""
    chances[Intent.PAIR] += chances.pop(Intent.DIET)
    foods = sum(1 for t in tokens if (m := t.mention) and (m.food or m.guesses or m.dish))
    if not foods:
        chances.pop(Intent.ADD)
    elif any((m := t.mention) and m.food and m.is_sure and not m.is_ambiguous for t in tokens):
        chances[Intent.PAIR] += sum(chances.pop(intent) for intent in _WITHOUT_FOOD)
    if all(token.cue is not Cue.NONE and not token.mention for token in tokens):
        chances[Intent.PAIR] *= NOTHING_TO_PAIR
    total = sum(chances.values())
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    best = ranked[0]
    share = (
        sum(chances.get(chat, 0) for chat in _CHAT)
        if best in _CHAT and not foods
        else chances[best]
    )
    needed = SURE_TO_STORE if best in _STORING else SURE_OF_PAIR if best is Intent.PAIR else SURE
    # "Cherries, stones removed" must not take cherries out of a pantry that it never names.
    is_guess = best is Intent.UNSTOCK and all(token.cue is not Cue.PANTRY for token in tokens)
    if share >= needed * total and not is_guess:
        return best, ()
    offered = [i for i in ranked if i not in _CHAT and chances[i] >= WORTH_OFFERING * total]
    offered += [Intent.PAIR] * bool(foods)
    if not foods and best not in (Intent.COOK, Intent.SEASON, Intent.PANTRY, Intent.MORE):
        return best if best in _CHAT or best is Intent.PAIR else Intent.OTHER, ()
    return offered[0] if offered else best, tuple(dict.fromkeys(offered))[:MOST_OFFERED]


def _settled(reading: Reading, expected: Intent | None) -> Reading:
    """What was found decides between some intents more surely than the wording does."""
    query, intent = reading.query, reading.intent
    has_food = bool(query.ingredients or reading.suggestions)
    if intent is Intent.UNSTOCK and not query.ingredients:
        return replace(reading, intent=Intent.PANTRY)  # with no food it would empty the pantry
    if expected:
        return reading
    is_restricting = query.is_restricted or reading.has_loose_restriction
    is_lifting = bool(reading.lifted_diets or reading.lifted_foods)
    is_narrowing = bool(query.kind or query.course or query.dish_kind or query.cuisine)
    if not has_food and query.dish and intent in (*_LISTING, Intent.ADD, Intent.OTHER):
        intent = Intent.DISH
    elif intent is Intent.PAIR and query.kind and is_drunk(query.kind):
        intent = Intent.DRINK
    elif has_food and intent in _WITHOUT_FOOD and not query.dish:
        intent = Intent.STOCK if intent is Intent.PANTRY else Intent.PAIR
    elif not has_food and not query.dish and (is_restricting or is_lifting):
        is_asking = intent in (Intent.COOK, Intent.SEASON, Intent.DRINK, Intent.SURPRISE)
        is_asking = is_asking or (intent is Intent.CHECK and bool(query.dish_kind))
        intent = intent if is_asking else Intent.PAIR if is_narrowing else Intent.DIET
    elif intent is Intent.CHECK and not query.is_restricted:
        intent = Intent.DISH if query.dish else Intent.CHECK
    elif intent is Intent.WHY and len(query.ingredients) == 1 and not reading.unknown:
        intent = Intent.PAIR
    return replace(reading, intent=intent)
