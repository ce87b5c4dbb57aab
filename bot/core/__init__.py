"""The typed request, its encodings, saved settings and answering. Chat and terminal share it."""
