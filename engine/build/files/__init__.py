"""Recipes from files as people have them: tables, JSON, pages, Markdown, Cooklang, archives."""
