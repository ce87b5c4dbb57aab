from dataclasses import fields
from pathlib import Path

import pytest

from bot.own_data.folder import DataFolder
from bot.settings import NoTokenError, Settings, SettingsError, load_settings
from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "my secret"),
        ("ADMIN_IDS", "@secret"),
        ("ADMIN_IDS", "1087968824"),
        ("PORT", "secret"),
        ("DATABASE_URL", "mysql://user:secret@host/db"),
        ("DATABASE_URL", "postgres://user:secret@host:port/db"),
        ("WEBHOOK_URL", "secret.example.com"),
        ("WEBHOOK_SECRET", "a:secret"),
        ("MESSAGES_PER_SECOND", "0"),
        ("MESSAGES_PER_SECOND", "secret"),
        ("REPLACE_WEBHOOK", "secret"),
    ],
)
def test_a_fault_names_the_setting_and_never_its_value(monkeypatch, name, value):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "1:abc")
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"^{name}: ") as fault:
        load_settings()
    assert "secret" not in str(fault.value)


def test_the_example_file_lists_every_setting_and_asks_for_a_token():
    set_by_hosts = {"dyno", "render", "railway", "railway_volume_mount_path"}
    example = (ROOT / ".env.example").read_text()
    assert all(
        f"{name.upper()}=" in example
        for name in {*(each.name for each in fields(Settings)), "data_dir"} - set_by_hosts
    )
    Path(".env").write_text(example)
    with pytest.raises(NoTokenError, match="/setinline"):
        load_settings()


def test_a_dotenv_file_from_windows_is_read(monkeypatch):
    monkeypatch.delenv("DATA_DIR")
    Path(".env").write_bytes(
        b"\xef\xbb\xbfTELEGRAM_BOT_TOKEN=1:abc\r\nADMIN_IDS=1, 2\r\nDATA_DIR=own\r\n"
    )
    assert load_settings().admin_ids == {1, 2}
    assert DataFolder.from_environment().path == Path("own").absolute()
