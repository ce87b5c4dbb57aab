"""Tuning the garbage collector and the threads, so that neither a flood nor a reload is felt."""

import gc
import sys


def collect_less() -> None:
    gc.freeze()  # imported code never becomes garbage
    gc.set_threshold(20_000)  # nor does a batch that is still being worked on


def switch_threads_often() -> None:
    """The event loop and a thread give way to each other many times, and would wait 5 ms each."""
    sys.setswitchinterval(0.0005)
