"""Text in, typed results out. Knows nothing of Telegram and does no I/O after loading."""
