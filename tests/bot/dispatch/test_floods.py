from bot.dispatch.queues import LONGEST_QUEUE, PER_PRIVATE_CHAT
from bot.telegram.pacing import ChatRates, Rate
from tests.fake_telegram.people import Person

HOUR = 3600


async def test_a_flood_is_told_once_and_delays_nobody(bot, friend, telegram):
    await bot.start(ChatRates(Rate(1, 0.05), Rate(1000, 1)))
    flooder = Person(telegram, 666)
    for _ in range(150):
        telegram.push({"message": flooder.message("leek")})
    await friend.say("fig")
    assert len(telegram.sent_to(flooder)) < PER_PRIVATE_CHAT
    await telegram.until(lambda _: len(telegram.sent_to(flooder)) > PER_PRIVATE_CHAT)
    telegram.push({"message": flooder.message("fig")})
    await telegram.until(lambda _: "Fig goes" in telegram.sent_to(flooder)[-1].text)
    texts = [shown.text for shown in telegram.sent_to(flooder)]
    assert sum("Slow down" in text for text in texts) == 1
    assert len(texts) < 2 * PER_PRIVATE_CHAT


async def test_a_backlog_sent_over_hours_is_answered_whole_and_in_order(bot, friend, telegram):
    texts = ["basil"] * 30 + ["/diet vegan", "basil"]
    for number, text in enumerate(texts):
        telegram.push({"message": friend.message(text, date=1 + number * HOUR // 4)})
    await bot.start()
    await telegram.until(lambda _: len(telegram.sent_to(friend)) == len(texts))
    offers_cheese = ["mozzarella" in shown.names for shown in telegram.sent_to(friend)]
    assert offers_cheese == [True] * 30 + [False, False]


async def test_a_flood_drops_neither_a_setting_nor_its_confirmation(bot, friend, telegram):
    flood = ["leek"] * 2 * PER_PRIVATE_CHAT
    for text in (*flood, "/diet nut-free", *flood, "/forget", *flood, "/diet vegan"):
        telegram.push({"message": friend.message(text)})
    telegram.latency = 0.02
    await bot.start()
    last = await telegram.until(lambda call: call.shown and "vegan" in call.shown.text)
    texts = [shown.text for shown in telegram.sent_to(friend)]
    for said in ("Slow down", "Your diet: nut-free", "store nothing"):
        assert sum(said in text for text in texts) == 1
    assert "nut-free" not in last.shown.text


async def test_past_the_longest_queue_a_setting_still_holds(cook, telegram):
    telegram.hold(cook.id)
    for number, text in enumerate(["/about"] * (LONGEST_QUEUE + 5) + ["/diet vegan"]):
        telegram.push({"message": cook.message(text, date=1 + number * HOUR)})
    posted = cook.post((await cook.inline("basil"))["results"][0])
    assert posted.names
    assert "mozzarella" not in posted.names


async def test_a_settings_confirmation_outlives_a_flood_and_a_restart(cook, bot, telegram):
    held = telegram.hold(cook.id)
    for text in (*["leek"] * PER_PRIVATE_CHAT, "/diet vegan"):
        telegram.push({"message": cook.message(text)})
    await held.wait()
    await bot.start()
    await telegram.until(lambda _: len(telegram.sent_to(cook)) > PER_PRIVATE_CHAT)
    assert "Your diet" in telegram.sent_to(cook)[-1].text
