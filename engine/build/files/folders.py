"""The files in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

# Beside these: hidden files, and the lock files that Excel leaves by an open workbook.
LITTER = frozenset({"__macosx", "@eadir", "thumbs.db", "desktop.ini"})


def is_litter(name: str) -> bool:
    # Paprika names a recipe's file after its title, which may start with a dot.
    is_hidden = name.startswith(".") and not name.lower().endswith(".paprikarecipe")
    return is_hidden or name.startswith(("._", "~$")) or name.lower() in LITTER


def files_in(folder: Path) -> Iterator[Path]:
    """In order. Links are followed, and a folder that two of them lead to is read once."""
    seen = {folder.resolve()}
    for parent, folders, files in os.walk(folder, onerror=_stop, followlinks=True):
        names, folders[:] = sorted(folders), []
        for name in names:
            if not is_litter(name) and (real := Path(parent, name).resolve()) not in seen:
                seen.add(real)
                folders.append(name)
        yield from (Path(parent, name) for name in sorted(files) if not is_litter(name))


def _stop(error: OSError) -> None:
    raise error
