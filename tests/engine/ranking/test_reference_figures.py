"""The published figures of the forward and reverse method."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import MultiLabelBinarizer

from engine.build.counts.counting import as_matrix, as_pairs
from engine.build.counts.plain import plain_partners
from engine.build.flavours import jaccard_neighbours, read_profiles
from engine.build.sources import ahn_recipes
from engine.ranking.association import pmi

DISTANCES = {
    "cheddar_cheese": {"cottage_cheese": 0.132450, "cream_cheese": 0.139073, "swiss_cheese": 0.15,
                       "feta_cheese": 0.151316, "tilsit_cheese": 0.152318},
    "broccoli": {"cauliflower": 0.6, "radish": 0.809524, "raw_radish": 0.818182,
                 "sweet_potato": 0.823529, "parsley": 0.827586, "mustard": 0.827586,
                 "dried_parsley": 0.833333, "brussels_sprout": 0.842105, "kohlrabi": 0.857143},
}  # fmt: skip


@pytest.mark.parametrize(
    ("count", "together", "expected"),
    [(387, 147, 3.565046), (3558, 255, 1.897348), (3765, 260, 1.860217), (4371, 299, 1.850735),
     (703, 46, 1.806323), (4205, 272, 1.794811), (204, 13, 1.779868), (356, 22, 1.749150),
     (1459, 85, 1.690183), (435, 25, 1.676568), (10, 4, 0), (20_000, 5, 0)],
)  # fmt: skip
def test_pmi_with_broccoli(count, together, expected):
    assert pmi(together, 1180, count, 448_263, 1_830_249) == pytest.approx(expected, abs=5e-7)


def test_jaccard_distances(datasets):
    table = read_profiles(datasets / "ahn")
    assert table.shape == (1530, 1107)
    nearest = jaccard_neighbours(table.to_numpy(), 9)
    for name, expected in DISTANCES.items():
        row = table.index.get_loc(name), slice(len(expected))
        found = dict(zip(table.index[nearest.to[row]], 1 - nearest.weight[row], strict=True))
        assert found == pytest.approx(expected, abs=5e-7)


def test_loading_ahns_recipes(datasets):
    folder = datasets / "ahn"
    regions = pd.read_table(folder / "map.txt", header=None, index_col=0)[1].dropna()
    western = regions[~regions.isin(["African", "EastAsian", "SouthAsian", "SoutheastAsian"])].index
    info = pd.read_table(folder / "ingr_info.tsv")
    drinks = set(info["ingredient name"][info["category"] == "alcoholic beverage"])
    recipes = ahn_recipes(folder)
    kept = [
        names
        for names in recipes["names"][recipes["cuisine"].isin(western)]
        if drinks.isdisjoint(names)
    ]
    vocabulary = {
        name: at for at, name in enumerate(sorted({name for names in kept for name in names}))
    }
    holds = MultiLabelBinarizer(classes=list(vocabulary), sparse_output=True).fit_transform(kept)
    totals, broccoli = np.ravel(holds.sum(axis=0)), vocabulary["broccoli"]
    assert (len(kept), totals[broccoli]) == (45_047, 737)
    pairs = as_matrix(as_pairs(holds.T @ holds), len(vocabulary))
    partners = plain_partners(pairs, totals, np.ones(len(vocabulary), dtype=bool))
    best = {
        list(vocabulary)[at]: w for at, w in zip(*(t[broccoli, :5] for t in partners), strict=True)
    }
    expected = {
        "cauliflower": 3.660,
        "macaroni": 2.044,
        "cheddar_cheese": 1.978,
        "mushroom": 1.965,
        "carrot": 1.954,
    }
    assert best == pytest.approx(expected, abs=5e-4)
