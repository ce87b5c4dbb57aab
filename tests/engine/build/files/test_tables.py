import io
import json

import openpyxl
import pytest

from engine.errors import DataError
from tests.own_files import BOTH, LINK, SALAD, SOUP, recipes_of, titled, zipped

CLEAN = (
    "name,ingredients,cuisine\n"
    'Soup,"2 leeks, sliced; 1 potato",French\n'
    "Salad,1 crème fraîche; 3 figs,\n"
)


def with_cells(header, write):
    cells = (write(lines).replace('"', '""') for lines in (SOUP, SALAD))
    return header + '\nSoup,"{}",French\nSalad,"{}",\n'.format(*cells)


SAME = {
    "clean.csv": CLEAN,
    "BOM.CSV": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "excel.csv": CLEAN.encode("cp1252"),
    "notepad.txt": CLEAN.encode("utf-16"),
    "mac.csv": CLEAN.replace("è", "e\u0300"),
    "coloured.csv": CLEAN.replace("leeks", "\x1b[1;32mleeks\x1b[0m").replace("Soup", "Soup\x07"),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "titled.csv": "Ingredients\n\nOur recipes, 2026,\n"
    + CLEAN.replace("name,ingredients", " NAME , INGREDIENTS "),
    "gaps.csv": CLEAN.replace("\n", ",\n\n,,\n") + CLEAN.splitlines()[0] + ",",
    "semicolons.csv": "sep=;\nname;ingredients;cuisine\nSoup;2 leeks, sliced, 1 potato;French\n"
    'Salad;"1 crème fraîche; 3 figs"\n',
    "tabs.tsv": "cuisine\tingredients\ttitle\nFrench\t2 leeks, sliced|1 potato\tSoup\n"
    "\t1 crème fraîche|3 figs\tSalad\n",
    "entities.csv": CLEAN.replace("è", "&egrave;").replace("î", "&amp;#238;"),
    "long-cell.csv": CLEAN.replace("cuisine\n", "cuisine,steps\n").replace(
        "French", "French," + "stir " * 40_000
    ),
    "lines.csv": with_cells("name,ingredients,cuisine", "\n".join),
    "python.csv": with_cells("name,ingredients,cuisine", ascii),
    "json.csv": with_cells(
        "title,ingredients,cuisine", lambda x: json.dumps(x, ensure_ascii=False)
    ),
    "objects.csv": with_cells("title,ingredients,cuisine", lambda x: str([{"text": t} for t in x])),
    "r.csv": with_cells(
        "Name,RecipeIngredientParts,cuisine", lambda x: 'c("{}", \n"{}")'.format(*x)
    ),
    "two-lists.csv": "title,NER,ingredients,cuisine\n"
    'Soup,leek,"2 leeks, sliced; 1 potato",French\nSalad,fig,1 crème fraîche; 3 figs,\n',
    "wide.csv": "dish,Ingredient 1,Ingredient 2,cuisine\n"
    'Soup,"2 leeks, sliced",1 potato,French\nSalad,1 crème fraîche,3 figs,\n',
    "long.csv": 'id,recipe,ingredient,cuisine\n1,Soup,"2 leeks, sliced",French\n2,,1 potato,\n'
    "3,Salad,1 crème fraîche,\n4,SALAD,3 figs,\n",
    "long-plural.csv": 'id,Name,Ingredients,cuisine\n1,Soup,"2 leeks, sliced",French\n'
    "2,Soup,1 potato,\n3,Salad,1 crème fraîche,\n4,,3 figs,\n",
}


