"""Flavour similarity, from Ahn's table of compounds."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

from engine.build.draft import Draft
from engine.errors import DataError
from engine.model import Links

NEIGHBOURS = 30


def read_profiles(folder: Path) -> pd.DataFrame:
    """Read profiles by compounds, both under Ahn's names: true where the one holds the other."""
    names = pd.read_table(folder / "ingr_info.tsv", index_col=0)["ingredient name"]
    compounds = pd.read_table(folder / "comp_info.tsv", index_col=0)["Compound name"]
    links = pd.read_table(folder / "ingr_comp.tsv", index_col=[0, 1]).index
    holds = np.zeros((len(names), len(compounds)), dtype=bool)
    rows = names.index.get_indexer(links.get_level_values(0))
    holds[rows, compounds.index.get_indexer(links.get_level_values(1))] = True
    return pd.DataFrame(holds, index=names.to_numpy(), columns=compounds.to_numpy())


def jaccard_neighbours(holds: NDArray[np.bool_], count: int) -> Links:
    """Find each profile's nearest others, with the Jaccard index as weight."""
    search = NearestNeighbors(metric="jaccard", algorithm="brute").fit(holds)
    distances, others = search.kneighbors(n_neighbors=len(holds) - 1)
    order = np.lexsort((others, distances))[:, :count]  # ties by position, so builds agree
    similarity = 1 - np.take_along_axis(distances, order, 1)
    return Links(np.take_along_axis(others, order, 1), similarity.astype(np.float32))


def add_flavours(draft: Draft, table: pd.DataFrame, profiles: Sequence[str]) -> None:
    if missing := set(profiles) - set(table.index):
        raise DataError(f"No such flavour profile: {', '.join(sorted(missing))}.")
    holds = table.loc[list(profiles)].to_numpy()
    held = holds.astype(np.float64)
    draft.put_json("flavour", {"profiles": list(profiles)})
    draft.put_table("flavour.neighbours", jaccard_neighbours(holds, NEIGHBOURS))
    draft.put("flavour.shared", np.triu(held @ held.T).astype(np.uint16))
