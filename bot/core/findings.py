"""What an answer found, as data."""

from collections.abc import Sequence

from msgspec import Struct

from bot.core.shown_dish import ShownDish
from engine import Amount, Conflict, Entry, Evidence, Match, Seasonal
from engine.knowledge.tastes import Profile
from engine.standing import Standing


class Findings(Struct, frozen=True):
    results: Sequence[Entry | Match | Seasonal] = ()
    conflicts: Sequence[Conflict] = ()
    evidence: Evidence | None = None
    ideas: Sequence[str] = ()
    dishes: Sequence[ShownDish] = ()
    leans_on_all_cuisines: bool = False
    is_backwards: bool = False  # the matches answer with foods, for a drink
    standing: Standing | None = None
    converted: Amount | None = None
    taste: Profile | None = None
    is_a_reply: bool = False  # it answers in words, with none of the above

    @property
    def is_empty(self) -> bool:
        return not (
            self.results
            or self.evidence
            or self.dishes
            or self.converted
            or self.taste
            or self.is_a_reply
        )


NOTHING = Findings()
IN_WORDS = Findings(is_a_reply=True)
