"""Dishes that share a table: a main and its sides, three courses, or several dinners."""
