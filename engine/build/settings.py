"""The default method's settings. docs/method.md explains them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """`benchmarks.held_out` switches these off one at a time."""

    # What each association counts for.
    lines: float = 1.0  # any line with any line
    titles: float = 1.0  # headliner with headliner
    headlined: float = 0.5  # the food as headliner, with any line
    seasoned: float = 0.5  # the food in any line, with a headliner
    classics: float = 1.0  # two foods that define a dish of the repertoire
    classic_lines: float = 0.5  # a food that defines one, with any of its ingredients
    classic_seasoned: float = 0.3  # any of its ingredients, with a food that defines it
    classic_extras: float = 0.2  # any two of its ingredients
    # What one recipe counts for.
    by_source: bool = True
    packaged: float = 0.2
    # The reverse pass.
    kin: bool = True
    use: float = 0.9
    flavour: float = 0.1
    # Which answers appeal.
    by_role: bool = True
    popularity: float = 0.15
    most_lists: float = 0.29  # the share of lists that one answer may stand in


DEFAULT = Settings()
