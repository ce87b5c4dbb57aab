"""From the names in a part of a label to the items that they put into it."""

from collections.abc import Sequence

from msgspec.structs import replace

import data
from engine.contents import Item, Presence
from engine.knowledge.lexicon import Lexicon
from engine.knowledge.substances import WAYS, read_substances
from engine.knowledge.tables import read_lists
from engine.reader.labels.covering import DIET, JOINING, Name
from engine.reader.labels.vocabulary import FREE, HARMLESS, WITHOUT

# Beside one food of these roles, such a substance is only its form: "lentil flour".
HEADS = frozenset({"flour", "albumen"})
NAMESAKES = frozenset({"chili pepper", "curry powder"})
MILLED = frozenset({"legume", "nut", "starch"})
LONGEST_LINK = 2  # words between a head and its food


def without_negated(names: Sequence[Name]) -> list[Name]:
    """Drop the one name that "without" precedes or "free" follows. A list's others stay."""
    negated = set()
    for at, name in enumerate(names):
        if name.key == WITHOUT:
            negated |= {other for other in names[at + 1 :] if other.start == name.end}
        elif name.key == FREE:
            negated |= {other for other in names[:at] if other.end == name.start}
    return [name for name in names if name not in negated]


def without_namesakes(items: list[Item]) -> list[Item]:
    """Drop a dish that is called as a hot spice is. On a label, "chili" is no stew."""
    spices = {i.words for i in items if i.food and i.food.name in NAMESAKES}
    return [item for item in items if not ((item.dish or item.style) and item.words in spices)]


def is_a_class(item: Item) -> bool:
    """Say whether it is only a heading, such as "sauce", that a list in brackets explains."""
    food = item.food
    is_group = food and food.is_group and not food.contains and food.name != "nut"
    return bool(item.style or is_group or item.presence in (Presence.POSSIBLE, Presence.VAGUE))


class Meanings:
    def __init__(self, lexicon: Lexicon) -> None:
        self._substances = read_substances(lexicon)
        self._forbidden = read_lists(data.FOODS / "diets.tsv")

    def is_a_thing(self, name: Name) -> bool:
        is_substance = name.key in self._substances and name.key not in WAYS
        return bool(
            name.food or name.dish or name.kind or is_substance or (name.diet and not name.key)
        )

    def of_substance(self, key: str, words: str, is_trace: bool) -> list[Item]:
        """`key` may be an additive's number."""
        return [_said(item, words, is_trace) for item in self._substances.get(key, ())]

    def of_name(self, name: Name, part: Sequence[Name], words: str, is_trace: bool) -> list[Item]:
        if name.key in HEADS and _is_a_form(name, [*map(self._with_food, part)]):
            return []
        items = list(self._substances.get(name.key, ()))
        if name.food or name.dish:
            items.append(Item(name.food, dish=name.dish))
        is_way = name.key in WAYS and not any(o.dish and name.is_within(o) for o in part)
        if style := name.kind or (name.key if is_way else None):
            foods = [other.food for other in part if other.food and not other.is_within(name)]
            items += [Item(food, style=style) for food in foods[-1:]] or [Item(style=style)]
        # An allergen's word, or a warning such as "not suitable for coeliacs".
        if name.diet and not name.food and (name.key != DIET or is_trace):
            items += [Item(tag=tag) for tag in self._forbidden[name.diet]]
        return [_said(item, words, is_trace) for item in items]

    def _with_food(self, name: Name) -> Name:
        """Give a term that stands for one food, such as "Soja", that food."""
        first = self._substances.get(name.key, (Item(),))[0]
        is_food = first.food and first.presence is Presence.CERTAIN and name.key not in HEADS
        return name._replace(food=first.food) if is_food else name


def _said(item: Item, words: str, is_trace: bool) -> Item:
    is_weakened = is_trace and item.presence is not Presence.VAGUE
    return replace(item, words=words, presence=Presence.TRACE if is_weakened else item.presence)


def _is_a_form(head: Name, part: Sequence[Name]) -> bool:
    foods = [name for name in part if name.food]
    if len(foods) != 1 or any(name.key == JOINING for name in part):
        return False
    [name] = foods
    first, last = sorted((name, head), key=lambda each: each.start)
    between = [other for other in part if first.end <= other.start < last.start]
    is_linked = len(between) <= LONGEST_LINK and all(other.key == HARMLESS for other in between)
    return (
        is_linked and name.food is not None and name.food.role in MILLED and not name.food.is_group
    )
