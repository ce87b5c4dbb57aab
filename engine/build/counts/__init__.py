"""The plain counts of a model: of foods and pairs, overall and in each context."""
