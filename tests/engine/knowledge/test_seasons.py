import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Query, Region
from engine.query import NOW, SEASONS
from tests.engine.queries import query_of, restrictions


def best(engine, season, count=15, **more):
    found = engine.in_season(query_of(engine, season=season, **more), count)
    return [entry.ingredient.name for entry in found.entries]


def test_what_is_particular_to_the_month_leads(engine):
    assert "asparagus" in best(engine, "5", 5)
    assert "asparagus" not in best(engine, "11", 300)
    assert "carrot" not in best(engine, "7")


def test_the_south_is_half_a_year_away_but_its_summer_is_summer(engine):
    assert best(engine, "11", region=Region.SOUTH) == best(engine, "5")
    assert best(engine, "summer", region=Region.SOUTH) == best(engine, "summer")
    assert engine.in_season(Query(season="summer", region=Region.SOUTH)).months == (12, 1, 2)
    assert engine.seasons.months(engine.lexicon.by_name["asparagus"], Region.SOUTH) == (10, 11, 12)


def test_a_kind_narrows(engine):
    assert "cherry" in best(engine, "6", kind="fruit")
    assert "pea" not in best(engine, "6", kind="fruit")


@pytest.mark.parametrize(
    ("food", "is_in", "is_out"),
    [
        ("leek", True, False),
        ("tomato", False, True),
        ("serrano", False, True),
        ("canned tomato", False, False),
        ("ancho", False, False),
        ("flour", False, False),
    ],
)
def test_in_january_a_food_is_in_season_out_of_it_or_has_none(engine, food, is_in, is_out):
    query, index = Query(season="1"), engine.lexicon.by_name[food].index
    assert engine.seasons.in_season(query)[index] == is_in
    assert engine.seasons.out_of_season(query)[index] == is_out


@pytest.mark.parametrize("season", [None, NOW, "13"])
def test_the_engine_reads_no_clock(engine, season):
    with pytest.raises(ValueError, match="month or a season"):
        engine.in_season(Query(season=season))


@given(st.data())
def test_all_that_is_listed_is_in_season_and_allowed(engine, data):
    query = Query(
        (),
        *data.draw(restrictions(engine)),
        season=data.draw(st.sampled_from([season for season in SEASONS if season != NOW])),
        region=data.draw(st.sampled_from(Region)),
    )
    found = engine.in_season(query, 300)
    fitting = engine.diets.allowance(query).foods & engine.seasons.in_season(query)
    for entry in found.entries:
        assert fitting[entry.ingredient.index]
        assert set(entry.months) & set(found.months)


def test_what_people_buy_leads(engine):
    assert "tomato" in best(engine, "7", 8)
    assert {"orange", "cabbage"} <= set(best(engine, "1", 8))
    assert not {"yuzu", "bitter orange", "daikon"} & set(best(engine, "1", 8))
