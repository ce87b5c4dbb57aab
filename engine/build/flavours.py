"""Flavour similarity and shared aromas, from Ahn's table of compounds."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

from engine.build.draft import Draft
from engine.errors import DataError
from engine.model import Links

NEIGHBOURS = 30
NOTES_PER_PAIR = 3


def read_profiles(folder: Path) -> pd.DataFrame:
    """Profiles by compounds, both under Ahn's names: true where the one holds the other."""
    names = pd.read_table(folder / "ingr_info.tsv", index_col=0)["ingredient name"]
    compounds = pd.read_table(folder / "comp_info.tsv", index_col=0)["Compound name"]
    links = pd.read_table(folder / "ingr_comp.tsv", index_col=[0, 1]).index
    holds = np.zeros((len(names), len(compounds)), dtype=bool)
    rows = names.index.get_indexer(links.get_level_values(0))
    holds[rows, compounds.index.get_indexer(links.get_level_values(1))] = True
    return pd.DataFrame(holds, index=names.to_numpy(), columns=compounds.to_numpy())


def jaccard_neighbours(holds: NDArray[np.bool_], count: int) -> Links:
    """Each profile's nearest others, with the Jaccard index as weight."""
    search = NearestNeighbors(metric="jaccard", algorithm="brute").fit(holds)
    distances, others = search.kneighbors(n_neighbors=len(holds) - 1)
    order = np.lexsort((others, distances))[:, :count]  # ties by position, so builds agree
    similarity = 1 - np.take_along_axis(distances, order, 1)
    return Links(np.take_along_axis(others, order, 1), similarity.astype(np.float32))


def add_flavours(
    draft: Draft, table: pd.DataFrame, profiles: Sequence[str], aromas: Mapping[str, list[str]]
) -> None:
    if missing := set(profiles) - set(table.index):
        raise DataError(f"No such flavour profile: {', '.join(sorted(missing))}.")
    holds = table.loc[list(profiles)].to_numpy()
    held = holds.astype(np.float64)
    # A compound that few foods have says more about a pair than one that all have.
    telling = np.round(np.log(1 + len(holds) / np.maximum(held.sum(axis=0), 1)) * 100)
    strengths = np.stack(
        [(held * (telling * table.columns.isin(names))) @ held.T for names in aromas.values()], -1
    )
    strongest = np.argsort(-strengths, axis=-1, kind="stable")[..., :NOTES_PER_PAIR]
    present = np.take_along_axis(strengths, strongest, -1) > 0
    upper = np.triu(np.ones((len(holds), len(holds)), dtype=bool))
    draft.put_json("flavour", {"profiles": list(profiles), "notes": list(aromas)})
    draft.put_table("flavour.neighbours", jaccard_neighbours(holds, NEIGHBOURS))
    draft.put("flavour.shared", np.triu(held @ held.T).astype(np.uint16))
    notes = (strongest + 1) * (present & upper[..., None])  # 0 stands for none
    draft.arrays["flavour.notes"] = notes.astype(np.uint8)
