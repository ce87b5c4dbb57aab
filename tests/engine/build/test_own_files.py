"""Reading the operator's files."""

import json
import zipfile

import openpyxl
import pytest

from engine.build.files.sheets import MAX_BYTES
from engine.build.own.ingredients import OwnIngredients
from engine.build.own.recipe_files import read_recipes
from engine.errors import DataError
from engine.knowledge.catalogue import read_catalogue

SOUP, SALAD = ["2 leeks, sliced", "1 potato"], ["1 crème fraîche", "3 figs"]
CLEAN = (
    "name,ingredients,cuisine\n"
    'Soup,"2 leeks, sliced; 1 potato",French\n'
    "Salad,1 crème fraîche; 3 figs,\n"
)
OBJECTS = [
    {"name": "Soup", "ingredients": SOUP, "cuisine": "French"},
    {"Ingredients": SALAD, "cuisine": None},
]
SCHEMA = {
    "@graph": [
        {"@type": "WebSite", "name": "Site"},
        {
            "@type": "Recipe",
            "recipeIngredient": SOUP,
            "recipeCuisine": ["French"],
            "author": {"name": "A"},
        },
        {"@type": ["Recipe"], "recipeIngredient": [{"name": line} for line in SALAD]},
    ]
}
SAME = {
    "clean.csv": CLEAN,
    "BOM.CSV": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "titled.csv": "Ingredients\n\nOur recipes, 2026,\n"
    + CLEAN.replace("name,ingredients", " NAME , INGREDIENTS "),
    "gaps.csv": CLEAN.replace("\n", ",\n\n,,\n") + CLEAN.splitlines()[0] + ",",
    "semicolons.csv": (
        "sep=;\n"
        "name;ingredients;cuisine\n"
        "Soup;2 leeks, sliced, 1 potato;French\n"
        'Salad;"1 crème fraîche; 3 figs"\n'
    ),
    "tabs.tsv": (
        "cuisine\tingredients\nFrench\t2 leeks, sliced|1 potato\n\t1 crème fraîche|3 figs\n"
    ),
    "lines.csv": 'ingredients,cuisine\n"2 leeks, sliced\n1 potato",French\n"' + str(SALAD) + '",\n',
    "wide.csv": (
        "Ingredient 1,Ingredient 2,cuisine\n"
        '"2 leeks, sliced",1 potato,French\n'
        "1 crème fraîche,3 figs,\n"
    ),
    "long.csv": (
        "id,recipe,ingredient,cuisine\n"
        '1,Soup,"2 leeks, sliced",French\n'
        "2,,1 potato,\n"
        "3,Salad,1 crème fraîche,\n"
        "4,SALAD,3 figs,\n"
    ),
    "list.json": json.dumps(OBJECTS),
    "wrapped.json": "\ufeff" + json.dumps({"title": "Book", "recipes": OBJECTS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "page.jsonld": json.dumps(SCHEMA),
}


def read(path):
    return [
        ([line.strip() for line in recipe.lines], recipe.cuisine) for recipe in read_recipes(path)
    ]


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, name):
    (tmp_path / name).write_bytes(SAME[name].encode())
    assert read(tmp_path / name) == [(SOUP, "French"), (SALAD, "")]


def test_a_workbook_with_a_title_and_notes(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes for the kitchen"])
    workbook.create_sheet("Empty")
    sheet = workbook.create_sheet("Recipes")
    rows = [
        [],
        [None, "Our recipes"],
        [],
        [None, "Name", "Ingredients", "Cuisine"],
        [None, 1, "\n".join(SOUP), "French"],
        [],
        [None, 2, "\n".join(SALAD)],
    ]
    for row in rows:
        sheet.append(row)
    workbook.save(tmp_path / "book.xlsx")
    assert read(tmp_path / "book.xlsx") == [(SOUP, "French"), (SALAD, "")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CLEAN.encode("cp1252"), "a.csv, line 3: this is not UTF-8"),
        ("a.csv", CLEAN.encode("utf-16"), "a.csv, line 1: this is not UTF-8"),
        ("a.csv", b"", "a.csv, line 1: no header with a column named “ingredients”"),
        (
            "a.csv",
            b"name,ingredients\nA,x\nSoup,leek,potato\n",
            "a.csv, line 3: 3 cells under a header of 2",
        ),
        (
            "a.csv",
            b'name,ingredients\n\nSoup,"leek\nStew,lamb\n',
            "a.csv, line 3: a quotation mark",
        ),
        (
            "a.csv",
            b"recipe,ingredient\n,leek\n",
            "a.csv, line 2: this ingredient belongs to no recipe",
        ),
        ("a.json", b'[\n{"ingredients": ["leek"]},\n{oops}]', "a.json, line 3: not valid JSON"),
        ("a.json", b"[" * 100_000, "a.json, line 1: not JSON"),
        ("a.jsonl", b'{"ingredients": []}\n{"ingredients": [\n', "a.jsonl, line 2: not valid JSON"),
        (
            "a.jsonl",
            b'\n{"ingredients": [5]}\n',
            "a.jsonl, line 2, recipe 1: an ingredient must be text",
        ),
        ("a.xlsx", b"no workbook", "a.xlsx is not a readable workbook"),
        ("a.pdf", b"", "a.pdf: not a kind of file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_with_its_line_and_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DataError) as fault:
        read(tmp_path / name)
    assert str(fault.value).startswith(message)


def test_the_size_limit_holds_for_the_unpacked_size(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with (
        zipfile.ZipFile(
            tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as member,
    ):
        for _ in range(MAX_BYTES // 10**7 + 1):
            member.write(bytes(10**7))
    for name in ("big.csv", "big.xlsx"):
        with pytest.raises(DataError, match="over the limit of 500 MB"):
            read(tmp_path / name)


@pytest.fixture
def rows_after(engine, tmp_path):
    def rows_after(text, earlier_ids=()):
        (tmp_path / "ingredients.csv").write_text(text)
        catalogue = read_catalogue()
        OwnIngredients(catalogue, dict(earlier_ids)).read(tmp_path / "ingredients.csv")
        return {row["name"]: row for row in catalogue.ingredients}

    return rows_after


def test_tags_are_added_and_inherited_but_never_cleared(rows_after):
    rows = rows_after(
        "NAME;Family;Allergens;Made with\n"
        "House Cheese;Cheese;none;\n"
        "Mystery;;;\n"
        "House dip;;none;mystery\n"
        "Tomatoes;;SESAME;\npeanut;;none;\n"
    )
    assert (rows["house cheese"]["contains"], rows["peanut"]["contains"]) == (["dairy"], ["peanut"])
    assert rows["mystery"]["contains"] is rows["house dip"]["contains"] is None
    assert "sesame" in rows["cherry tomato"]["contains"]
    assert "sesame" in rows["ketchup"]["contains"]


def test_how_a_cell_was_saved_changes_nothing(rows_after):
    clean = rows_after("name,profile\nrâpé maison,broccoli\n")
    assert rows_after("name,profile\nra\u0302pe\u0301 maison\0,Broccoli.\n") == clean


def test_an_own_ingredient_keeps_its_id(rows_after):
    first = rows_after("name\nsea kale\n")["sea kale"]["id"]
    assert rows_after("name\nother kale\nsea kale\n")["sea kale"]["id"] == first
    assert rows_after("name\nsea kale\n", {"sea kale": 9000})["sea kale"]["id"] == 9000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,contains\nfoo,nuts\n", "line 2: “nuts” is not a tag"),
        ("name,role\nfoo,\nbar,snack\n", "line 3: “snack” is not a role"),
        ("name,family\nfoo,nothing\n", "line 2: “nothing” is not an ingredient"),
        ("name,family\nfoo,baz\nbaz,foo\n", "line 3: “baz” would be a kind of itself"),
        (
            "name,family\n" + "".join(f"foo {n}x,foo {n + 1}x\n" for n in range(20)) + "foo 20x,\n",
            "line 2: “foo 0x” is over the limit of 12 families deep",
        ),
        ("name,other_names\nfoo,aubergine\n", "line 2: “aubergine” is already a name of eggplant"),
        ("name\nfoo\nFOO\n", "line 3: “FOO” already has a row"),
        ("name,profile\nfoo,salt\n", "line 2: “salt” has no flavour profile"),
        ("name,role\n,herb\n", "line 2: an ingredient needs a name"),
    ],
)
def test_a_fault_in_ingredients_is_named(rows_after, text, message):
    with pytest.raises(DataError, match=f"^ingredients.csv, {message}"):
        rows_after(text)
