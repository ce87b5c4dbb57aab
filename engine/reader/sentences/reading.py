"""Reading a sentence: rules or the models say what is asked, and what each mention is to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.errors import MAX_AT_HAND, MAX_INGREDIENTS, TooManyIngredientsError
from engine.query import Intent, Query, Reading
from engine.reader.names.scan import Scan
from engine.reader.sentences.classifier import Models, Part, Stance, feature_hashes
from engine.reader.sentences.features import Features
from engine.reader.sentences.formulas import by_formula, only_asks
from engine.reader.sentences.gathering import gather
from engine.reader.sentences.intents import likeliest_intent, pantry_intent, settled_intent
from engine.reader.sentences.loose_ends import with_loose_ends
from engine.reader.sentences.parts import CALM, decide
from engine.reader.sentences.tokens import Token, cues_between, mentions_in, sentence_tokens
from engine.reader.words.cues import RESTRICTING, Cue

MOST_MENTIONS = MAX_AT_HAND + 50  # repeats and contexts count here
AT_HAND = frozenset({Intent.COOK, Intent.PANTRY, Intent.STOCK, Intent.UNSTOCK})

_CHANGING_A_DIET = RESTRICTING | {Cue.LIFT, Cue.SAFE, Cue.CAN, Cue.NONE, Cue.REMOVE}


def read_sentence(scan: Scan, expected: Intent | None, models: Models) -> Reading:
    tokens = sentence_tokens(scan)
    if len(mentions_in(tokens)) > MOST_MENTIONS:
        raise TooManyIngredientsError(MAX_AT_HAND if expected in AT_HAND else MAX_INGREDIENTS)
    if expected is Intent.PANTRY:
        expected = pantry_intent(tokens)
    if sure := by_formula(tokens, expected):
        intent, parts = sure
        reading, is_plain = gather(scan, tokens, parts, intent), intent is (expected or Intent.PAIR)
        return replace(reading, intent=settled_intent(reading, expected), is_plain=is_plain)
    if expected is Intent.DIET and _saves_nothing(tokens):
        return Reading(Query(), intent=Intent.HELP, is_plain=False)
    return _by_models(scan, tokens, expected, models)


def _by_models(
    scan: Scan, tokens: Sequence[Token], expected: Intent | None, models: Models
) -> Reading:
    features = Features(tokens)
    about = feature_hashes(features.of_sentence())
    intent, likely = (
        (expected, ()) if expected else likeliest_intent(models.intent.chances(about), tokens)
    )
    restricted = models.stance.chances(about)[Stance.RESTRICTED]
    if restricted < CALM and not scan.has_kind("unknown") and only_asks(tokens, intent):
        reading = gather(scan, tokens, dict.fromkeys(mentions_in(tokens), Part.WANTED), intent)
    else:
        chances = {
            mention: models.part.chances(feature_hashes(features.of_mention(mention, intent)))
            for mention in mentions_in(tokens)
        }
        parts = decide(tokens, chances, intent, restricted)
        if expected is Intent.DIET:
            parts |= {m: None for m, part in parts.items() if m.food and part is Part.WANTED}
        reading = gather(scan, tokens, parts, intent)
        reading = with_loose_ends(reading, tokens, parts, restricted, scan)
    settled = settled_intent(reading, expected)
    if likely and not reading.is_in_doubt and settled is intent:
        return replace(reading, intent=Intent.UNCLEAR, likely=likely, is_plain=False)
    return replace(reading, intent=settled, is_plain=False)


def _saves_nothing(tokens: Sequence[Token]) -> bool:
    """After /diet: a question, or words that neither restrict nor lift ("I love mushrooms")."""
    if tokens and (tokens[0].cue in (Cue.ASK, Cue.IS) or tokens[-1].word == "?"):
        return True
    has_diet = any(mention.diet for mention in mentions_in(tokens))
    return not has_diet and _CHANGING_A_DIET.isdisjoint(cues_between(tokens))
