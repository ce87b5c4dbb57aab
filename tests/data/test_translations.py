import ast
import gettext
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import data
from bot.views.locale import Locale
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.tables import read_table
from engine.query import PURPOSES, SEASONS, Course
from engine.reader.words.tables import WordTables
from tests.conftest import ROOT

LANGUAGES = sorted(path.name for path in data.LANGUAGES.iterdir() if path.name != "en")
SINGULAR_CALLS = {"_", "N_", "gettext"}
PLURAL_CALLS = {"ngettext", "plural"}


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def first(message):
    return message if isinstance(message, str) else message[0]


def messages_in(path):
    """Before Python 3.12, Babel's extractor misses the calls inside an f-string."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name = ast.unparse(node.func).rpartition(".")[2]
            if name in SINGULAR_CALLS:
                yield node.args[0].value
            elif name in PLURAL_CALLS:
                yield node.args[0].value, node.args[1].value


def column(table, name):
    return {row[name] for row in read_table(data.FOLDER / table)} - {""}


@pytest.fixture(scope="module")
def used():
    return {message for path in (ROOT / "bot").rglob("*.py") for message in messages_in(path)}


@pytest.fixture(scope="module")
def tables():
    return read_catalogue()


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_message_is_translated_with_its_placeholders(code, used):
    with (data.LANGUAGES / code / "LC_MESSAGES" / "messages.po").open("rb") as file:
        catalogue = read_po(file)
    messages = [message for message in catalogue if message.id]
    assert {message.id for message in messages} == used
    compiled = gettext.translation("messages", data.LANGUAGES, [code])
    for message in messages:
        shown = (
            compiled.ngettext(*message.id, 1)
            if message.pluralizable
            else compiled.gettext(message.id)
        )
        assert shown == first(message.string), "run `make translations`"
        forms = message.string if message.pluralizable else [message.string]
        assert not message.fuzzy
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1)
        assert all(form and fields(form) == fields(first(message.id)) for form in forms), message.id


@pytest.mark.parametrize("code", ["en", *LANGUAGES])
def test_every_key_that_a_reply_can_show_has_a_label(code, tables):
    wanted = {
        "diet": tables.diets,
        "leaves_out": tables.diets,
        "tag": tables.tags,
        "caution": tables.cautions.values(),
        "cuisine": tables.cuisines,
        "course": Course,
        "dish": tables.dish_kinds,
        "season": SEASONS,
        "purpose": PURPOSES,
        "suits": PURPOSES,
        "drink": column("drinks/styles.tsv", "style"),
        "match": column("foods/principles.tsv", "reason"),
        "tip": column("foods/stand_ins.tsv", "tip"),
        "state": WordTables(data.LANGUAGES / "en").listed("state"),
        "unit": WordTables(data.LANGUAGES / "en").listed("unit"),
    }
    words = WordTables(data.LANGUAGES / code)
    for kind, keys in wanted.items():
        labelled = {
            key for key in words.listed(kind) if "".join(words.words(kind, key)[:1]).strip()
        }
        assert keys
        assert set(keys) - labelled == set(), kind
    for kind in ("diet", "cuisine"):
        assert words.listed(kind).keys() - wanted[kind].keys() == set(), kind


def test_plurals_and_numbers_follow_the_language(engine):
    russian = Locale.of(engine, "ru")
    forms = {russian.ngettext("They share {count} flavour compound.", "", n) for n in (1, 2, 5, 21)}
    assert len(forms) == 3
    assert Locale.of(engine, "de").number(1234.5, 1) == "1.234,5"
