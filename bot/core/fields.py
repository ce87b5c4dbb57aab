"""Each field of a request with its range. The journal's JSON and a button's data follow from it.

A new field needs a default and a line here. Stored JSON goes by names, so renaming or removing
a field or a value needs a migration. Any change here retires the buttons that were already sent.
"""

from bot.core.codecs import Flag, Food, Name, Number, Record, Several, Words
from bot.core.commands import Action
from bot.core.request import LAST_PAGE, Doubt, Operation, Remarks, Request, SmallTalk, Step
from engine import MAX_CHARACTERS, PURPOSES, SEASONS, UNITS, Amount, Course, Engine, Query, Region

LARGEST_AMOUNT = 1e15
LARGEST_DISH_KEY = 2**32 - 1


def describe(engine: Engine) -> Record:
    food = Food(engine.lexicon.by_id)
    foods = Several(food, MAX_CHARACTERS)  # no text names more
    diets = Several(Name(engine.diets.names), len(engine.diets.names), frozenset)
    cuisine = Name(engine.cuisines)
    query = Record(
        Query,
        ingredients=foods,
        excluded=foods,
        diets=diets,
        cuisine=cuisine,
        course=Name(Course),
        dish_kind=Name(engine.catalogue.dish_kinds),
        kind=food,
        season=Name(SEASONS),
        purpose=Name(PURPOSES),
        amount=Record(Amount, value=Number(LARGEST_AMOUNT), unit=Name(UNITS)),
        dish=Number(LARGEST_DISH_KEY),
        lean=cuisine,
        region=Name(Region),
    )
    return Record(
        Request,
        action=Name(Action),
        query=query,
        page=Number(LAST_PAGE),
        step=Name(Step),
        partner=food,
        operation=Name(Operation),
        language=Name(engine.catalogue.languages),
        region=Name(Region),
        remarks=Record(
            Remarks,
            unknown=Words(),
            suggestions=foods,
            left_out=foods,
            suggested_at=Number(MAX_CHARACTERS),
            stated=query,
        ),
        doubt=Record(
            Doubt, foods=foods, is_loose=Flag(), actions=Several(Name(Action), len(Action))
        ),
        lifted=query,
        small_talk=Name(SmallTalk),
        is_at_hand=Flag(),
        is_worldwide=Flag(),
    )
