"""All that a handler needs to answer one job."""

from dataclasses import dataclass

from bot.chat.jobs import Job, Origin
from bot.requests import Request
from bot.storage.preferences import NOBODY, Saved
from bot.views.locale import Locale
from bot.views.lookups import Remarks
from engine.engine import Engine


@dataclass(slots=True)
class Turn:
    job: Job
    request: Request
    saved: Saved
    engine: Engine  # the same throughout, even if a reload ends meanwhile
    locale: Locale

    @property
    def origin(self) -> Origin:
        return self.job.origin

    @property
    def diets(self) -> frozenset[str]:
        """Every saved diet that the reply must suit."""
        return self.saved.own | self.saved.askers | self.saved.table

    @property
    def named_diets(self) -> frozenset[str]:
        """Those that all who see the reply may know of."""
        if self.origin.chat_id is None:
            return frozenset()
        return self.saved.table if self.origin.in_group else self.saved.own

    @property
    def asker(self) -> str:
        return self.saved.alias if self.origin.asker == NOBODY else self.origin.asker

    @property
    def remarks(self) -> Remarks:
        job, by_id = self.job, self.engine.lexicon.by_id
        suggestions, left_out = (
            [by_id[number] for number in ids if number in by_id]
            for ids in (job.suggestions, job.left_out)
        )
        return Remarks(job.unknown, suggestions, left_out)
