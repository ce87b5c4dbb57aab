"""What recipe apps export, and archives that must not be unpacked."""

import gzip
import io
import json
import tarfile
import zipfile

import pytest

from engine.build.files import archives
from engine.build.files.file import MAX_BYTES
from engine.build.files.folders import files_in
from engine.build.files.formats import RecipeFiles
from engine.errors import DataError
from tests.own_files import BOTH, LINK, recipes_of, titled, zipped

PICTURE = b"\xff\xd8\xff\xe0\x00\x10JFIF"
MAC = {"__MACOSX/recipes/._Soup.json": PICTURE, "._a.json": PICTURE, ".DS_Store": PICTURE}


def mealie():
    members = {"database.json": json.dumps({"recipes": [{"id": 1, "name": "Soup"}]})}
    for title, (parsed, noted) in BOTH:
        lines = [
            {"title": "Stock", "food": {"name": parsed, "aliases": []}, "note": ""},
            {"title": "", "food": None, "unit": None, "note": noted, "quantity": 1.0},
            {"title": "Cake", "food": None, "note": "", "display": ""},
        ]
        recipe = {
            "name": title,
            "recipe_ingredient": lines,
            "org_url": LINK,
            "tags": [{"name": "a"}],
        }
        members[f"recipes/{title}/{title}.json"] = json.dumps(recipe)
        members[f"recipes/{title}/images/original.webp"] = PICTURE
    return zipped(members | MAC)


def tandoor():
    members = {}
    for title, lines in BOTH:
        heading = {"is_header": True, "food": {"name": "Cake"}, "note": "Cake"}
        steps = [{"name": "", "ingredients": [heading, {"food": {"name": line}}]} for line in lines]
        recipe = {"name": title, "steps": [*steps, {"ingredients": []}], "source_url": LINK}
        members[f"{title}.zip"] = zipped({"recipe.json": json.dumps(recipe), "image.png": PICTURE})
    return zipped(members)


def paprika():
    recipes = ({"name": t, "ingredients": "\n".join(x), "source_url": LINK} for t, x in BOTH)
    return zipped(
        {f"{r['name']} 1.5.paprikarecipe": gzip.compress(json.dumps(r).encode()) for r in recipes}
    )


def nextcloud():
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for title, lines in BOTH:
            recipe = {"@type": "Recipe", "name": title, "recipeIngredient": lines, "url": LINK}
            for name, content in (
                ("recipe.json", json.dumps(recipe).encode()),
                ("full.jpg", PICTURE),
            ):
                member = tarfile.TarInfo(f"./{title}/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


EXPORTS = {
    "mealie.zip": mealie,
    "tandoor.zip": tandoor,
    "My Recipes.paprikarecipes": paprika,
    "nextcloud.tar.gz": nextcloud,
    "zipped again.zip": lambda: zipped({"export.paprikarecipes": paprika()}),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_recipes_with_their_links(tmp_path, name):
    recipes = recipes_of(tmp_path, name, EXPORTS[name]())
    assert titled(recipes) == BOTH
    assert [recipe.url for recipe in recipes] == [LINK, LINK]
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("export", [mealie, tandoor, paprika])
def test_an_unpacked_export_behind_a_link(tmp_path, export):
    zipfile.ZipFile(io.BytesIO(export())).extractall(tmp_path / "elsewhere")
    (tmp_path / "recipes").mkdir()
    (tmp_path / "recipes" / "linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "circle").symlink_to(tmp_path / "recipes")
    files = RecipeFiles()
    recipes = [recipe for path in files_in(tmp_path / "recipes") for recipe in files.read(path)]
    assert sorted(titled(recipes)) == sorted(BOTH)
    assert len(files.other_kinds) == (0 if export is paprika else 2)


def test_a_broken_file_in_an_archive_is_named(tmp_path):
    with pytest.raises(DataError, match=r"^a\.zip/b\.zip/recipe\.json, line 1: not valid JSON"):
        recipes_of(tmp_path, "a.zip", zipped({"b.zip": zipped({"recipe.json": "{"})}))
    for name, content in ("a.zip", mealie()[:-30]), ("a.paprikarecipe", gzip.compress(b"{}")[:-9]):
        with pytest.raises(DataError, match=f"^{name} is not a readable archive"):
            recipes_of(tmp_path, name, content)


def test_archives_are_refused_past_their_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "BASE_BYTES", 3 * 10**6)
    monkeypatch.setattr(archives, "MAX_MEMBER_BYTES", 2 * 10**6)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 50)
    deep = mealie()
    for _ in range(archives.MAX_DEPTH):
        deep = zipped({"a.zip": deep})
    inner = zipped({"a.json": " " * 10**6})
    for name, content, limit in [
        ("deep.zip", deep, "4 archives"),
        ("wide.zip", zipped({f"{n}.zip": inner for n in range(9)}), "3 MB"),
        ("many.zip", zipped({f"{n}.jpg": "" for n in range(51)}), "50 files"),
        ("big.zip", zipped({"a.json": " " * 2_500_000}), "2 MB"),
        ("big.paprikarecipe", gzip.compress(b" " * 2_500_000), "2 MB"),
    ]:
        with pytest.raises(DataError, match=f"^{name}.* is over the limit of {limit}"):
            recipes_of(tmp_path, name, content)


def test_a_file_past_the_size_limit_is_not_read(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(DataError, match="over the limit of 500 MB"):
        list(RecipeFiles().read(tmp_path / "big.csv"))
