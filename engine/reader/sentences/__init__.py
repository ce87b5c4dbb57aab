"""Questions and restrictions in plain words, read by rules and learned models."""
