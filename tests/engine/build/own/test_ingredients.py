import pytest

from engine.build.own.ingredients import OwnIngredients
from engine.errors import DataError
from engine.knowledge.additions import lay_over
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.lexicon import Lexicon


@pytest.fixture
def rows_after(tmp_path):
    def rows_after(text, earlier_ids=()):
        (tmp_path / "ingredients.csv").write_text(text)
        additions = OwnIngredients(dict(earlier_ids)).read(tmp_path / "ingredients.csv")
        return {row["name"]: row for row in lay_over(read_catalogue(), additions).ingredients}

    return rows_after


def test_tags_are_added_and_inherited_but_never_cleared(rows_after):
    rows = rows_after(
        "NAME;Family;Allergens;Made with\n"
        "House Cheese;Cheese;none;\n"
        "Mystery;;;\n"
        "House dip;;none;mystery\n"
        "Tomatoes;;SESAME;\npeanut;;none;\n"
    )
    assert (rows["house cheese"]["contains"], rows["peanut"]["contains"]) == (
        ["dairy", "salt"],
        ["peanut"],
    )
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
        ("name,other_names\nfoo,qux\nbaz,qux\n", "line 3: “qux” is already a name of foo"),
        ("name\nfoo\nFOO\n", "line 3: “FOO” already has a row"),
        ("name,profile\nfoo,salt\n", "line 2: “salt” has no flavour profile"),
        ("name,role\n,herb\n", "line 2: an ingredient needs a name"),
    ],
)
def test_a_fault_in_ingredients_is_named(rows_after, text, message):
    with pytest.raises(DataError, match=f"^ingredients.csv, {message}"):
        rows_after(text)


def test_what_a_later_release_ships_stops_no_file_and_loses_no_tag(rows_after):
    rows = rows_after("name,family,other_names,contains\nkohlrabi,cheese,,\nfoo,,aubergine,fish\n")
    assert rows["kohlrabi"]["family"] != "cheese"
    assert (rows["kohlrabi"]["contains"], rows["eggplant"]["contains"]) == (
        ["dairy", "salt"],
        ["fish"],
    )


def test_an_own_ingredient_that_has_been_shipped_since_answers_to_its_old_id(tmp_path):
    (tmp_path / "ingredients.csv").write_text("name,contains\nleek,sesame\n")
    additions = OwnIngredients({"leek": 9000}).read(tmp_path / "ingredients.csv")
    catalogue = lay_over(read_catalogue(), additions)
    leek = Lexicon(catalogue.ingredients, catalogue.former_ids).by_id[9000]
    assert (leek.name, leek.id < 9000, "sesame" in leek.contains) == ("leek", True, True)
