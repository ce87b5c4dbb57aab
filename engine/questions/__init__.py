"""The engine's answers, a file for each group of questions."""
