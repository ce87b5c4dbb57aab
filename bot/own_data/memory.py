"""Giving back the memory of an engine that a reload has replaced."""

import asyncio
import ctypes
import gc
import sys

REPLIES_END_WITHIN = 1  # seconds; one under way still holds the old engine


def give_memory_back_soon() -> None:
    asyncio.get_running_loop().call_later(REPLIES_END_WITHIN, _give_memory_back)


def _give_memory_back() -> None:
    """An engine's parts are full of cycles, and glibc keeps what is freed unless asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
