"""What each intent takes and gives."""

from enum import Enum, auto

from msgspec import Struct

from engine.errors import MAX_AT_HAND, MAX_INGREDIENTS
from engine.query import Intent


class Gives(Enum):
    ADVICE = auto()  # it names things to eat, so a restriction in doubt must be settled first
    FACTS = auto()  # about the foods named, which may well be forbidden ones
    SETTING = auto()
    TALK = auto()
    REFUSAL = auto()  # the question is not ours


class Traits(Struct, frozen=True):
    gives: Gives
    takes_dish: bool = False  # a dish is its subject, and does not merely narrow it
    prefers_dish: bool = False  # even to a food of the same name, such as hummus
    takes_lacking: bool = False  # "no butter" names the food that it is about
    takes_tastes: bool = False  # "less salt" is what it asks for, and no diet
    most_foods: int = MAX_INGREDIENTS


ADVICE, FACTS, SETTING, TALK, REFUSAL = Gives
TRAITS = {
    Intent.PAIR: Traits(ADVICE),
    Intent.SURPRISE: Traits(ADVICE),
    Intent.CHART: Traits(ADVICE),
    Intent.ADD: Traits(ADVICE),
    Intent.BRIDGE: Traits(ADVICE),
    Intent.WHY: Traits(ADVICE),
    Intent.TASTE: Traits(ADVICE),
    Intent.SEASON: Traits(ADVICE),
    Intent.MORE: Traits(ADVICE),
    Intent.PICK: Traits(ADVICE),
    Intent.COOK: Traits(ADVICE, most_foods=MAX_AT_HAND),
    Intent.SWAP: Traits(ADVICE, takes_dish=True, takes_lacking=True),
    Intent.BALANCE: Traits(ADVICE, takes_dish=True, takes_tastes=True),
    Intent.DISH: Traits(ADVICE, takes_dish=True, prefers_dish=True, most_foods=MAX_AT_HAND),
    Intent.SIDE: Traits(ADVICE, takes_dish=True),
    Intent.MENU: Traits(ADVICE, takes_dish=True),
    Intent.DRINK: Traits(ADVICE, takes_dish=True),
    Intent.DIET: Traits(ADVICE),  # it bears on all later advice
    Intent.CHECK: Traits(FACTS, takes_dish=True, most_foods=MAX_AT_HAND),
    Intent.CONVERT: Traits(FACTS),
    Intent.PANTRY: Traits(SETTING, most_foods=MAX_AT_HAND),
    Intent.STOCK: Traits(SETTING, most_foods=MAX_AT_HAND),
    Intent.UNSTOCK: Traits(SETTING, takes_lacking=True, most_foods=MAX_AT_HAND),
    Intent.CUISINE: Traits(SETTING),
    Intent.HELLO: Traits(TALK),
    Intent.THANKS: Traits(TALK),
    Intent.HELP: Traits(TALK),
    Intent.EMERGENCY: Traits(TALK, most_foods=MAX_AT_HAND),
    Intent.STORAGE: Traits(REFUSAL),
    Intent.NUTRITION: Traits(REFUSAL),
    Intent.TECHNIQUE: Traits(REFUSAL),
    Intent.SHOPPING: Traits(REFUSAL),
    Intent.PET: Traits(REFUSAL),
    Intent.OTHER: Traits(REFUSAL),
}
LEARNT = tuple(TRAITS)  # in the order of the encoder's outputs
TRAITS |= {Intent.LINK: Traits(TALK), Intent.UNCLEAR: Traits(ADVICE)}
