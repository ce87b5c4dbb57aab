"""What someone cannot eat: said in passing, said alone, saved, and asked about."""

import pytest

from bot.core.commands import Action
from bot.core.encoding import Encoding
from bot.core.request import Doubt, Operation, Request
from bot.core.saved import NOBODY
from engine import Query
from tests.fake_telegram.messages import as_message


async def test_a_wish_holds_for_its_list_and_what_continues_it_and_can_be_saved(cook):
    reply = await cook.say("lamb, no garlic")
    assert "Undo" not in reply.buttons
    assert "without garlic" in (await cook.say("and mint")).text
    assert "garlic" in (await cook.say("shrimp")).names
    assert "garlic" in (await cook.tap(reply, "Save restriction")).text.splitlines()[0]
    later = await cook.say("/pair shrimp")
    assert "garlic" not in later.names
    assert "Save restriction" not in later.buttons


async def test_a_wish_alone_is_only_an_offer(cook, engine):
    wish = Query(excluded=(engine.lexicon.by_name["garlic"],))
    offer = await tapped(cook, engine, Request(Action.DIET, wish, operation=Operation.OFFER))
    assert offer.text.startswith("Shall I save this")
    assert "garlic" in (await cook.say("shrimp")).names
    await cook.tap(offer, "Yes")
    assert "garlic" not in (await cook.say("shrimp")).names


async def test_forget_ends_what_was_said_alone(cook):
    await cook.say("I'm vegan")
    await cook.say("/forget")
    assert "mozzarella" in (await cook.say("basil")).names


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("no celery", "celery"),
        ("allergic to kiwi", "without kiwi"),
        ("peanut allergy", "peanut"),
        ("tomato", "without tomato"),
        ("halal", "halal"),
    ],
)
async def test_any_food_or_diet_is_saved_by_words(cook, text, saved):
    await cook.say(f"/diet {text}")
    assert saved in (await cook.say("/diet")).text.splitlines()[0]


@pytest.mark.parametrize("text", ["vegan off", "not vegan", "clear"])
async def test_a_diet_is_switched_off_by_words(cook, text):
    assert "Vegan leaves out: meat" in (await cook.say("/diet vegan")).text
    for _ in range(2):
        assert "anything goes" in (await cook.say(f"/diet {text}")).text


async def test_an_exclusion_binds_the_table_and_its_owner_can_tap_it_off(cook, friend):
    page = await cook.in_group().tap(await cook.in_group().say("/diet no tomato"), "Show my diets")
    assert "tomato" not in (await friend.in_group().say("/pair basil")).names
    await cook.in_group().tap(page, "✓ Without tomato")
    assert "tomato" in (await friend.in_group().say("/pair basil")).names


async def test_an_asked_food_that_breaks_a_restriction_is_said_first(cook):
    await cook.say("/diet vegan")
    reply = await cook.say("butter")
    assert reply.text.startswith("⚠️ Not suitable: butter (vegan). Instead: ")
    assert "Stand-ins for butter" in (await cook.tap(reply, "Stand-ins")).text
    in_group = await cook.in_group().say("/pair butter")
    assert in_group.text.startswith("⚠️ Something here does not suit a saved restriction.")
    assert "Instead" not in in_group.text
    assert "vegan" not in (await cook.in_group().say("/dish carbonara")).text


async def test_kosher_keeps_meat_from_dairy(cook):
    assert "yogurt" in (await cook.say("lamb")).names
    assert "yogurt" not in (await cook.say("lamb, kosher")).names
    beef, cheddar, *_ = (await cook.say("beef, cheddar, kosher")).text.splitlines()
    assert beef.startswith("⚠️ Not suitable: beef (kosher).")
    assert "lamb" not in beef
    assert "Colby" not in cheddar


async def test_a_question_about_a_diet_gets_what_is_usual_and_never_a_bare_yes(cook):
    pesto = await cook.say("is pesto nut free?")
    assert pesto.text.startswith("⚠️ Not suitable: pesto")
    assert "tree nuts" in pesto.text
    rice = await cook.say("is rice gluten free?")
    assert "gluten-free. In its usual ingredients I see nothing against" in rice.text
    assert "depends on which" in (await cook.say("/check stock vegan")).text
    assert all("read the label" in reply.text and not reply.names for reply in (pesto, rice))


@pytest.mark.parametrize(
    "text", ["is fried rice egg free", "is curry egg free", "is leek soup egg free"]
)
async def test_a_dish_is_never_passed_on_the_strength_of_one_food(cook, text):
    assert "⚠️" in (await cook.say(text)).text


