"""Understanding recipes, and collecting them into a table and into dishes."""
