"""Tuning the garbage collector and the threads, so that neither a flood nor a reload is felt."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def collect_less() -> None:
    gc.freeze()  # imported code never becomes garbage
    gc.set_threshold(20_000)  # nor does a batch that is still being worked on


@contextmanager
def frequent_thread_switches() -> Iterator[None]:
    """A reply gives way to a busy thread many times, and would wait 5 ms each time."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
