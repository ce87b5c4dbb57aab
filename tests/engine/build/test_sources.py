import hashlib
import io
import json
import tarfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import data
from data.sources import notice
from engine.build.downloads import download
from engine.build.sources import SOURCES, read_file, read_source, recipes_digest
from engine.errors import DataError

DRINK = {"name": "Gin &amp; it", "ingredients": [{"ingredient": "Gin"}, {"ingredient": "Vermouth"}]}


@pytest.fixture
def served(tmp_path):
    """A folder, and its address on a local server."""
    (folder := tmp_path / "served").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def pack(path, members):
    with tarfile.open(path, "w:gz") as archive:
        for name, value in members.items():
            member, content = tarfile.TarInfo(f"top/{name}"), json.dumps(value).encode()
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def test_a_download_is_checked_and_kept(served, tmp_path):
    folder, url = served
    source = replace(SOURCES["ahn"], url=url, files={"a.txt": hashlib.sha256(b"leek").hexdigest()})
    with pytest.raises(DataError, match=r"ahn/a\.txt: 404"):
        download([source], tmp_path)
    (folder / "a.txt").write_text("lamb")
    with pytest.raises(DataError, match="SHA256"):
        download([source], tmp_path)
    assert not (tmp_path / "ahn" / "a.txt").exists()
    (folder / "a.txt").write_text("leek")
    download([source], tmp_path)
    (folder / "a.txt").unlink()
    assert (download([source], tmp_path) / "ahn" / "a.txt").read_text() == "leek"


def test_an_archive_is_pinned_by_its_recipes_not_its_bytes(served, tmp_path):
    folder, url = served
    pack(folder / "a.tar.gz", {"src/recipes/gin-it.json": DRINK})
    pin = recipes_digest(SOURCES["opendrinks"], folder / "a.tar.gz")
    source = replace(SOURCES["opendrinks"], url=url, files={"a.tar.gz": pin})

    pack(folder / "a.tar.gz", {"src/recipes/gin-it.json": DRINK | {"name": "Other"}})
    with pytest.raises(DataError, match="not the pinned ones"):
        download([source], tmp_path)
    pack(
        folder / "a.tar.gz", {"package.json": DRINK, "src/recipes/gin-it.json": DRINK | {"by": "A"}}
    )
    [recipe] = read_source(source, download([source], tmp_path))
    assert (recipe.title, recipe.lines) == ("Gin & it", ["Gin", "Vermouth"])
    assert recipe.url == "https://opendrinks.io/recipe/gin-it"


def test_recipes_in_a_script_that_we_cannot_read_are_left_out(tmp_path):
    rows = 'TranslatedIngredients,Course\n"Salt , to taste,1 Onion",Lunch\n"1 कप चावल,Salt",Lunch\n'
    (tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    [recipe] = read_file(SOURCES["archanas"], tmp_path / "a.csv")
    assert (recipe.lines, recipe.labels) == (["Salt , to taste", "1 Onion"], ["Lunch"])


def test_a_line_is_read_in_the_sense_that_its_source_gives_it(tmp_path):
    (tmp_path / "a.csv").write_text("ingredients\nlevure; couteau; levure de boulanger\n")
    [recipe] = read_file(SOURCES["marmiton"], tmp_path / "a.csv")
    assert recipe.lines == ["levure chimique", "levure de boulanger"]


@pytest.mark.parametrize(
    ("line", "sense"),
    [
        ("1 tsp Rye", "1 tsp mustard seeds"),
        ("2 slices rye bread", "2 slices rye bread"),
        ("1/2 tsp celery", "1/2 tsp ajwain"),
        ("2 stalks celery", "2 stalks celery"),
        ("1 teaspoon Dijon Mustard", "1 teaspoon Dijon Mustard"),
        ("1 tablespoon Corn flour", "1 tablespoon cornstarch"),
    ],
)
def test_a_source_s_mistranslations_are_mended(tmp_path, line, sense):
    (tmp_path / "a.csv").write_text(f"TranslatedIngredients,Course\n{line},Lunch\n")
    [recipe] = read_file(SOURCES["archanas"], tmp_path / "a.csv")
    assert recipe.lines == [sense]


def test_the_markdown_reader_still_gives_the_pinned_recipes(datasets):
    source = SOURCES["basedcooking"]
    [(name, pin)] = source.files.items()
    assert recipes_digest(source, datasets / source.name / name) == pin


def test_the_notice_credits_every_source_and_links_each_licence():
    text = (data.FOLDER / "NOTICE").read_text(encoding="utf-8")
    assert text == notice(), "write it anew: python -m data.sources > data/NOTICE"
    for source in SOURCES.values():
        assert source.credit in text
        assert bool(source.licence) == source.licence_url.startswith("https://")
        assert source.licence_url in text
        assert source.licence or not source.is_linkable
        assert source.is_linkable or not source.page
