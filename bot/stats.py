"""Counters for /stats. They hold nothing about people."""

import time
from collections import deque
from datetime import timedelta

from msgspec import Struct, field


class Stats(Struct):
    started: float = field(default_factory=time.monotonic)
    requests: int = 0
    errors: int = 0
    dropped: int = 0
    recent: deque[float] = field(default_factory=lambda: deque(maxlen=1000))

    def answered(self, seconds: float) -> None:
        self.requests += 1
        self.recent.append(seconds)

    def uptime(self) -> timedelta:
        return timedelta(seconds=int(time.monotonic() - self.started))

    def latency(self) -> tuple[float, float]:
        """The median and the 99th percentile of recent requests, from arrival to reply."""
        ordered = sorted(self.recent) or [0.0]
        return ordered[len(ordered) // 2], ordered[len(ordered) * 99 // 100]
