"""A file for each command, named after it. `routing.Functions` says what one holds."""
