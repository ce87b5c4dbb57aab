"""The one function that turns a sentence into a `Reading`."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.contents import Contents
from engine.errors import MAX_AT_HAND, TooManyIngredientsError
from engine.knowledge.diets import Diets
from engine.knowledge.lexicon import Lexicon
from engine.query import Intent, Query, Reading
from engine.reader import safety
from engine.reader.intents import TRAITS, Gives
from engine.reader.names.leaning import lean
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.names.scanner import Scanner
from engine.reader.ordering import distinct
from engine.reader.sentences import checks, details
from engine.reader.sentences.encoder import Encoder, situation
from engine.reader.sentences.intent import likeliest, settled
from engine.reader.sentences.mentions import Mention, Mentions
from engine.reader.sentences.phrases import with_missed_restrictions
from engine.reader.sentences.restrictions import CrossReactions, read_restrictions
from engine.reader.sentences.roles import ROLES, RULING_OUT, Role
from engine.reader.sentences.spans import Span, find_spans, places_of
from engine.reader.sentences.subjects import foods_of, with_subjects
from engine.reader.words.cues import RESTRICTING, Cue
from engine.reader.words.dish_names import DishNames

MOST_SPANS = MAX_AT_HAND + 50  # repeats and contexts count here
_IN_A_LIST = RULING_OUT | {Role.WANTED, Role.CONTEXT}
_MISTAKEN_FOR_LISTS = frozenset({Intent.COOK, Intent.SIDE, Intent.BRIDGE, Intent.DISH})


class SentenceReader:
    def __init__(
        self,
        lexicon: Lexicon,
        diets: Diets,
        scanner: Scanner,
        dishes: DishNames,
        encoder: Encoder,
    ) -> None:
        self._diets, self._scanner, self._dishes = diets, scanner, dishes
        self._encoder = encoder
        self._cross_reactions = CrossReactions(lexicon)

    def read(
        self, text: str, scan: Scan, command: Intent | None, after: Intent | None, correct: bool
    ) -> Reading:
        prediction = self._encoder.predict(scan.typed, situation(command, after))
        intent, *alternatives = likeliest(prediction.intents, command)
        if intent in (Intent.EMERGENCY, Intent.PET):  # neither says what people may eat
            return Reading(Query(), intent=intent, is_plain=False)
        spans = find_spans(scan, prediction)
        if command is Intent.DIET and _is_question(scan, spans):
            return Reading(Query(), intent=Intent.HELP, is_plain=False)
        if command in (None, Intent.CHECK):
            spans = checks.with_label_closed(spans)
        else:  # the command says that a long list is no label
            spans = [replace(s, role=Role.WANTED) if s.role is Role.LABEL else s for s in spans]
        if not command and _is_filtered_list(scan, spans, intent):
            intent, alternatives = Intent.PAIR, []
        if not command and _holds_label(spans):
            intent, alternatives = Intent.CHECK, []
        traits, mentions = TRAITS[intent], Mentions(scan, self._scanner, self._dishes, correct)
        if len(spans) > MOST_SPANS:
            raise TooManyIngredientsError(traits.most_foods)
        spans = _under_command(spans, scan, command, intent)
        spans = with_missed_restrictions(scan, spans, traits)
        doubts, contents = safety.NO_DOUBTS, None
        if traits.gives is Gives.ADVICE:
            doubts = safety.find_doubts(scan, spans, traits, prediction.intents)
            spans = [span for span in spans if span not in doubts.spans]
        elif intent is Intent.CHECK:
            spans, contents = self._checked(text, scan, spans, mentions)
            doubts = safety.Doubts(
                [], [] if places_of(spans, {Role.LABEL}) else safety.limits(scan)
            )
        stated = read_restrictions(scan, spans, mentions, self._cross_reactions)
        if traits.gives in (Gives.REFUSAL, Gives.TALK):
            stated = Reading(stated.lasting, lasting=stated.lasting)
        reading = with_subjects(stated, spans, mentions, intent)
        query = details.with_details(reading.query, scan, spans, intent)
        doubtful = foods_of(doubts.spans, ROLES, mentions)
        reading = replace(
            reading,
            query=replace(query, lean=lean(scan)),
            unknown=distinct((*doubts.loose, *reading.unknown))[:MAX_UNKNOWN],
            doubtful=tuple(food for food in doubtful if food not in query.excluded),
            has_loose_restriction=reading.has_loose_restriction or bool(doubts.loose),
            contents=contents,
            pick=details.place_in(details.words_of(Role.PICK, scan, spans), scan.matcher),
            is_plain=_is_plain(scan, [*spans, *doubts.spans]),
        )
        if intent is Intent.UNSTOCK and not query.ingredients:
            return replace(reading, intent=Intent.PANTRY)  # with no food it would empty the pantry
        final = intent if command else settled(reading, prediction.intents, scan, after)
        if alternatives and final is intent and not reading.is_in_doubt:
            return replace(reading, intent=Intent.UNCLEAR, likely=(intent, *alternatives))
        return replace(reading, intent=final)

    def _checked(
        self, text: str, scan: Scan, spans: list[Span], mentions: Mentions
    ) -> tuple[list[Span], Contents | None]:
        """Read the thing asked about. A supposed restriction that is part of it is a food."""
        question = checks.question_spans(scan, spans, mentions.restriction, self._covers)
        contents = None
        mistaken = [span for span in spans if span.role in RULING_OUT and span not in question]
        return [replace(s, role=Role.WANTED) if s in mistaken else s for s in spans], contents

    def _covers(self, restriction: Mention, other: Mention) -> bool:
        """Say whether the first rules out anything that the second names."""
        query = Query(excluded=restriction.foods, diets=restriction.diets)
        return bool(restriction.diets & other.diets or self._diets.conflicts(other.foods, query))


def _is_question(scan: Scan, spans: Sequence[Span]) -> bool:
    """Say whether it only asks about diets, as in "what does halal mean"."""
    is_asked = scan.cues[0] is Cue.ASK or scan.words[-1] == "?"
    return (
        is_asked
        and not places_of(spans, {Role.LIFTED})
        and {*RESTRICTING, Cue.PERSON, Cue.LIFT, Cue.REMOVE}.isdisjoint(scan.cues)
    )


def _holds_label(spans: Sequence[Span]) -> bool:
    return any(span.role is Role.LABEL and span.end - span.start > 2 for span in spans)


def _is_filtered_list(scan: Scan, spans: Sequence[Span], intent: Intent) -> bool:
    """Say whether it is foods with filters and no question, which asks what goes with them."""
    roles = {span.role for span in spans}
    is_listed = Role.WANTED in roles and roles <= _IN_A_LIST and "?" not in scan.words
    return is_listed and intent in _MISTAKEN_FOR_LISTS and _is_plain(scan, spans)


def _is_plain(scan: Scan, spans: Sequence[Span]) -> bool:
    """Say whether it holds only names and filters, with no question put in words."""
    named = places_of(spans)
    others = (piece for piece in scan.pieces if piece.start not in named)
    return all(
        piece.meaning.kind not in ("unknown", "chatter") and scan.cues[piece.start] is not Cue.ASK
        for piece in others
        if scan.cues[piece.start] not in (Cue.ARTICLE, Cue.PLEASE, Cue.WITHOUT, Cue.NOT, Cue.FREE)
    )


def _under_command(
    spans: list[Span], scan: Scan, command: Intent | None, intent: Intent
) -> list[Span]:
    """After /diet a bare name is ruled out, and after "remove" a food is the subject."""
    if command is Intent.DIET and _is_plain(scan, spans) and not scan.has_kind("preparation"):
        turned = {
            Role.WANTED: Role.RULED_OUT,
            Role.ASIDE: Role.RULED_OUT,
            Role.KIND: Role.RULED_OUT,
        }
    elif TRAITS[intent].takes_lacking and all(span.role is not Role.WANTED for span in spans):
        turned = {Role.LACKING: Role.WANTED}
        turned |= {Role.RULED_OUT: Role.WANTED} if intent is Intent.UNSTOCK else {}
    else:
        return spans
    return [replace(span, role=turned.get(span.role, span.role)) for span in spans]
