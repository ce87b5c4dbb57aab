import shutil

import data
from data.coverage import gaps


def test_a_new_language_is_told_what_it_lacks(tmp_path):
    folder = shutil.copytree(data.LANGUAGES / "es", tmp_path / "xx")
    assert list(gaps(folder)) == []
    (folder / "names.tsv").unlink()
    units = folder / "labels" / "units.tsv"
    rows = units.read_text(encoding="utf-8").splitlines(keepends=True)
    units.write_text("".join(row for row in rows if "\tkg\t" not in row), encoding="utf-8")
    assert list(gaps(folder)) == ["labels/units.tsv lacks 1: unit kg", "names.tsv is missing"]
