"""From a text to its pieces, each with a meaning."""
