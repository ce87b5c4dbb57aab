import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack

from bot.core import fields
from bot.core.codecs import Flag, Name, Record
from bot.core.commands import Action
from bot.core.encoding import BUTTON_VERSION, PACKED_LENGTH, Encoding, StaleError, is_key
from bot.core.request import LAST_PAGE, Doubt, Operation, Remarks, Request, Step
from engine import Amount, Course, Query
from engine.query import SEASONS, UNITS


def requests(engine):
    food = st.sampled_from(engine.lexicon.ingredients)
    foods = st.lists(food, max_size=10).map(tuple)
    query = st.builds(
        Query,
        foods,
        foods,
        st.frozensets(st.sampled_from(engine.diets.names)),
        cuisine=st.sampled_from([None, *engine.cuisines]),
        course=st.sampled_from([None, *Course]),
        kind=st.none() | food,
        season=st.sampled_from([None, *SEASONS]),
        amount=st.none() | st.builds(Amount, st.floats(0, 1e6), st.sampled_from(UNITS)),
        dish=st.none() | st.integers(0, 2**32 - 1),
    )
    return st.builds(
        lambda *values, **named: Request(*values, **named),
        st.sampled_from(Action),
        query,
        page=st.integers(0, LAST_PAGE),
        step=st.sampled_from(Step),
        partner=st.none() | food,
        operation=st.sampled_from(Operation),
    )


@given(st.data())
def test_a_request_survives_both_encodings(engine, data):
    encoding, request = Encoding.of(engine), data.draw(requests(engine))
    packed = encoding.pack(request)
    assert len(packed.data.encode()) <= PACKED_LENGTH
    assert is_key(packed.data) == bool(packed.to_store)
    assert encoding.unpack(*packed) == request
    assert encoding.from_json(encoding.to_json(request)) == request


def test_the_json_goes_by_names_and_holds_no_text(engine):
    leek = engine.lexicon.by_name["leek"]
    query = Query((leek,), diets=frozenset({"vegan"}))
    request = Request(Action.SWAP, query, remarks=Remarks(unknown=("xylophone",)))
    assert json.loads(Encoding.of(engine).to_json(request)) == {
        "version": 1,
        "request": {
            "action": "swap",
            "query": {"ingredients": [leek.id], "diets": ["vegan"]},
            "remarks": {"unknown": True},
        },
    }


@pytest.mark.parametrize(
    "change", [{"page": LAST_PAGE + 1}, {"page": -1}, {"query": Query(cuisine="martian")}]
)
def test_packing_checks_its_ranges(engine, change):
    with pytest.raises(ValueError, match="range"):
        Encoding.of(engine).pack(Request(Action.PAIR, **change))


def test_a_field_without_a_description_is_refused():
    with pytest.raises(TypeError, match="unit"):
        Record(Amount, value=Flag())


def test_a_new_name_changes_no_button(engine, monkeypatch):
    request = Request(Action.SEASON, Query(season="winter"))
    packed = Encoding.of(engine).pack(request)
    monkeypatch.setattr(fields, "SEASONS", ("monsoon", *SEASONS))
    assert Encoding(engine).unpack(packed.data) == request


def test_names_that_share_a_checksum_stay_apart():
    names = [f"name {number}" for number in range(2000)]
    codec = Name([*names, *(name[::-1] for name in names)])
    codes = [codec.dump(name, is_short=True) for name in names]
    assert any(isinstance(code, str) for code in codes)
    assert list(map(codec.load, codes)) == names


def test_buttons_that_were_sent_keep_their_meaning(engine):
    leek, fig = (engine.lexicon.by_name[name] for name in ("leek", "fig"))
    vegan = Query(diets=frozenset({"vegan"}))
    sent = {
        "A4MAzQFJAYMAkQoBkc0COgPNf9oCAQ==": Request(
            Action.PAIR, Query((leek,), (fig,), cuisine="thai"), page=1
        ),
        "A4MAzVwVAYECkc2eHAXNvaU=": Request(Action.DIET, vegan, operation=Operation.REMOVE),
        "A4IAzcoSBs0qYQ==": Request(Action.LANGUAGE, language="uk"),
        "A4QAzRbYAYEUBQPNrLgQkQc=": Request(
            Action.MENU, Query(meals=5), step=Step.SHOPPING, table=(7,)
        ),
        "A4MAzbONFIECkc2eHBXD": Request(Action.COOK, undone=vegan, is_personal=True),
        "A4IAzQFJCYIAkc0COgOA": Request(Action.PAIR, doubt=Doubt((fig,), answer=Query())),
    }
    assert {data: Encoding.of(engine).unpack(data) for data in sent} == sent


PLAIN = st.recursive(
    st.integers(-1, 30) | st.none() | st.text(max_size=2) | st.floats(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.integers(0, 9), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(st.text(max_size=56), PLAIN)
def test_any_data_is_refused_or_is_a_request_in_range(engine, text, plain):
    encoding = Encoding.of(engine)
    for data in (text, b64encode(BUTTON_VERSION + msgpack.encode(plain)).decode()):
        try:
            request = encoding.unpack(data)
        except StaleError:
            continue
        assert encoding.unpack(*encoding.pack(request)) == request
