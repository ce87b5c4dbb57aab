"""How the contents of a checked thing are stored with a request."""

from bot.core.codecs import Food, Record, Several, Words
from engine import MAX_CHARACTERS, Engine
from engine.contents import Contents


def describe_contents(engine: Engine) -> Record:
    foods = Several(Food(engine.lexicon.by_id), MAX_CHARACTERS)
    return Record(Contents, foods=foods, unknown=Words())
