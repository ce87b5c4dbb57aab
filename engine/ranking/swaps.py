"""Stand-ins for an ingredient, each with the ground on which it is offered."""

from engine.knowledge.diets import Mask
from engine.knowledge.lexicon import Ingredient, Lexicon
from engine.model import Links
from engine.ranking.results import Entry, Listing, Reason

GOOD = 0.17


def swaps(
    ingredient: Ingredient, table: Links, lexicon: Lexicon, allowed: Mask, count: int
) -> Listing:
    others, scores = table.to[ingredient.index], table.weight[ingredient.index]
    # Weak ones are a reserve: they only take the places of good ones that a filter hides.
    count = min(count, max(int((scores >= GOOD).sum()), 3))
    kept = (allowed[others] & (scores > 0)).nonzero()[0][:count]
    families = [ingredient, *ingredient.ancestors()][:3]
    entries = []
    for index, score in zip(others[kept].tolist(), scores[kept].tolist(), strict=True):
        other = lexicon.ingredients[index]
        entry = Entry(other, score, Reason.CHAIN, ingredient)
        shared = next((family for family in other.ancestors() if family in families), None)
        if other in (ingredient.stand_ins or ingredient.base.stand_ins):
            entry.reason = Reason.STAND_IN
        elif other in families or (shared and (shared.family or shared in families[:2])):
            entry.reason = Reason.FAMILY
            entry.via = (
                shared if shared and allowed[shared.index] and other not in families else None
            )
        elif link := next((s for s in ingredient.stand_ins if other in s.stand_ins), None):
            entry.via = link if allowed[link.index] else None
        entries.append(entry)
    return Listing(entries)
