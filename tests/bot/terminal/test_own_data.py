"""`check`, `reload` and `build`, and what answers when the data folder is in a bad way."""

import errno
import json
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import data
from bot.own_data.folder import DataFolder
from bot.own_data.last_good import LastGood
from bot.own_data.record import read_record
from bot.processes import ROOT, module_command
from bot.terminal import own_data
from bot.terminal.commands import app
from engine.knowledge.additions import blank_row
from engine.knowledge.dishes import Provenance

PANTRY = ["onion", "tomato", "carrot", "celery", "thyme", "rice", "lemon", "cumin", "basil", "leek"]
INGREDIENTS = "name,contains\nhouse brine,fish\nzucchini,sesame\n"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def names(*arguments):
    return [entry["name"] for entry in json.loads(run(*arguments, "--json").stdout)["results"]]


def own_tags(folder):
    rows = {row["name"]: row for row in LastGood.of(folder).catalogue.ingredients}
    return rows["house brine"]["id"], rows["house brine"]["contains"], rows["zucchini"]["contains"]


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    kitchen = DataFolder(tmp_path_factory.mktemp("kitchen"))
    shutil.copytree(ROOT / "docs" / "samples" / "recipes", kitchen.recipes_folder)
    choose = random.Random(1).sample
    mixed = [["garlic", *choose(PANTRY, 4), *["vanilla"] * (at < 30)] for at in range(300)]
    (kitchen.recipes_folder / "mixed.json").write_text(
        json.dumps([{"ingredients": r} for r in mixed])
    )
    (kitchen.recipes_folder / "cards").mkdir()
    for number in range(30):
        (kitchen.recipes_folder / "cards" / f"{number}.cook").write_text("@shiitake @house brine{}")
    (kitchen.recipes_folder / "cards" / "full.jpg").write_bytes(b"\xff\xd8")
    (kitchen.path / "ingredients.csv").write_text(INGREDIENTS)
    done = CliRunner().invoke(app, ["reload"], env={"DATA_DIR": str(kitchen.path)})
    return kitchen, done.stdout


@pytest.fixture
def kitchen(built_once, folder):
    shutil.copytree(built_once[0].path, folder.path, dirs_exist_ok=True)
    return folder


def test_check_reports_and_saves_nothing(folder):
    Path("new.csv").write_text(
        "name,ingredients,cuisine\nA,leek; fig; 2 widgets,Martian\nB,leek,\n"
    )
    report = run("check", "new.csv").stdout
    for part in ("add: 1.", "2 recipes read, 3 of 4 lines", "Skipped", "Martian", "×): 2 widgets"):
        assert part in report
    assert json.loads(run("check", "new.csv", "--json").stdout) == {
        "recipes": [{"title": "A", "ingredients": ["leek", "fig"], "url": None}],
        "skipped": 1,
        "not_understood": ["2 widgets"],
        "passed_over": 0,
    }
    assert list(folder.path.glob("*.*")) == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "name,ingredients\nSoup,leek\nMash,potato\n", "none has two known ingredients"),
        ("a.md", "# Notes", "a.md: no recipe found"),
        ("a.pdf", "", "a.pdf: not a kind of file"),
    ],
)
def test_check_fails_where_nothing_would_be_added(folder, name, text, message):
    Path(name).write_text(text)
    done = run("check", name)
    assert (done.exit_code, message in done.stderr) == (1, True)


def test_the_documented_samples_are_understood(folder):
    report = json.loads(run("check", ROOT / "docs" / "samples", "--json").stdout)
    assert (len(report["recipes"]), report["skipped"], report["not_understood"]) == (13, 0, [])


def test_thirty_own_recipes_put_a_pair_in_both_top_tens(built_once, kitchen):
    assert "cards/: 30 recipes read" in built_once[1]
    assert "passed over (1): 1 .jpg" in built_once[1]
    for a, b in (("garlic", "vanilla"), ("shiitake", "house brine")):
        assert (b in names("pair", a), a in names("pair", b)) == (True, True)
    assert "house brine" not in names("pair", "shiitake", "--diet", "vegetarian")


def test_an_own_recipe_becomes_a_dish_with_its_link(kitchen):
    dishes = LastGood.of(kitchen).engine().dishes
    own = (dishes[row] for row in np.flatnonzero(dishes.arrays.provenance == Provenance.OWN))
    [dish] = [dish for dish in own if dish.url]
    assert (dish.title, dish.url) == ("Pear and walnut salad", "https://example.org/pear-salad")
    assert {food.name for food in dish.defining} == {"pear", "walnut"}


def test_an_own_recipe_is_found_by_its_title(kitchen):
    found = json.loads(run("dish", "pear and walnut salad", "--json").stdout)
    assert "https://example.org/pear-salad" in json.dumps(found)


