"""Filling a `Reading` from a sentence's mentions, once their parts are decided."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import TypeVar

from engine.knowledge.lexicon import Ingredient
from engine.query import Course, Intent, Query, Reading
from engine.reader.classifier import Part
from engine.reader.cues import Cue
from engine.reader.lines import MAX_SUGGESTIONS, MAX_UNKNOWN, is_worth_reporting, lean
from engine.reader.meanings import UNKNOWN
from engine.reader.mentions import Mask, Mention, Token
from engine.reader.parts import Parts
from engine.reader.plain import is_bare
from engine.reader.scanning import Scan
from engine.reader.swapping import amount_of, beside_the_point, replaced_first

Item = TypeVar("Item")

_LISTING = frozenset({Cue.AND, Cue.OR, Cue.COMMA})
_ABOUT_FOODS = frozenset({Intent.WHY, Intent.STOCK, Intent.UNSTOCK, Intent.CHECK, Intent.DRINK})
_LISTING_PARTNERS = frozenset({Intent.PAIR, Intent.SURPRISE, Intent.CHART})
_NO_KINDS = frozenset({"prepared food", "side dish"})
_OF_FAITH = frozenset({"halal", "kosher", "jain", "orthodox-lent"})
_OF_THE_BODY = frozenset({Cue.ALLERGY, Cue.HARM, Cue.REGIMEN})
_ABOUT_A_DISH = frozenset({Intent.CHECK, Intent.DRINK, Intent.DISH})
_DRUNK = frozenset({"cocktail", "punch", "smoothie", "milkshake", "lemonade", "hot drink"})


def gather(scan: Scan, tokens: Sequence[Token], parts: Parts, intent: Intent) -> Reading:
    parts = _with_contexts_settled(parts, tokens, intent)
    if intent is not Intent.SEASON:
        parts = _with_subject(parts, tokens)
    if intent in _LISTING_PARTNERS:
        parts = _with_kind_settled(parts, tokens)
    by_part = {part: [m for m in parts if parts[m] is part] for part in (*Part, None)}
    wanted, ruled_out, lifted = (by_part[p] for p in (Part.WANTED, Part.RULED_OUT, Part.LIFTED))
    alternatives = _alternatives(tokens, wanted) if intent in _LISTING_PARTNERS else []
    wanted = [mention for mention in wanted if mention not in alternatives]
    named = [mention for mention in wanted if mention.food or mention.guesses]
    if intent is Intent.SWAP:
        named = replaced_first(named, tokens, scan)
        alternatives = beside_the_point(named, tokens)
        named = [mention for mention in named if mention not in alternatives]
    excluded = _once(f for m in ruled_out if not _diet(m) for f in (m.food, *m.guesses))
    barred = {*excluded, *(mention.food for mention in ruled_out)}
    doubtful = _once(f for m in by_part[None] for f in (m.food, *m.guesses[:1]) if f not in barred)
    kinds = _once(mention.food for mention in by_part[Part.KIND])
    kind = next((family for family in kinds if family.name not in _NO_KINDS), None)
    unwanted = {kind, *doubtful, *(() if intent in (Intent.SWAP, Intent.CHECK) else barred)}
    ingredients = _once(mention.food for mention in named if mention.food not in unwanted)
    guessed = [mention for mention in named if not mention.food]
    contexts = {
        m.context.field: m.context.key for m in reversed(by_part[Part.CONTEXT]) if m.context
    }
    course = contexts.get("course", Course.DRINK if contexts.get("dish") in _DRUNK else None)
    is_swap = intent is Intent.SWAP and bool(named)
    query = Query(
        ingredients,
        _once((*excluded, *_covered(ruled_out, ingredients, scan))),
        frozenset(filter(None, map(_diet, ruled_out))),
        cuisine=contexts.get("cuisine"),
        course=Course(course) if course else None,
        dish_kind=contexts.get("dish"),
        kind=kind,
        season=contexts.get("season"),
        purpose=contexts.get("purpose") if intent is Intent.SWAP else None,
        amount=amount_of(named[0].start, named[0].end, scan) if is_swap else None,
        dish=next((mention.dish for mention in wanted if mention.dish), None),
        lean=lean(scan),
    )
    asides = [m for m in by_part[Part.ASIDE] if not m.is_ambiguous]
    unnamed = [m for m in (*ruled_out, *by_part[None]) if not _is_known(m)]
    return Reading(
        query,
        _unknown(scan, guessed + unnamed, is_empty=not any(parts.values())),
        _once(guess for mention in guessed for guess in mention.guesses)[:MAX_SUGGESTIONS],
        _once(m.food for m in (*alternatives, *asides) if m.food not in ingredients),
        intent,
        doubtful=doubtful,
        has_loose_restriction=any(m.end - m.start > 1 or not m.guesses for m in unnamed),
        lifted_diets=frozenset(filter(None, map(_diet, lifted))),
        lifted_foods=_once(f for m in lifted if not m.diet for f in (m.food, *m.covers)),
        is_lasting=bool(ruled_out) and _is_lasting(tokens, ruled_out),
        suggested_at=named.index(guessed[0]) if guessed else None,
    )


def _is_known(mention: Mention) -> bool:
    return bool(mention.food or _diet(mention) or mention.context or mention.covers)


def _covered(
    ruled_out: list[Mention], wanted: Sequence[Ingredient], scan: Scan
) -> Iterator[Ingredient]:
    """A wanted food settles which "pepper" is not meant, but a potato stays a nightshade."""
    for mention in ruled_out:
        foods = list(mention.covers)
        if mention.food and not mention.is_sure:  # "crem" is horseradish somewhere, or a slip
            foods += scan.matcher.spellers[scan.matcher.own.code].one_slip_from(
                " ".join(scan.words[mention.start : mention.end])
            )
        yield from (food for food in foods if not mention.food or food not in wanted)


def _is_lasting(tokens: Sequence[Token], ruled_out: list[Mention]) -> bool:
    """ "I'm vegan" and "my son can't" are; "what can I make, no garlic" is not."""
    if any(mention.diet in _OF_FAITH for mention in ruled_out):
        return True
    cues = [Cue.NONE if token.mention else token.cue for token in tokens]
    if not _OF_THE_BODY.isdisjoint(cues):
        return True
    places = (at for at, token in enumerate(tokens) if token.mention in ruled_out)
    for at in places:
        before = takewhile(lambda cue: cue not in (Cue.COMMA, Cue.END), reversed(cues[:at]))
        said = {*before, *takewhile(lambda cue: cue not in (Cue.COMMA, Cue.END), cues[at:])}
        if said & {Cue.ME, Cue.PERSON, Cue.EAT} and said.isdisjoint((Cue.ASK, Cue.LACK, Cue.PAIR)):
            return True
    return False


def _once(items: Iterable[Item | None]) -> tuple[Item, ...]:
    return tuple(dict.fromkeys(item for item in items if item is not None))


def _diet(mention: Mention) -> str:
    return mention.diet or mention.avoided_by


def _with_contexts_settled(parts: Parts, tokens: Sequence[Token], intent: Intent) -> Parts:
    """ "Pizza" is a food or a dish when alone or in a list, and a kind of dish beside a food."""
    settled = dict(parts)
    subjects = [m for m, part in parts.items() if part is Part.WANTED and not m.context]
    kept = [token for token in tokens if token.mention or token.cue is not Cue.ARTICLE]
    for at, token in enumerate(kept):
        mention = token.mention
        if not mention or not mention.context or not (mention.food or mention.dish):
            continue
        if intent in (Intent.STOCK, Intent.UNSTOCK) and mention.food:
            settled[mention] = Part.WANTED if parts[mention] is Part.CONTEXT else parts[mention]
            continue
        if (
            mention.context.field == "course"
            and subjects
            and parts.get(mention) is not Part.RULED_OUT
        ):
            settled[mention] = Part.CONTEXT  # "savory" is a herb and "dessert" a family
            continue
        if parts.get(mention) not in (Part.WANTED, Part.CONTEXT):
            continue
        is_listed = any(t.cue in _LISTING for t in kept[max(at - 1, 0) : at + 2] if not t.mention)
        if mention.context.field != "dish":
            is_context = parts[mention] is Part.CONTEXT or bool(
                mention.food and mention.food.is_group
            )
        elif not subjects and intent in _ABOUT_A_DISH:  # fried rice is more than its rice
            is_context = not mention.dish and not _is_own_name(mention, token.word)
        elif not subjects:
            is_context = parts[mention] is Part.CONTEXT or _is_vague(mention)
            is_context = is_context and intent is Intent.COOK and not mention.dish
        elif is_listed and mention.food and not _is_vague(mention):
            is_context = parts[mention] is Part.CONTEXT
        else:
            is_context = intent not in _ABOUT_FOODS
        settled[mention] = Part.CONTEXT if is_context else Part.WANTED
        subjects += [mention] * (not is_context)
    return settled


def _with_subject(parts: Parts, tokens: Sequence[Token]) -> Parts:
    """A kind is asked for something. With no other subject, "for the fish" is the subject."""
    if Part.WANTED in parts.values():
        return parts
    kept = [token for token in tokens if token.mention or token.cue is not Cue.ARTICLE]
    for before, (_, _, mention) in pairwise(kept):
        if mention and parts[mention] is Part.KIND and before.cue is not Cue.ASK:
            is_object = before.cue in (Cue.WITH, Cue.FOR, Cue.IN, Cue.PAIR, Cue.ALSO)
            if is_object or Part.CONTEXT not in parts.values():
                return parts | {mention: Part.WANTED}
    return parts


def _with_kind_settled(parts: Parts, tokens: Sequence[Token]) -> Parts:
    """Beside a food, a family that is not merely listed with it is the kind asked for."""
    open_parts = (Part.WANTED, Part.ASIDE, Part.KIND)
    foods = [m for m, part in parts.items() if m.food and part in open_parts]
    families = [m for m in foods if m.mask in (Mask.FAMILY, Mask.DRINK_FAMILY, Mask.DIET)]
    subjects = [m for m in foods if m not in families and parts[m] is Part.WANTED]
    if len(families) != 1 or not subjects or Part.KIND in parts.values():
        return parts
    [family] = families
    kept = [token for token in tokens if token.mention or token.cue is not Cue.ARTICLE]
    at = next(at for at, token in enumerate(kept) if token.mention is family)
    before = [token.cue for token in kept[max(at - 1, 0) : at]]
    is_listed = any(token.cue is Cue.AND for token in kept[max(at - 1, 0) : at + 2])
    is_subject = before in ([Cue.WITH], [Cue.FOR], [Cue.HAVE]) or (before == [Cue.IN] and at > 1)
    is_real = family.food and family.food.is_group and family.food.name not in _NO_KINDS
    is_said_twice = any(a is family.food for m in subjects if m.food for a in m.food.ancestors())
    if is_listed or is_subject or is_said_twice or not is_real or is_bare(tokens):
        return parts
    return parts | {family: Part.KIND}


def _is_own_name(mention: Mention, word: str) -> bool:
    """A finished food such as ice cream, and not curry powder for a curry."""
    food = mention.food
    return bool(food and (food.name == word or (food.role == "sweet" and " " not in word)))


def _is_vague(mention: Mention) -> bool:
    """As a food, "soup" says little."""
    return not mention.food or mention.food.role in ("family", "prepared")


def _alternatives(tokens: Sequence[Token], wanted: list[Mention]) -> list[Mention]:
    """The second of "cod or hake"."""
    kept = [token for token in tokens if token.mention or token.cue is not Cue.ARTICLE]
    return [
        second.mention
        for first, link, second in zip(kept, kept[1:], kept[2:], strict=False)
        if link.cue is Cue.OR and first.mention in wanted and second.mention in wanted
        if second.mention
    ]


def _unknown(scan: Scan, mentions: list[Mention], is_empty: bool) -> tuple[str, ...]:
    """A sentence is full of words that name no food. Only the strange ones are reported."""
    matcher = scan.matcher
    texts = [scan.text(mention.start, mention.end) for mention in mentions]
    for piece in scan.pieces:
        word = scan.words[piece.start]
        is_inside = any(mention.start <= piece.start < mention.end for mention in mentions)
        if piece.meaning is UNKNOWN and not is_inside and is_worth_reporting(word, matcher):
            is_context = (
                word in matcher.own.contexts.exact or scan.cues[piece.start] is not Cue.NONE
            )
            if not is_context and (is_empty or not matcher.use(word).native):
                texts.append(scan.text(piece.start, piece.end))
    return _once(texts)[:MAX_UNKNOWN]
