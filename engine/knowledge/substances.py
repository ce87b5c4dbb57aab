"""What additives, derivatives and ways of cooking bring into a food."""

import data
from engine.contents import Item, Presence
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.tables import cells, read_table

WAYS = (
    "battered", "breaded", "creamy", "fried", "glazed", "marinated", "mashed", "scrambled",
    "stuffed",
)  # fmt: skip
TAG_MARK = "#"
_COLUMNS = {
    "contains": Presence.CERTAIN,
    "may_contain": Presence.POSSIBLE,
    "may_hide": Presence.VAGUE,
}


def read_substances(lexicon: Lexicon) -> dict[str, tuple[Item, ...]]:
    """Return what each substance brings, by its key and by each of its E numbers."""
    substances = {}
    for row in read_table(data.FOODS / "substances.tsv"):
        items = [
            Item(tag=name.removeprefix(TAG_MARK), presence=presence)
            if name.startswith(TAG_MARK)
            else Item(lexicon.by_name[name], presence=presence)
            for column, presence in _COLUMNS.items()
            for name in cells(row[column])
        ]
        brought = tuple(items) or (Item(),)
        substances[row["key"]] = brought
        for cell in cells(row["numbers"]):
            first, _, last = cell.partition("-")
            substances |= {str(n): brought for n in range(int(first), int(last or first) + 1)}
    return substances
