import numpy as np
import pytest
from click.testing import CliRunner

import data
from bot.terminal.commands import app
from data.sources import read_sources
from engine.build.draft import Draft
from engine.build.reference import reference_figures
from engine.build.settings import Settings
from engine.engine import Engine
from engine.errors import DataError
from engine.evidence import Verdict
from engine.knowledge.catalogue import read_catalogue
from engine.model import Model
from tests.engine.queries import query_of
from tests.tiny import built_afresh, tiny_engine

CLOSE = 0.003  # a weight's last digit may depend on the processor


def test_two_builds_give_the_same_file(tmp_path):
    tiny_engine().model.save(tmp_path / "one")
    built_afresh().model.save(tmp_path / "two")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()


def test_a_failed_save_leaves_the_old_model(tmp_path):
    path = tmp_path / "models" / "model.npz"
    Draft(dict(Model.load(data.MODEL).arrays)).save(path)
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


def test_the_committed_model_was_built_by_this_code(engine):
    """If this fails, a formula or a setting has changed: run `foodpair build`."""
    assert reference_figures() == pytest.approx(engine.about["reference_figures"], rel=CLOSE)


@pytest.mark.parametrize("change", [{"titles": 1.2}, {"most_lists": 0.2}])
def test_a_changed_setting_would_be_noticed(change):
    assert reference_figures(Settings(**change)) != pytest.approx(reference_figures(), rel=CLOSE)


def test_the_committed_model_is_small_and_holds_no_unlinkable_title(engine):
    assert data.MODEL.stat().st_size < 20_000_000
    linkable = sum(engine.about["recipes"][n] for n, s in read_sources().items() if s.is_linkable)
    assert engine.about["classics"] < len(engine.dishes) <= engine.about["classics"] + linkable
    tiny = tiny_engine()
    assert [tiny.dishes[row].title for row in range(len(tiny.dishes))] == [
        "Roast venison",
        "Hake in green sauce",
        "Lucuma ice cream",
        "Camel tagine",
        "Stir-fried choy sum",
    ]


def test_a_model_answers_when_the_lexicon_has_grown():
    catalogue = read_catalogue()
    last = catalogue.ingredients[-1]
    catalogue.ingredients.append(last | {"id": last["id"] + 1, "name": "moon dust"})
    grown = Engine(Model.load(data.MODEL), catalogue)
    new, lamb = query_of(grown, "moon dust"), grown.lexicon.by_name["lamb"]
    assert grown.pairings.pair(new).little_known == new.ingredients
    assert grown.pairings.why(new, lamb).verdict is Verdict.UNKNOWN
    assert not grown.pairings.surprise(new).entries
    assert (
        len(grown.pairings.pair(query_of(grown, "lamb", "moon dust", cuisine="greek")).entries)
        == 10
    )


def test_a_model_counted_with_other_ingredients_is_refused():
    catalogue = read_catalogue()
    del catalogue.ingredients[5]
    with pytest.raises(DataError, match="other ingredients"):
        Engine(Model.load(data.MODEL), catalogue)


def test_sources_can_be_left_out(datasets, tmp_path):
    flags = [f"--without={name}" for name in read_sources() if name != "basedcooking"]
    CliRunner().invoke(app, ["build", "--sources", str(datasets), "--output", "model.npz", *flags])
    assert list(Engine.load(tmp_path / "model.npz").about["recipes"]) == ["basedcooking"]
