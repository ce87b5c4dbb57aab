"""A Bot API server on loopback that refuses what Telegram refuses. Benchmarks use it too."""
