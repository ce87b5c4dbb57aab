"""Giving back the memory that starting has used, or an engine that a reload has replaced."""

import asyncio
import ctypes
import gc
import sys
import weakref

FIRST_PAUSE = 1  # seconds
LAST_PAUSE = 600


def give_memory_back_after(engine: object) -> None:
    """A reply under way still holds it, perhaps for minutes, so the tries grow further apart."""
    loop, old = asyncio.get_running_loop(), weakref.ref(engine)

    def attempt(pause: int) -> None:
        give_memory_back()
        if old() is not None and pause < LAST_PAUSE:
            loop.call_later(2 * pause, attempt, 2 * pause)

    loop.call_later(FIRST_PAUSE, attempt, FIRST_PAUSE)


def give_memory_back() -> None:
    """An engine's parts are full of cycles, and glibc keeps what is freed unless asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
