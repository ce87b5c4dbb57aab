"""What /check says of foods, dishes and labels."""


async def test_a_dish_is_judged_by_real_recipes_too(cook):
    reply = await cook.say("/check gumbo, crustacean-free")
    assert "may contain crustaceans" in reply.text
    assert "nothing against" not in reply.text


async def test_a_label_gets_its_deciding_and_its_unknown_words(cook):
    await cook.say("/diet dairy-free")
    reply = await cook.say("/check Ingredients: sugar, caseinate, zorblax, salt, rice")
    assert "“caseinate” → milk" in reply.text
    assert "Not recognised: “zorblax”" in reply.text


async def test_halal_meat_depends_on_slaughter(cook):
    assert "slaughtered" in (await cook.say("/check is chicken halal")).text


async def test_having_no_allergen_is_not_called_safe(cook):
    assert "does not make it safe" in (await cook.say("/check kidney beans")).text


async def test_a_share_does_not_betray_a_private_allergy(cook):
    await cook.say("/diet crustacean-free")
    reply = await cook.in_group().say("/check gumbo")
    assert "Ask me in private" in reply.text
    assert "crustacean" not in reply.text


async def test_a_bare_question_about_a_food_is_held_against_the_saved_diet(cook):
    await cook.say("/diet gluten-free")
    assert (await cook.say("is soy sauce ok")).text.startswith("⚠️ Not suitable: soy sauce")
    assert "food safety" in (await cook.say("is mouldy cheese ok")).text
