"""How the contents of a checked thing are stored with a request."""

from bot.core.codecs import Food, Name, Number, Record, Several, Words
from engine import MAX_CHARACTERS, Engine
from engine.contents import Contents, Item, Presence
from engine.knowledge.substances import WAYS

LARGEST_DISH_KEY = 2**32 - 1
MOST_ITEMS = 4 * MAX_CHARACTERS  # a short word may stand for several


class Unstored:
    """Typed words are left out, and a reply then gives the name of what they meant."""

    def dump(self, value: str, is_short: bool) -> bool:
        return True

    def load(self, plain: bool) -> str:
        return ""


def describe_contents(engine: Engine) -> Record:
    item = Record(
        Item,
        food=Food(engine.lexicon.by_id),
        tag=Name(engine.catalogue.tags),
        dish=Number(LARGEST_DISH_KEY),
        style=Name([*engine.catalogue.dish_kinds, *WAYS]),
        presence=Name(Presence),
        words=Unstored(),
    )
    return Record(Contents, items=Several(item, MOST_ITEMS), unknown=Words())
