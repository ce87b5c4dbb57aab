import pytest


async def test_the_taste_card_leads_to_its_chart(cook):
    card = await cook.say("/taste sumac")
    assert "Taste: acidity ●●●" in card.text
    assert "Stand-ins: lemon" in card.text
    assert (await cook.tap(card, "Chart")).photo.startswith(b"\xff\xd8")


async def test_a_clash_gives_its_cause_and_its_way_round(cook):
    reply = await cook.say("/why pineapple, gelatin")
    assert "a clash" in reply.text
    assert "stops gelatin setting. Boil it briefly first" in reply.text


async def test_a_plate_is_balanced_by_adding_what_it_lacks(cook):
    reply = await cook.say("/balance scallops, cauliflower, brown butter")
    assert "It lacks: acidity" in reply.text
    assert "It lacks: acidity" not in (await cook.tap(reply, "＋ Lemon")).text


async def test_remedies_keep_to_a_saved_diet(cook):
    assert "yogurt" in (await cook.say("/balance curry too spicy")).names
    await cook.say("/diet vegan")
    reply = await cook.say("/balance curry too spicy")
    assert "coconut milk" in reply.names
    assert not {"yogurt", "cream", "honey"} & set(reply.names)


@pytest.mark.parametrize("method", ["Forward", "Reverse", "Plain"])
async def test_each_method_has_its_list_and_its_chart(cook, method):
    usual = await cook.say("/pair broccoli")
    listed = usual.names
    other = await cook.tap(await cook.tap(usual, "Narrow…"), method)
    assert other.names != listed
    chart = await cook.tap(await cook.tap(other, "Narrow…"), "Chart")
    assert chart.photo
    assert method in chart.text


@pytest.mark.parametrize(
    "text", ["/taste sumac", "/balance pork, potato", "/bridge lamb, coffee", "/drink mezcal"]
)
async def test_it_all_works_inline(cook, text):
    assert await cook.inline(text)
