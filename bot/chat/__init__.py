"""What the bot does with an update."""
