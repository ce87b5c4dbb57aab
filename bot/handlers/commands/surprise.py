"""/surprise: less obvious partners, shown as /pair shows the usual ones."""

from bot.handlers.commands import pair

reply = pair.reply
