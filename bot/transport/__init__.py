"""Getting updates from Telegram and replies to it, through faults and floods."""
