"""The one function that turns a sentence into a `Reading`."""

from msgspec.structs import replace

from engine.contents import Contents
from engine.errors import MAX_AT_HAND, TooManyIngredientsError
from engine.knowledge.diets import Diets
from engine.knowledge.lexicon import Lexicon
from engine.query import Intent, Query, Reading
from engine.reader import safety
from engine.reader.intents import TRAITS, Gives
from engine.reader.labels.reading import LabelReader
from engine.reader.names.leaning import lean
from engine.reader.names.remarks import MAX_UNKNOWN
from engine.reader.names.scan import Scan
from engine.reader.names.scanner import Scanner
from engine.reader.ordering import distinct
from engine.reader.sentences import checks, details, forms
from engine.reader.sentences.encoder import Encoder, situation
from engine.reader.sentences.intent import is_bare_check, likeliest, settled
from engine.reader.sentences.mentions import Mention, Mentions
from engine.reader.sentences.phrases import with_missed_restrictions
from engine.reader.sentences.restrictions import CrossReactions, read_restrictions
from engine.reader.sentences.roles import EXPLAINING, ROLES, Role
from engine.reader.sentences.spans import Span, find_spans, places_of
from engine.reader.sentences.subjects import foods_of, with_subjects
from engine.reader.words.dish_names import DishNames

MOST_SPANS = MAX_AT_HAND + 50  # repeats and contexts count here


class SentenceReader:
    def __init__(
        self,
        lexicon: Lexicon,
        diets: Diets,
        scanner: Scanner,
        dishes: DishNames,
        labels: LabelReader,
        encoder: Encoder,
    ) -> None:
        self._diets, self._scanner, self._dishes = diets, scanner, dishes
        self._labels, self._encoder = labels, encoder
        self._cross_reactions = CrossReactions(lexicon)

    def read(
        self, text: str, scan: Scan, command: Intent | None, after: Intent | None, correct: bool
    ) -> Reading:
        prediction = self._encoder.predict(scan.typed, situation(command, after))
        intent, *alternatives = likeliest(prediction.intents, scan, command, after)
        if intent in (Intent.EMERGENCY, Intent.PET):  # neither says what people may eat
            return Reading(Query(), intent=intent, is_plain=False)
        is_refused = TRAITS[intent].gives is Gives.REFUSAL
        if is_refused and is_bare_check(prediction.intents, scan, self._encoder.asking_words):
            intent = Intent.CHECK
        spans = forms.with_lack_heard(scan, find_spans(scan, prediction), intent)
        if command is Intent.DIET and forms.only_asks_about_diets(scan, spans):
            return Reading(Query(), intent=Intent.HELP, is_plain=False)
        if command in (None, Intent.CHECK):  # after any other, a long list is no label
            spans = checks.with_label_closed(scan, spans)
        if not command and (by_form := forms.intent_by_form(scan, spans, intent, bool(after))):
            intent, alternatives = by_form, []
        traits, mentions = TRAITS[intent], Mentions(scan, self._scanner, self._dishes, correct)
        if len(spans) > MOST_SPANS:
            raise TooManyIngredientsError(traits.most_foods)
        spans = forms.with_roles_implied(scan, spans, command, intent)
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
            unknown=distinct((*doubts.limits, *reading.unknown))[:MAX_UNKNOWN],
            doubtful=tuple(f for f in doubtful if {f, *f.ancestors()}.isdisjoint(query.excluded)),
            has_loose_restriction=reading.has_loose_restriction
            or doubts.has_unnamed
            or bool(doubts.limits),
            contents=contents,
            pick=details.place_in(details.words_of(Role.PICK, scan, spans), scan.matcher),
            is_plain=forms.is_plain(scan, [*spans, *doubts.spans]),
        )
        if intent is Intent.UNSTOCK and not query.ingredients:
            return replace(reading, intent=Intent.PANTRY)  # with no food it would empty the pantry
        final = intent if command else settled(reading, prediction.intents, scan, after)
        if alternatives and final is intent and not (reading.is_in_doubt or query.kind):
            if not (spans or after):  # there is nothing that any of them could be about
                return replace(reading, intent=Intent.OTHER)
            return replace(reading, intent=Intent.UNCLEAR, likely=(intent, *alternatives))
        return replace(reading, intent=final)

    def _checked(
        self, text: str, scan: Scan, spans: list[Span], mentions: Mentions
    ) -> tuple[list[Span], Contents]:
        """Read the thing asked about. A supposed restriction that is part of it is a food."""
        spans = checks.as_single_names(scan, spans)
        question = checks.question_spans(scan, spans, mentions.restriction, self._covers)
        thing = checks.thing_asked_about(text, scan, spans, question)
        contents = self._labels.read(thing, scan.matcher.own.code, self._encoder.asking_words)
        mistaken = [span for span in spans if span.role in EXPLAINING and span not in question]
        return [replace(s, role=Role.WANTED) if s in mistaken else s for s in spans], contents

    def _covers(self, restriction: Mention, other: Mention) -> bool:
        """Say whether the first rules out anything that the second names."""
        query = Query(excluded=restriction.foods, diets=restriction.diets)
        tags = self._diets.forbidden_tags
        is_narrower = bool(other.diets) and tags(Query(diets=other.diets)) <= tags(query)
        is_shared = not restriction.diets.isdisjoint(other.diets)
        return is_shared or is_narrower or bool(self._diets.conflicts(other.foods, query))
