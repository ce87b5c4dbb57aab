"""A recipe in Cooklang (https://cooklang.org/docs/spec/).

The libraries will not do: cooklang-bindings drops an optional ingredient, which may be an allergen,
and both it and cooklang-py take an email address for one.
"""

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
    r"(?:(?P<words>[^\s@#~{}][^@#~{}\n]{0,200})\{(?P<amount>[^{}]*)\}"
    r"|(?P<word>[^\s@#~{}.,;:!?()]+))"
)
_TOOL_OR_TIMER = re.compile(r"#([^@#~{}\n]{1,200})\{[^{}]*\}|#(\w+)|~[^@#~{}\n]{0,200}\{([^{}]*)\}")
_ANOTHER_RECIPE = re.compile(r"^\.{1,2}/(?:.*/)?")


def cooklang_recipes(file: File) -> Iterator[Recipe]:
    metadata, body = split_front_matter(file.text(), file.name)
    metadata |= {key.strip(): value.strip() for key, value in _METADATA.findall(body)}
    text = _NOT_STEPS.sub(" ", body)
    found = (each for each in _INGREDIENT.finditer(text) if not each["earlier_step"])
    if lines := list(dict.fromkeys(map(_name, found))):
        plain = _TOOL_OR_TIMER.sub(_tool_or_time, _INGREDIENT.sub(_in_step, text))
        steps = re.split(r"\n\s*\n", plain)
        yield described(metadata, make_recipe(lines, file.stem, steps=steps))


def _name(found: re.Match[str]) -> str:
    """Drop the path of another recipe, and the short name that follows a bar."""
    return _ANOTHER_RECIPE.sub("", found["words"] or found["word"]).partition("|")[0].strip()


def _in_step(found: re.Match[str]) -> str:
    amount = (found["amount"] or "").replace("%", " ")
    return f"{_name(found)} ({amount})" if amount else _name(found)


def _tool_or_time(found: re.Match[str]) -> str:
    return "".join(filter(None, found.groups())).replace("%", " ")
