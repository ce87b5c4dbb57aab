"""Lists of names, recipe lines and pasted recipes, which rules alone can read."""
