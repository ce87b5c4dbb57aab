"""Filling a `Reading` from a sentence's mentions, once their parts are decided."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from engine.query import Course, Intent, Query, Reading
from engine.reader.names.leaning import lean
from engine.reader.names.remarks import MAX_SUGGESTIONS, MAX_UNKNOWN, is_worth_reporting
from engine.reader.names.scan import Scan
from engine.reader.ordering import distinct
from engine.reader.sentences.amounts import amount_of
from engine.reader.sentences.classifier import Part
from engine.reader.sentences.mentions import Mention
from engine.reader.sentences.parts import Parts
from engine.reader.sentences.ruling_out import also_ruled_out
from engine.reader.sentences.senses import LISTING_PARTNERS, NO_KINDS, with_senses_settled
from engine.reader.sentences.swapping import beside_the_point, replaced_first
from engine.reader.sentences.tokens import Token, cues_by_place, skipping
from engine.reader.words.cues import ARTICLES, Cue
from engine.reader.words.meanings import DIETS_OF_FAITH, UNKNOWN

_OF_THE_BODY = frozenset({Cue.ALLERGY, Cue.HARM, Cue.REGIMEN})
_KINDS_OF_DRINK = frozenset({"cocktail", "punch", "smoothie", "milkshake", "lemonade", "hot drink"})


def gather(scan: Scan, tokens: Sequence[Token], parts: Parts, intent: Intent) -> Reading:
    parts = with_senses_settled(parts, tokens, intent)
    by_part: dict[Part | None, list[Mention]] = defaultdict(list)
    for mention, part in parts.items():
        by_part[part].append(mention)
    subjects, passed_over = _subjects(by_part[Part.WANTED], tokens, intent, scan)
    reading = _restrictions(by_part, tokens)
    ruled_out = by_part[Part.RULED_OUT]
    kinds = (mention.food for mention in by_part[Part.KIND])
    kind = next((family for family in kinds if family and family.name not in NO_KINDS), None)
    unwanted = {kind, *reading.doubtful}
    if intent not in (Intent.SWAP, Intent.CHECK):  # which may well ask about a forbidden food
        unwanted.update(reading.query.excluded, (mention.food for mention in ruled_out))
    ingredients = distinct(mention.food for mention in subjects if mention.food not in unwanted)
    more = also_ruled_out(ruled_out, ingredients, scan)
    is_swap = intent is Intent.SWAP
    contexts = dict(m.context for m in reversed(by_part[Part.CONTEXT]) if m.context)
    query = Query(
        ingredients,
        distinct((*reading.query.excluded, *more.excluded)),
        reading.query.diets | more.diets,
        cuisine=contexts.get("cuisine"),
        course=_course(contexts),
        dish_kind=contexts.get("dish"),
        kind=kind,
        season=contexts.get("season"),
        purpose=contexts.get("purpose") if is_swap else None,
        amount=amount_of(subjects[0], scan) if is_swap and subjects else None,
        dish=next((m.dish for m in by_part[Part.WANTED] if m.dish and m not in passed_over), None),
        lean=lean(scan),
    )
    guessed = [mention for mention in subjects if not mention.food]
    asides = [mention for mention in by_part[Part.ASIDE] if not mention.is_ambiguous]
    unnamed = [mention for mention in (*ruled_out, *by_part[None]) if not _is_known(mention)]
    return replace(
        reading,
        query=query,
        intent=intent,
        unknown=_unknown(scan, guessed + unnamed, is_empty=not any(parts.values())),
        suggestions=distinct([guess for m in guessed for guess in m.guesses])[:MAX_SUGGESTIONS],
        suggested_at=subjects.index(guessed[0]) if guessed else None,
        left_out=distinct([m.food for m in (*passed_over, *asides) if m.food not in ingredients]),
        has_loose_restriction=any(not _is_near_a_name(mention, scan) for mention in unnamed),
    )


def _subjects(
    wanted: list[Mention], tokens: Sequence[Token], intent: Intent, scan: Scan
) -> tuple[list[Mention], list[Mention]]:
    """The foods that the question is about, and those that it has no use for."""
    named = [mention for mention in wanted if mention.food or mention.guesses]
    passed_over = []
    if intent is Intent.SWAP:
        named = replaced_first(named, tokens, scan)
        passed_over = beside_the_point(named, tokens)
    elif intent in LISTING_PARTNERS and len(wanted) > 1:
        passed_over = _alternatives(tokens, wanted)
    return [mention for mention in named if mention not in passed_over], passed_over


def _restrictions(by_part: dict[Part | None, list[Mention]], tokens: Sequence[Token]) -> Reading:
    """What is ruled out, lifted or in doubt."""
    ruled_out, lifted, in_doubt = by_part[Part.RULED_OUT], by_part[Part.LIFTED], by_part[None]
    if not (ruled_out or lifted or in_doubt):
        return Reading(Query())
    excluded = distinct(f for m in ruled_out if not _diet(m) for f in (m.food, *m.guesses))
    barred = {*excluded, *(mention.food for mention in ruled_out)}
    stated = Query(excluded=excluded, diets=frozenset(filter(None, map(_diet, ruled_out))))
    return Reading(
        stated,
        doubtful=distinct(f for m in in_doubt for f in (m.food, *m.guesses[:1]) if f not in barred),
        lifted_diets=frozenset(filter(None, map(_diet, lifted))),
        lifted_foods=distinct(f for m in lifted if not m.diet for f in (m.food, *m.covers)),
        lasting=stated if ruled_out and _is_lasting(tokens, ruled_out) else Query(),
    )


def _course(contexts: dict[str, str]) -> Course | None:
    if "course" in contexts:
        return Course(contexts["course"])
    return Course.DRINK if contexts.get("dish") in _KINDS_OF_DRINK else None


def _is_near_a_name(mention: Mention, scan: Scan) -> bool:
    """Then ruling out all that it is near is safe. A guess from further off may well be wrong."""
    is_guessed_word = mention.end - mention.start == 1 and bool(mention.guesses)
    return is_guessed_word and bool(scan.matcher.speller.one_slip_from(scan.words[mention.start]))


def _is_known(mention: Mention) -> bool:
    return bool(mention.food or _diet(mention) or mention.context or mention.covers)


def _is_lasting(tokens: Sequence[Token], ruled_out: list[Mention]) -> bool:
    """Such as "I'm vegan" and "my son can't", but not "what can I make, no garlic"."""
    if any(mention.diet in DIETS_OF_FAITH for mention in ruled_out):
        return True
    cues = cues_by_place(tokens)
    if not _OF_THE_BODY.isdisjoint(cues):
        return True
    places = (at for at, token in enumerate(tokens) if token.mention in ruled_out)
    for at in places:
        before = takewhile(lambda cue: cue not in (Cue.COMMA, Cue.END), reversed(cues[:at]))
        said = {*before, *takewhile(lambda cue: cue not in (Cue.COMMA, Cue.END), cues[at:])}
        if said & {Cue.ME, Cue.PERSON, Cue.EAT} and said.isdisjoint((Cue.ASK, Cue.LACK, Cue.PAIR)):
            return True
    return False


def _diet(mention: Mention) -> str:
    return mention.diet or mention.avoided_by


def _alternatives(tokens: Sequence[Token], wanted: list[Mention]) -> list[Mention]:
    """The second of "cod or hake"."""
    kept = skipping(tokens, ARTICLES)
    return [
        second.mention
        for first, link, second in zip(kept, kept[1:], kept[2:], strict=False)
        if link.cue is Cue.OR and first.mention in wanted and second.mention in wanted
        if second.mention
    ]


def _unknown(scan: Scan, mentions: list[Mention], is_empty: bool) -> tuple[str, ...]:
    """A sentence is full of words that name no food. Only the strange ones are reported."""
    texts = [scan.text(mention.start, mention.end) for mention in mentions]
    covered = {at for mention in mentions for at in range(mention.start, mention.end)}
    for piece in scan.pieces:
        if piece.meaning is not UNKNOWN or piece.start in covered:
            continue
        word = scan.words[piece.start]
        is_context = (
            word in scan.matcher.own.contexts.exact or scan.cues[piece.start] is not Cue.NONE
        )
        is_strange = is_empty or not scan.use(piece).native
        if is_strange and not is_context and is_worth_reporting(word, scan.matcher):
            texts.append(scan.text(piece.start, piece.end))
    return distinct(texts)[:MAX_UNKNOWN]
