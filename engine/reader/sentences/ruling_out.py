"""All that a ruled-out word may mean. Too much costs a partner; too little may cost far more."""

from collections.abc import Sequence

from engine.knowledge.lexicon import Ingredient
from engine.query import Query
from engine.reader.names.scan import Scan
from engine.reader.ordering import distinct
from engine.reader.sentences.mentions import Mention
from engine.reader.words.meanings import Meaning


def also_ruled_out(mentions: Sequence[Mention], wanted: Sequence[Ingredient], scan: Scan) -> Query:
    """A wanted food settles which "pepper" is not meant, but a potato stays a nightshade."""
    foods: list[Ingredient] = []
    diets = set()
    for mention in mentions:
        covered = list(mention.covers)
        for name, meaning in _slips(mention, scan).items():
            if meaning.avoided_by:
                diets.add(meaning.avoided_by)
            elif meaning.ingredient:
                covered.append(meaning.ingredient)
            covered += scan.matcher.own.covered(name)
        foods += (food for food in covered if not mention.food or food not in wanted)
    return Query(excluded=distinct(foods), diets=frozenset(diets))


def _slips(mention: Mention, scan: Scan) -> dict[str, Meaning]:
    """What else may have been meant: "crem" is horseradish somewhere, or a slip for cream."""
    if mention.end - mention.start > 1 or mention.context or mention.diet:
        return {}
    word, speller = scan.words[mention.start], scan.matcher.speller
    if not mention.is_sure:
        return speller.one_slip_from(word)
    return speller.likelier_than(word, mention.food) if mention.food else {}
