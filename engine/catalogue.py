"""The written part of a model: ingredients, languages, diets and cuisines, as plain data."""

from typing import TypedDict

from engine.lexicon import Row

ENGLISH = "en"


class Language(TypedDict):
    settings: dict[str, str]
    names: list[str]  # per ingredient, `|`-separated, the shown name first; blank if untranslated
    words: dict[str, dict[str, list[str]]]  # kind -> key -> words, the shown one first


class Catalogue(TypedDict):
    ingredients: list[Row]
    languages: dict[str, Language]
    diets: dict[str, list[str]]  # diet -> the tags that it forbids
    tags: dict[str, list[str]]  # tag -> the ingredients whose exclusion rules it out
    cuisines: dict[str, list[str]]  # cuisine -> its labels in recipe files
