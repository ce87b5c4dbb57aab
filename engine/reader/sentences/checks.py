"""Parting a check into its question and the thing that it asks about.

The encoder only proposes. A word leaves the thing if the tables agree that it belongs to the
question, so a misreading can add a warning or a question, but can hide no ingredient.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate

from msgspec.structs import replace

from engine.reader.names.scan import Scan
from engine.reader.sentences.mentions import Mention
from engine.reader.sentences.roles import EATERS, RULING_OUT, Role
from engine.reader.sentences.spans import Span, places_of
from engine.reader.text import locate
from engine.reader.words.cues import RESTRICTING, Cue

Covers = Callable[[Mention, Mention], bool]

LONGEST_BARE_ALLERGY = 4  # words: "peanut and egg allergy"

_STOPS = frozenset(".!?:\n")
_STATING = RULING_OUT | EATERS | {Role.LIFTED}
_JOINING = ("and", "or", "comma")


def with_label_closed(scan: Scan, spans: Sequence[Span]) -> list[Span]:
    """Make one span of a label and all that lies within it, as a label never sets a diet."""
    parts = [span for span in spans if span.role is Role.LABEL]
    if not parts:
        return list(spans)
    label = Span(parts[0].start, parts[-1].end, Role.LABEL, 0.0)
    sentences = _sentences(scan)
    # "Not suitable for coeliacs" is the label's own last sentence.
    for number in range(sentences[label.end - 1] + 1, sentences[-1] + 1):
        places = [at for at in range(len(scan.words)) if sentences[at] == number]
        if places and _is_askers(places, scan):
            break
        label.end = max([label.end, *(at + 1 for at in places)])
    outside = [span for span in spans if span.end <= label.start or span.start >= label.end]
    return sorted([*outside, label], key=lambda span: span.start)


def as_single_names(scan: Scan, spans: Sequence[Span]) -> list[Span]:
    """Part a restriction's span into its names, so that it cannot swallow the thing beside it."""
    parted = []
    for span in spans:
        touched = (p for p in scan.pieces if p.start < span.end and span.start < p.end)
        named = [
            p for p in touched if p.meaning.ingredient or p.meaning.key or p.meaning.avoided_by
        ]
        names = [
            replace(span, start=max(p.start, span.start), end=min(p.end, span.end)) for p in named
        ]
        parted += names if names and span.role in RULING_OUT else [span]
    return [part for span in parted for part in _apart_from_claim(span, scan)]


def _apart_from_claim(span: Span, scan: Scan) -> list[Span]:
    """What stands just before "gluten free" is asked about: "is durum wheat gluten free"."""
    if span.role not in RULING_OUT:
        return [span]
    for start in range(span.start, span.end + 1):
        free = max(span.end, start + 1)
        if free >= len(scan.words) or scan.cue_at(free) is not Cue.FREE:
            continue
        if _names_diet([*scan.words[span.start : span.end], scan.words[free]], scan):
            break  # it is one of several: "gluten dairy free"
        if _names_diet(scan.words[start : free + 1], scan):
            parts = replace(span, end=start, role=Role.WANTED), replace(span, start=start)
            return [part for part in parts if part.start < part.end]
    return [span]


def _names_diet(words: Sequence[str], scan: Scan) -> bool:
    meaning = scan.matcher.own.exact.get(" ".join(words))
    return bool(meaning and meaning.kind == "diet")


