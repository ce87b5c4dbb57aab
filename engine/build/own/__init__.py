"""The operator's own recipes and ingredients, added to the shipped counts."""
