"""Each field of a request with its range. The journal's JSON and a button's data follow from it.

A new field needs a default, and a line at the end of its record, since buttons go by places.
Stored JSON goes by names, so renaming or removing a field or a value needs a migration.
"""

from bot.core.codecs import Flag, Food, Name, Number, Record, Several, Words
from bot.core.commands import Action
from bot.core.contents_field import describe_contents
from bot.core.request import LAST_PAGE, Doubt, Method, Operation, Remarks, Request, SmallTalk, Step
from engine import MAX_CHARACTERS, PURPOSES, SEASONS, UNITS, Amount, Course, Engine, Query, Region
from engine.query import QUALITIES, STATES, Eater

LARGEST_AMOUNT = 1e15
LARGEST_COUNT = 100_000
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
        eaters=Several(Name(Eater), len(Eater), frozenset),
        proposed=food,
        into=Name(UNITS),
        more=Name(QUALITIES),
        less=Name(QUALITIES),
        serves=Number(LARGEST_COUNT),
        minutes=Number(LARGEST_COUNT),
        meals=Number(LARGEST_COUNT),
        state=Name(STATES),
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
            newly_saved=query,
            has_unread_restriction=Flag(),
        ),
        doubt=Record(
            Doubt,
            foods=foods,
            is_loose=Flag(),
            actions=Several(Name(Action), len(Action)),
            answer=query,
        ),
        lifted=query,
        small_talk=Name(SmallTalk),
        is_at_hand=Flag(),
        is_worldwide=Flag(),
        method=Name(Method),
        is_in_cups=Flag(),
        table=Several(Number(LARGEST_DISH_KEY), LARGEST_COUNT),
        changing=Number(LARGEST_COUNT),
        contents=describe_contents(engine),
        lasting=query,
        undone=query,
        is_personal=Flag(),
        lost_foods=Several(Number(LARGEST_COUNT), LARGEST_COUNT),
    )
