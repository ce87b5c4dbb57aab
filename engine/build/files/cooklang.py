"""A recipe in Cooklang (https://cooklang.org/docs/spec/)."""

import re
from collections.abc import Iterator

from engine.build.files.fields import make_recipe
from engine.build.files.file import File
from engine.build.files.front_matter import split_front_matter
from engine.build.files.objects import described
from engine.build.recipes.recipe import Recipe

_METADATA = re.compile(r"^>>[ \t]*([^:\n]+):(.*)", re.MULTILINE)
_NOT_STEPS = re.compile(r"\[-(?s:.*?)(?:-\]|\Z)|--.*|^[>=].*|\\.", re.MULTILINE)
_INGREDIENT = re.compile(
    r"(?<![A-Za-z\d])@(?P<marks>[@&?+-]{0,5})(?P<earlier_step>\([~=\d]+\))?"
    r"(?:(?P<words>(?:\.{1,2}/)*[^\s@#~{}](?:(?![.!?;] )[^@#~{}\n]){0,100})\{[^{}]*\}"
    r"|(?P<word>\w[\w-]*))"
)


def cooklang_recipes(file: File) -> Iterator[Recipe]:
    metadata, body = split_front_matter(file.text())
    metadata |= {key.strip(): value.strip() for key, value in _METADATA.findall(body)}
    names = (
        # "./sauces/pesto" is another recipe, and "white wine|wine" has a short name for the steps.
        (found["words"] or found["word"]).rpartition("/")[2].partition("|")[0].strip()
        for found in _INGREDIENT.finditer(_NOT_STEPS.sub(" ", body))
        if not found["earlier_step"]
    )
    if lines := list(dict.fromkeys(names)):
        yield described(metadata, make_recipe(lines, file.stem))
