import gettext
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import data
from bot.views.locale import Locale
from engine.knowledge.catalogue import read_catalogue
from engine.knowledge.tables import read_lists
from tests.conftest import ROOT

LANGUAGES = sorted(path.name for path in data.LANGUAGES.iterdir() if path.name != "en")


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def first(message):
    return message if isinstance(message, str) else message[0]


@pytest.fixture(scope="module")
def used():
    return {first(message) for _, _, message, _, _ in extract_from_dir(ROOT / "bot")}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_message_is_translated_with_its_placeholders(code, used):
    with (data.LANGUAGES / code / "LC_MESSAGES" / "messages.po").open("rb") as file:
        catalogue = read_po(file)
    messages = [message for message in catalogue if message.id]
    assert {first(message.id) for message in messages} == used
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


def test_every_diet_cuisine_and_aroma_has_a_label():
    catalogue = read_catalogue()
    keys = {
        "diet": catalogue.diets,
        "cuisine": catalogue.cuisines,
        "aroma": read_lists(data.FOLDER / "aromas.tsv"),
    }
    for language in catalogue.languages.values():
        for kind, wanted in keys.items():
            assert language.words[kind].keys() == wanted.keys()


def test_plurals_and_numbers_follow_the_language(engine):
    russian = Locale(engine, "ru")
    forms = {russian.ngettext("They share {count} flavour compound.", "", n) for n in (1, 2, 5, 21)}
    assert len(forms) == 3
    assert Locale(engine, "de").number(1234.5, 1) == "1.234,5"
