"""Tuning the garbage collector and the threads, so that neither a flood nor a reload is felt."""

import asyncio
import ctypes
import gc
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def collect_less() -> None:
    gc.freeze()  # imported code never becomes garbage
    gc.set_threshold(20_000)  # nor does a batch that is still being worked on


@contextmanager
def frequent_thread_switches() -> Iterator[None]:
    """A reply changes threads a dozen times, and would wait 5 ms for a busy one each time."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def give_memory_back_after(engine: object) -> None:
    """Once the last reply under way has let go of it."""
    loop = asyncio.get_running_loop()

    def soon() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(loop.call_later, 1, _give_memory_back)

    weakref.finalize(engine, soon)


def _give_memory_back() -> None:
    """An engine's parts are full of cycles, and glibc keeps what is freed unless asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
