"""All that knows the Bot API: polling, the webhook, updates, buttons, sending and pacing."""