async def test_a_pasted_recipe_is_never_passed(cook):
    await cook.say("/diet nut-free")
    recipe = "Brownies\n\nIngredients\n200g chocolate\n100g butter\n2 eggs\n\nMethod\nMelt and mix."
    assert "can't vouch" in (await cook.say(recipe)).text
    with_nuts = await cook.say(recipe + " Fold in a handful of walnuts.")
    assert with_nuts.text.startswith("⚠️ Not suitable: walnut")


async def test_an_allergy_in_passing_outlasts_its_list(cook):
    await cook.say("chicken, I'm allergic to peanuts")
    assert "peanut butter" not in (await cook.say("grape jelly")).names
    page = await cook.say("/dish pad thai")
    assert page.text.startswith("⚠️ The usual recipe is not suitable (without peanut)")
    assert "In the steps, change: peanut → cashew." in page.text
    assert "• Peanut" not in (await cook.tap(page, "🛒 To buy")).text


async def asked_back(cook, engine, doubt):
    """The question for "grape jelly" with this doubt, whatever words would raise it."""
    request = Request(Action.PAIR, Query((engine.lexicon.by_name["grape jelly"],)), doubt=doubt)
    return await tapped(cook, engine, request)


async def tapped(cook, engine, request):
    data = f">{Encoding.of(engine).pack(request).data}{NOBODY}"
    return await cook.reply_to(cook.tapping(await cook.say("/pair leek"), data))


async def test_a_food_in_doubt_gets_two_buttons_and_no_list(cook, engine):
    doubt = Doubt((engine.lexicon.by_name["peanut"],))
    question = await asked_back(cook, engine, doubt)
    assert question.text == "Peanut: with or without?"
    assert list(question.buttons) == ["Without peanut", "No restriction"]
    assert "Grape jelly + peanut go with" in (await cook.tap(question, "No restriction")).text
    assert "anything goes" in (await cook.say("/diet")).text
    question = await asked_back(cook, engine, doubt)
    assert "Undo" in (await cook.tap(question, "Without peanut")).buttons
    assert "Your diet: without peanut" in (await cook.say("/diet")).text


@pytest.mark.parametrize("label", ["Without peanut, egg", "Without egg", "No restriction"])
async def test_every_doubt_is_settled_by_one_tap(cook, engine, label):
    foods = tuple(engine.lexicon.by_name[name] for name in ("peanut", "egg"))
    question = await asked_back(cook, engine, Doubt(foods, True, (Action.PAIR, Action.COOK)))
    assert question.text.startswith("Peanut, egg: with or without?")
    assert (await cook.tap(question, label)).names


async def test_a_typed_answer_brings_the_list_and_saves_only_what_it_confirms(cook, engine):
    foods = tuple(engine.lexicon.by_name[name] for name in ("peanut", "egg"))
    member = cook.in_group()
    reply = await member.reply(await asked_back(member, engine, Doubt(foods)), "no egg")
    assert reply.names
    assert "without peanut, egg" in reply.text
    assert reply.text.endswith("Saved for this group: without egg.")


async def test_a_food_named_in_answer_to_what_to_leave_out_is_left_out(cook, engine):
    for person in (cook.in_group(), cook):
        question = await asked_back(person, engine, Doubt(is_loose=True))
        assert question.text.startswith("What should I leave out?")
        reply = await person.reply(question, "peanuts")
        assert reply.text.startswith("Grape jelly goes with\nSuggestions filtered: without peanut")
        assert "without peanut" in (await person.say("/diet")).text.splitlines()[0]


async def test_any_reply_to_a_question_in_a_group_is_answered(cook, engine):
    member = cook.in_group()
    question = await asked_back(member, engine, Doubt(is_loose=True))
    assert (await member.reply(question, "thanks")).text
    sticker = await member.say(sticker={"file_id": "1"}, reply_to_message=as_message(question))
    assert "only read text" in sticker.text


async def test_a_restriction_tied_to_nothing_gets_no_list(cook):
    question = await cook.say("chicken, but my kid has allergies")
    assert not question.names
    await cook.tap(question, "Choose a diet")
    assert "Chicken goes with" in (await cook.tap(question, "Nut-free")).text
    assert "Your diet: nut-free" in (await cook.say("/diet")).text


@pytest.mark.parametrize("text", ["rhubarb leaves", "/swap bitter almond", "/cook dry ice, lemon"])
async def test_what_is_no_food_is_named_as_such(cook, text):
    reply = await cook.say(text)
    assert reply.text.startswith("⚠️ ")
    assert not reply.names


async def test_a_food_that_harms_unless_prepared_carries_its_caution(cook):
    assert "cook them well" in (await cook.say("elderberry")).text.splitlines()[0]
    assert "Nothing is a safe stand-in" in (await cook.say("/swap curing salt")).text
