"""What is not food among a recipe's lines: headings and equipment."""

import re

from engine.build.recipes.markup import plain
from engine.reader.text import FRACTIONS

_FOR_THE = (
    r"for (?:the|a|an)|pour (?:l[ae]s?|l['’]\w+)|para (?:el|las?|los|[oa]s?)"
    r"|per (?:il|l[aeo]|i|gli|l['’]\w+)|f(?:ü|ue)r (?:de[nm]|die|das)|для"
)
_NO_AMOUNT = rf"[^\d{FRACTIONS}:]"
_HEADING = re.compile(
    rf"(?:{_NO_AMOUNT}{{1,60}}|(?:for|pour|para|per|für|для) [^:]{{1,60}}):[\s*_]*"
    rf"|#+ ?{_NO_AMOUNT}*|[-=~]{{2,}}{_NO_AMOUNT}{{0,60}}[-=~]{{2,}}"
    r"|(?:special )?(?:equipment|tools|utensils)(?: needed)?\s*:.*",
    re.IGNORECASE,
)
_BARE_HEADING = re.compile(
    rf"(?:{_FOR_THE})(?: [^\W\d][\w'’-]*){{0,4}}"
    rf"|\[{_NO_AMOUNT}{{1,60}}\]|(\*\*|__){_NO_AMOUNT}{{1,60}}\1",
    re.IGNORECASE,
)
_BOLD = re.compile(rf"\s*<(b|strong|h\d)>({_NO_AMOUNT}{{1,60}}?)</\1>\s*")
PARTS = frozenset({
    "base", "batter", "cake", "crust", "dough", "dressing", "filling", "frosting", "garnish",
    "glaze", "icing", "marinade", "pastry", "salad", "sauce", "topping", "toppings",
})  # fmt: skip
_LEADING_HEADING = re.compile(rf"^(?:{_FOR_THE})[^:\d]{{0,50}}:\s*", re.IGNORECASE)
_TOOLS = (
    "pan|skillet|ramekin|thermometer"
    "|(?:bamboo|wood|wooden|metal|inch|long|\\d) skewer|^skewer"
    "|toothpick|cheesecloth|muslin|twine|foil|parchment"
    "|mou?ld|cutter|blender|processor|grinder|mandoline|slicer|blowtorch|sieve|maker|liner|scoop"
    "|(?:parchment|baking|wax|waxed|greaseproof|kitchen) paper|plastic wrap|cling ?film"
    "|(?:cake|loaf|tart|muffin|pie|baking|roasting|flan) (?:tin|dish|plate|sheet|tray|weight|case)"
    "|(?:pastry|piping|plastic|freezer) (?:bag|brush)|(?:paper|muffin|baking) cup|kitchen string"
    "|(?:popsicle|lollipop|lolly|craft|wooden|cocktail|ice[ -]pop) stick|(?:canning|mason) jar"
    "|(?:pizza|baking) stone|(?:wood|hickory|mesquite) chip|cedar plank"
)
LONGEST_TOOL = 24  # characters
# The tool must be what the line is about: not "1 scoop ice cream", nor "butter for the pan".
_ENDS_IN_TOOL = re.compile(
    rf"\b(?:{_TOOLS})(?<!\d pan)(?<!^pan)s?(?<!\d scoop)(?<!\d scoops)\Z", re.IGNORECASE
)
_SAYS_MORE = re.compile(r"\n|\b(?:for|on|onto|in|into|from|to|with|and|de)\b", re.IGNORECASE)
_REMARKS = re.compile(r"\([^()]*\)|,.*")


def plain_line(line: str) -> str:
    """One that is all in bold keeps a mark of that, as it is likely a heading."""
    bold = _BOLD.fullmatch(line)
    return plain(f"**{bold[2]}**" if bold else line)


def stands_as_heading(line: str, following: str) -> bool:
    """Only its place gives "SAUCE" or "Crust" away: before an amount, and in another style."""
    is_apart = line.lower() in PARTS or (line.isupper() and not following.isupper())
    return is_apart and following.lstrip()[:1].isnumeric() and not any(map(str.isnumeric, line))


def is_heading(line: str) -> bool:
    """Such as "For the cake:" or "# Sauce"."""
    return bool(_HEADING.fullmatch(line.strip()))


def may_be_heading(line: str) -> bool:
    """Very likely one, as "[Sauce]" or "For the peanut sauce"; but "**Peanuts**" may be food."""
    return bool(_BARE_HEADING.fullmatch(line.strip()))


def without_heading(line: str) -> str:
    """ "For the glaze: 2 tbsp honey" is honey alone."""
    return _LEADING_HEADING.sub("", line.strip())


def is_equipment(line: str) -> bool:
    text = _REMARKS.sub("", line).strip(" .*")
    tool = _ENDS_IN_TOOL.search(text, len(text) - LONGEST_TOOL)
    return bool(tool) and not _SAYS_MORE.search(text)