@pytest.mark.parametrize("name", SAME)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, name):
    recipes = recipes_of(tmp_path, name, SAME[name])
    assert titled(recipes) == BOTH
    assert [recipe.cuisines for recipe in recipes] == [["French"], []]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("cp1252", ["½ jalapeño", "sal"]),
        ("cp1252", ["2 œufs", "maïs"]),
        ("cp1251", ["лук", "сыр"]),
        ("cp1251", ["цибуля", "їстівні гриби"]),
        ("utf-8", ["▢ pâté ✔️", "щи"]),
    ],
)
def test_a_very_short_file_is_decoded(tmp_path, encoding, lines):
    content = f"ingredients\n{'|'.join(lines)}".encode(encoding)
    assert recipes_of(tmp_path, "a.csv", content)[0].lines == lines


def test_a_bare_list_is_one_recipe_and_repeated_rows_stay_apart(tmp_path):
    assert titled(recipes_of(tmp_path, "Mash.csv", "Ingredients\n1 swede\n2 carrots\n")) == [
        ("Mash", ["1 swede", "2 carrots"])
    ]
    for name, text in [
        ("a.csv", "name,ingredients\n" + "Mash,swede and carrot\n" * 3),
        ("a.csv", "ingredients\nswede and carrot\nfig and honey\nlamb with mint\n"),
        ("a.csv", "ingredients\n" + "1 swede and 2 carrots\n" * 3),
        ("a.csv", "ingredients\n" + "swede carrot butter\n" * 3),
        ("a.txt", "ingredients\nswede, carrot\nfig, honey\nlamb; mint\n"),
    ]:
        assert len(recipes_of(tmp_path, name, text)) == 3


@pytest.mark.parametrize(
    ("link", "kept"),
    [(LINK, LINK), ("javascript:alert(1)", ""), ("tg://user?id=1", ""), ("https://a.org/<b>", "")],
)
def test_only_a_web_link_is_kept(tmp_path, link, kept):
    [recipe] = recipes_of(tmp_path, "a.csv", f"name,link,ingredients\nA,{link},fig; honey")
    assert recipe.url == kept


def saved(workbook):
    workbook.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbook_with_a_title_and_notes(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes for the kitchen"])
    workbook.create_sheet("Empty")
    for name, lines in BOTH:
        sheet = workbook.create_sheet(name)
        for row in (
            [],
            [None, "Ours"],
            [None, "Name", "Ingredients"],
            [],
            [1, name, "\n".join(lines)],
        ):
            sheet.append(row)
    assert titled(recipes_of(tmp_path, "book.xlsx", saved(workbook))) == BOTH


def test_a_small_workbook_cannot_take_much_memory(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["ZZ120000"] = "ingredients", "far"
    repeated = (
        '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body>'
        '<office:spreadsheet><table:table table:name="a">'
        '<table:table-row table:number-rows-repeated="90000">'
        '<table:table-cell table:number-columns-repeated="1000" office:value-type="string">'
        "<text:p>leek</text:p></table:table-cell></table:table-row></table:table>"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    ods = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": repeated,
    }
    for name, content in ("far.xlsx", saved(workbook)), ("repeated.ods", zipped(ods)):
        with pytest.raises(DataError, match=f"^{name} .* limit of 200 MB of memory"):
            recipes_of(tmp_path, name, content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "a.csv, line 1: no header with a column named “ingredients”"),
        ("a.csv", bytes(range(256)), "a.csv is not text"),
        ("a.csv", "name,ingredients\nA,x\nSoup,leek,potato\n", "a.csv, line 3: 3 cells under"),
        ("a.csv", 'name,ingredients\n\nSoup,"leek\nStew,lamb\n', "a.csv, line 3: a quotation mark"),
        ("a.csv", "recipe,ingredient\n,leek\n", "a.csv, line 2: this ingredient belongs to no"),
        ("a.csv", "ingredients\n" + "[" * 600 + "1" + "]" * 600, "a.csv, line 2: lists are nested"),
        ("a.xlsx", "no workbook", "a.xlsx is not a readable workbook"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_table_is_named_with_its_line_and_cause(tmp_path, name, content, message):
    with pytest.raises(DataError, match=f"^{message}"):
        recipes_of(tmp_path, name, content)
