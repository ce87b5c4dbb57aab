from hypothesis import given
from hypothesis import strategies as st

from engine.packed import HashIndex, PackedDict


@given(st.dictionaries(st.text(), st.integers()), st.text())
def test_a_packed_dict_holds_what_the_dict_held(items, other):
    packed = PackedDict(items)
    assert list(packed.items()) == sorted(items.items())
    assert (packed.get(other), other in packed) == (items.get(other), other in items)


def test_a_text_that_comes_twice_has_both_its_places():
    index = HashIndex(["leek", "plum", "leek"], [7, 8, 9])
    assert [list(index.places(text)) for text in ("leek", "plum", "fig")] == [[7, 9], [8], []]
