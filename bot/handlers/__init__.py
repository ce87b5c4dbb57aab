"""A file per feature, and the one table of commands. A handler does no I/O."""
