"""From ingredients to ranked lists, each entry with its evidence."""
