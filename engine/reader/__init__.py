"""From what a cook typed, or a recipe line, to ingredients and filters."""