def question_spans(
    scan: Scan, spans: Sequence[Span], restriction: Callable[[Span], Mention], covers: Covers
) -> list[Span]:
    """Return the spans that really state what the thing is checked against."""
    sentences = _sentences(scan)
    stating = [(span, restriction(span)) for span in spans if span.role in _STATING]
    kept: list[tuple[Span, Mention]] = []
    for span, mention in sorted(stating, key=lambda s: (not _is_diet(s[0], scan), -s[0].ruled_out)):
        own = [at for at in range(len(scan.words)) if sentences[at] == sentences[span.start]]
        cues = {scan.cue_at(at) for at in own}
        is_question = not sentences[span.start] or scan.words[own[-1]] == "?"
        is_worded = not cues.isdisjoint(RESTRICTING | {Cue.PERSON, Cue.LIFT})
        is_stated = is_worded or _is_diet(span, scan) or span.role in EATERS
        is_stated = is_stated or (is_question and (Cue.ASK in cues or len(spans) <= 2))
        is_afterthought = any(
            s.role in RULING_OUT and sentences[s.start] < sentences[span.start] for s, _ in stating
        )
        is_stated = is_stated and (not is_afterthought or _is_askers(own, scan))
        # A food that breaks a restriction already stated is what the answer must warn of.
        is_breach = (
            span.role in RULING_OUT
            and not _is_diet(span, scan)
            and any(
                covers(earlier, mention) and not _are_listed(other, span, scan)
                for other, earlier in kept
                if other.role in RULING_OUT
            )
        )
        # A name that rules nothing out may be a dish, which the answer must account for.
        is_read = not mention.unknown or span.role is Role.UNNAMED or Cue.ALLERGY in cues
        if is_stated and is_read and not is_breach:
            kept.append((span, mention))
    return [span for span, _ in kept]


def thing_asked_about(
    text: str, scan: Scan, spans: Sequence[Span], question: Sequence[Span]
) -> str:
    """Return the text with the words of its question blanked out."""
    blank = places_of(question)
    # All of a sentence is kept if it was wrongly taken to state a restriction: "not for coeliacs".
    sentences = _sentences(scan)
    asking = {sentences[span.start] for span in question}
    mistaken = {sentences[s.start] for s in spans if s.role in _STATING} - asking
    named = places_of(spans) | {at for at, number in enumerate(sentences) if number in mistaken}
    for piece in scan.pieces:
        places = range(piece.start, piece.end)
        if piece.meaning.kind == "diet" and not blank.isdisjoint(places):
            blank.update(places)
        elif named.isdisjoint(places) and not piece.meaning.ingredient:
            is_framing = scan.cues[piece.start] is not Cue.NONE or piece.meaning.kind == "chatter"
            is_framing = is_framing or piece.meaning.kind in ("without", "free")
            blank.update(places if is_framing else ())
    characters, places_in_text = list(text), locate(scan.typed, text)
    for at in blank - places_of(spans, {Role.LABEL}):
        for place in places_in_text[at]:
            characters[place] = " "
    return "".join(characters)


def _sentences(scan: Scan) -> list[int]:
    """Number each word's sentence."""
    return list(accumulate(word in _STOPS for word in ["", *scan.words[:-1]]))


def _is_askers(places: Sequence[int], scan: Scan) -> bool:
    """Say whether a sentence is the asker's own: a question, or a word about a person."""
    cues = {scan.cues[at] for at in places}
    is_bare_allergy = Cue.ALLERGY in cues and len(places) <= LONGEST_BARE_ALLERGY
    is_asking = scan.words[places[-1]] == "?" or (
        scan.cues[places[0]] is Cue.ASK
        and places[-1] == len(scan.words) - 1
        and scan.words[-1] not in _STOPS
    )
    return is_asking or is_bare_allergy or Cue.PERSON in cues


def _is_diet(span: Span, scan: Scan) -> bool:
    """Say whether it is a diet's own name, or an allergen with "free" or "allergy" after it."""
    is_followed = span.end < len(scan.words) and scan.cue_at(span.end) is Cue.FREE
    return is_followed or any(
        piece.meaning.kind == "diet" and piece.start <= span.start < piece.end
        for piece in scan.pieces
    )


def _are_listed(one: Span, other: Span, scan: Scan) -> bool:
    """Say whether they are neighbours in a list, as in "peanut and nut free"."""
    first, second = sorted((one, other), key=lambda span: span.start)
    between = scan.within(first.end, second.start)
    is_joined = len(between) == 1 and between[0].meaning.kind in _JOINING
    return first.role is second.role and is_joined and second.start - first.end == 1
