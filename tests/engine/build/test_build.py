import hashlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from click.testing import CliRunner

import data
from bot.terminal.commands import app
from engine.build.downloads import download
from engine.build.files.cells import split_at_commas
from engine.engine import Engine
from engine.errors import DataError
from engine.model import Draft, Model
from tests.tiny import tiny_engine


@pytest.fixture
def pins(tmp_path):
    """Pins one file on a local server."""
    (tmp_path / "served").mkdir()
    (tmp_path / "served" / "recipes.txt").write_text("leek")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    )
    Thread(target=server.serve_forever, daemon=True).start()
    digest = hashlib.sha256(b"leek").hexdigest()
    path = tmp_path / "pins.toml"
    path.write_text(
        f'[one]\nurl = "http://127.0.0.1:{server.server_port}/"\n'
        f'files = {{"recipes.txt" = "{digest}"}}'
    )
    yield path
    server.shutdown()
    server.server_close()


def test_a_download_is_checked_and_kept(pins, tmp_path):
    folder = download(["one"], tmp_path / "cache", pins)
    (tmp_path / "served" / "recipes.txt").unlink()
    assert (download(["one"], folder, pins) / "one" / "recipes.txt").read_text() == "leek"
    with pytest.raises(DataError, match=r"one/recipes\.txt: 404"):
        download(["one"], tmp_path / "empty", pins)


def test_a_changed_download_is_refused(pins, tmp_path):
    (tmp_path / "served" / "recipes.txt").write_text("lamb")
    with pytest.raises(DataError, match="SHA256"):
        download(["one"], tmp_path / "cache", pins)
    assert not (tmp_path / "cache" / "one" / "recipes.txt").exists()


def test_commas_part_lines_but_not_remarks():
    text = "⅓ cup butter, softened, 2 (1, or 2 oz) eggs, 1,5 l milk"
    assert split_at_commas(text) == ["⅓ cup butter, softened", "2 (1, or 2 oz) eggs", "1,5 l milk"]


def test_two_builds_give_the_same_file(tmp_path):
    for name in ("one", "two"):
        tiny_engine().model.save(tmp_path / name)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()


def test_a_failed_save_leaves_the_old_model(tmp_path):
    path = tmp_path / "models" / "model.npz"
    Model.load(data.MODEL).save(path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="pickle"):
        Draft({"good": np.arange(9), "bad": np.array([object()])}).save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_damaged_model_or_one_of_another_format_is_refused(tmp_path):
    content = data.MODEL.read_bytes()
    middle = len(content) // 2
    for damaged in (
        b"",
        b"text",
        content[:middle],
        content[:middle] + b"x" * 9 + content[middle + 9 :],
    ):
        (tmp_path / "model.npz").write_bytes(damaged)
        with pytest.raises(DataError, match="not a readable model"):
            Model.load(tmp_path / "model.npz", verify=True)
    future = Draft({})
    future.put_json("about", {"format": 99})
    future.save(tmp_path / "model.npz")
    with pytest.raises(DataError, match="format 99"):
        Model.load(tmp_path / "model.npz")


def test_missing_sources_get_a_message(tmp_path):
    result = CliRunner().invoke(app, ["build", "--sources", str(tmp_path), "--output", "model.npz"])
    assert (result.exit_code, "ingr_info.tsv" in result.stderr) == (1, True)


def test_the_committed_model_is_what_the_code_builds(datasets, engine, tmp_path):
    result = CliRunner().invoke(app, ["build", "--sources", str(datasets), "--output", "model.npz"])
    assert result.exit_code == 0
    built = Engine.load(tmp_path / "model.npz")
    assert built.about["recipes"] == engine.about["recipes"]
    # Counts are exact everywhere; the last digit of a weight may depend on the processor.
    for name in ("sources.keys", "sources.counts", "cuisines.counts", "dishes"):
        assert np.array_equal(built.model.arrays[name], engine.model.arrays[name]), name
    for name in ("partners.weight", "relatives.weight", "appeal"):
        close = np.isclose(built.model.arrays[name], engine.model.arrays[name], atol=0.01)
        assert close.mean() > 0.995, name


def test_a_source_can_be_left_out(datasets, tmp_path):
    flags = ["--without", "yummly", "--without", "ahn", "--without", "tastyr"]
    CliRunner().invoke(app, ["build", "--sources", str(datasets), "--output", "model.npz", *flags])
    assert list(Engine.load(tmp_path / "model.npz").prepared().about["recipes"]) == ["wikibooks"]
