"""Holding the engine that answers, and swapping it for a newly built one."""

import asyncio
import json
import logging
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress

from bot.own_data.folder import DataFolder
from bot.own_data.last_good import LastGood
from bot.own_data.memory import give_memory_back, give_memory_back_after
from bot.processes import ROOT, module_command
from bot.storage.database import StorageError
from bot.storage.wanted_version import WantedVersion
from engine.engine import Engine
from engine.errors import DataError

log = logging.getLogger(__name__)

LOOK_EVERY = 1  # seconds
LONGEST_LINE = 2**20  # bytes, from the build's process


class EngineHolder:
    def __init__(self, folder: DataFolder, wanted_version: WantedVersion | None) -> None:
        """`wanted_version` is for replicas."""
        self._folder = folder
        self._wanted_version = wanted_version
        self._building = asyncio.Lock()
        self._unannounced: str | None = None
        self._answering: LastGood | None = None  # what the engine was made from
        self._is_outdated = False
        self.engine = self._load()

    async def reload(self, progress: Callable[[str], None]) -> list[str]:
        """Returns the build's report. On a `DataError`, the old engine keeps answering."""
        report = await self._refresh(progress)
        self._unannounced = self.engine.about["version"]
        return report

    async def keep_current(self) -> None:
        """Rebuilds own data after an upgrade, and follows reloads on other replicas."""
        if self._is_outdated:
            await self._catch_up()
        followed = None
        while self._wanted_version:
            with suppress(StorageError):
                if version := self._unannounced:
                    await self._wanted_version.post(version)
                    if self._unannounced == version:  # no other reload has ended meanwhile
                        self._unannounced = None
                wanted = await self._wanted_version.read()
                if wanted != followed and not self._building.locked() and not self._unannounced:
                    followed = wanted
                    if wanted != self.engine.about["version"]:
                        await self._catch_up()
            await asyncio.sleep(LOOK_EVERY)

    async def _catch_up(self) -> None:
        try:
            await self._refresh(lambda _: None, "--if-changed")
        except DataError as error:
            log.error("Could not rebuild own data, so the old data keeps answering: %s", error)

    async def _refresh(self, progress: Callable[[str], None], *flags: str) -> list[str]:
        async with self._building:
            report = await self._build(progress, flags) if self._has_own() else []
            try:
                engine = await asyncio.to_thread(self._load, self.engine)
            except DataError:
                raise
            except Exception as error:
                log.exception("Could not load the new data")
                raise DataError("The new data did not pass its check.") from error
            if engine is not self.engine:
                give_memory_back_after(self.engine)
                self.engine = engine
        log.info("Answering from data version %s.", self.engine.about["version"])
        return report

    def _has_own(self) -> bool:
        has_additions = bool(self._answering and self._answering.record.additions)
        return self._folder.has_own_data() or self._folder.model.exists() or has_additions

    def _load(self, current: Engine | None = None) -> Engine:
        last_good = LastGood.of(self._folder, self._answering)
        self._is_outdated = last_good.is_outdated(self._folder)
        same_words = current if current and current.catalogue is last_good.catalogue else None
        if same_words and same_words.about == last_good.model.about:
            return same_words
        engine = Engine(last_good.model, last_good.catalogue, same_words).prepared()
        last_good.model.close()
        if not current:
            give_memory_back()
        self._answering = last_good
        return engine

    async def _build(self, progress: Callable[[str], None], flags: tuple[str, ...]) -> list[str]:
        """In another process, which reports in lines of JSON: see `build_process`."""
        command = module_command("bot.own_data.build_process", str(self._folder.path), *flags)
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, cwd=ROOT, limit=LONGEST_LINE
        )
        assert process.stdout
        try:
            async for line in process.stdout:
                kind, content = json.loads(line)
                if kind == "progress":
                    progress(content)
                elif kind == "fault":
                    raise DataError(content)
                else:
                    return list(content)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        raise DataError("The build stopped unexpectedly, perhaps for lack of memory. See the log.")
