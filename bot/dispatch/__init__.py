"""Taking each update once and in order: the journal, each chat's queue and the flood policy."""
