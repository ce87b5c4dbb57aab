"""The Telegram bot and the terminal: two ways to put the same requests to the engine."""
