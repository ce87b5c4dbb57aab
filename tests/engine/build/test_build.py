import numpy as np
import pytest
from click.testing import CliRunner

import data
from bot.terminal.commands import app
from engine.engine import Engine
from engine.errors import DataError
from engine.model import Draft, Model
from tests.tiny import tiny_engine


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
