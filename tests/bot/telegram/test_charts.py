import psutil


def workers():
    return [p for p in psutil.Process().children() if "chart_worker" in p.cmdline()[-1]]


async def test_the_chart_process_makes_room_for_a_reload(cook, admin):
    await cook.say("/chart leek")
    assert len(workers()) == 1
    await admin.say("/reload")
    assert workers() == []
    assert (await cook.say("/chart fig")).photo


async def test_the_chart_process_is_replaced_if_it_dies_and_ends_with_the_bot(cook, bot):
    first = await cook.say("/chart leek")
    [worker] = workers()
    worker.kill()
    second = await cook.say("/chart fig")
    assert second.photo.startswith(b"\xff\xd8")
    assert second.photo != first.photo
    await bot.stop()
    assert workers() == []
