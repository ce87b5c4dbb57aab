import pytest

from bot.settings import SettingsError

HOSTS = [{"DYNO": "web.1"}, {"RENDER": "true"}, {"RAILWAY_ENVIRONMENT_NAME": "production"}]


def set_all(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, str(value))


@pytest.mark.parametrize(
    "host", [*HOSTS, {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/elsewhere"}]
)
async def test_it_refuses_a_disk_that_the_host_wipes(bot, telegram, monkeypatch, host):
    set_all(monkeypatch, host)
    with pytest.raises(SettingsError, match=r"^DATABASE_URL .* wipes its disk"):
        await bot.start()
    assert telegram.calls == []


@pytest.mark.parametrize("host", HOSTS)
async def test_postgres_will_do_anywhere(bot, friend, postgres, monkeypatch, host):
    set_all(monkeypatch, host)
    await bot.start(database_url=postgres)
    assert (await friend.say("leek")).names


async def test_so_will_a_railway_volume_that_holds_the_data(bot, friend, folder, monkeypatch):
    set_all(monkeypatch, {**HOSTS[2], "RAILWAY_VOLUME_MOUNT_PATH": folder.path.parent})
    await bot.start()
    assert (await friend.say("leek")).names


async def test_on_render_a_named_file_must_lie_on_a_mounted_disk(bot, friend, folder, monkeypatch):
    mounts, url = [], f"sqlite:///{folder.database}"
    monkeypatch.setenv("RENDER", "true")
    monkeypatch.setattr("os.path.ismount", lambda path: path in mounts)
    with pytest.raises(SettingsError, match="persistent disk"):
        await bot.start(database_url=url)
    mounts.append(folder.path.resolve())
    await bot.start(database_url=url)
    assert (await friend.say("leek")).names
