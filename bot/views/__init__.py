"""Pure functions from results to text and buttons."""