def test_a_new_tag_alone_is_a_new_version_for_replicas_to_follow(folder):
    versions = set()
    for tag in ("none", "sesame"):
        (folder.path / "ingredients.csv").write_text(f"name,contains\nzucchini,{tag}\n")
        assert run("reload").exit_code == 0
        versions.add(LastGood.of(folder).model.about["version"])
    assert len(versions) == 2


def test_own_tags_and_ids_hold_whatever_is_broken(kitchen):
    before, model = own_tags(kitchen), kitchen.model.read_bytes()
    assert before[1:] == (["fish"], ["sesame"])
    (kitchen.path / "ingredients.csv").write_text('name,contains\n"house')
    for damaged in (b"", model[:-30], model[:-5] + b"x" + model[-4:], data.MODEL.read_bytes()):
        kitchen.model.write_bytes(damaged)
        assert own_tags(kitchen) == before
    assert "zucchini" in names("pair", "basil", "--top", 300)
    assert "zucchini" not in names("pair", "basil", "--top", 300, "--diet", "sesame-free")
    (kitchen.path / "ingredients.csv").write_text(INGREDIENTS)
    kitchen.record.write_text(kitchen.record.read_text().replace("fish", "dish"))
    assert own_tags(kitchen) == before


def test_own_recipes_outlast_an_upgrade_that_cannot_read_them(kitchen):
    replace(read_record(kitchen), shipped_version="an earlier release").save(kitchen)
    (kitchen.recipes_folder / "broken.json").write_text("{")
    assert LastGood.of(kitchen).is_outdated(kitchen)
    assert "vanilla" in names("pair", "garlic")


def test_a_model_of_the_first_release_gives_up_its_ingredients_and_is_rebuilt(folder, engine):
    zucchini = blank_row(engine.lexicon.by_name["zucchini"].id, "zucchini")
    brine = blank_row(9999, "house brine") | {"role": "condiment", "contains": ["fish"]}
    catalogue = {
        "ingredients": [zucchini | {"contains": ["sesame"]}, brine],
        "languages": {"en": {"names": ["zucchini|our squash", "house brine"]}},
    }
    np.savez(folder.model, catalogue=np.frombuffer(json.dumps(catalogue).encode(), np.uint8))
    (folder.path / "ingredients.csv").write_text("name,contains\nhouse brine,fsh\n")
    assert own_tags(folder) == (9999, ["fish"], ["sesame"])
    assert json.loads(run("pair", "our squash", "--json").stdout)["ingredients"] == ["zucchini"]
    (folder.path / "ingredients.csv").write_text(INGREDIENTS)
    (folder.recipes_folder / "own.csv").write_text("ingredients\n" + "leek; house brine\n" * 30)
    assert "house brine" in names("pair", "leek")
    assert read_record(folder).ids == {"house brine": 9999}


def test_removing_the_files_removes_their_data_but_frees_no_id(kitchen):
    ids = read_record(kitchen).ids
    shutil.rmtree(kitchen.recipes_folder)
    kitchen.ingredients.unlink()
    assert "no own files" in run("reload").stdout
    assert (read_record(kitchen).ids, read_record(kitchen).additions) == (ids, [])
    assert not kitchen.model.exists()


def test_a_read_only_folder_fails_a_reload_naming_the_cause(kitchen, monkeypatch):
    def refuse(**_):  # permissions would not stop root
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    assert "cannot be written: Read-only file system" in run("reload").stderr


def test_a_build_ends_with_whoever_started_it(folder):
    (folder.recipes_folder / "own.csv").write_text("ingredients\n" + "leek; fig\n" * 100_000)
    command = module_command("bot.own_data.build_process", str(folder.path))
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT
    ) as build:
        assert b"progress" in build.stdout.readline()
        build.stdin.close()
        assert build.wait() == 1
    assert not folder.model.exists()


def test_build_names_its_extra_and_spares_an_installed_model(tmp_path, monkeypatch):
    monkeypatch.setattr(own_data, "CLONE_MARK", tmp_path / "absent")
    assert "--output" in run("build").stderr
    monkeypatch.setitem(sys.modules, "rdata", None)
    assert "needs rdata. Install the extra" in run("build", "--output", "a.npz").stderr


def test_an_own_ingredient_with_no_recipes_borrows_from_its_family(folder):
    shutil.copy(ROOT / "docs" / "samples" / "ingredients.csv", folder.path)
    run("reload")
    results = json.loads(run("pair", "sea kale", "--json").stdout)["results"]
    assert len(results) >= 5
    assert "broccoli" in {result["via"] for result in results}
