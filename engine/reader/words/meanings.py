"""What a phrase can mean."""

from typing import Literal, NamedTuple

from msgspec import Struct

from engine.knowledge.lexicon import Ingredient

# The kinds of `words.tsv`. A word that is listed under several takes the first.
ListedKind = Literal[
    "diet", "without", "free", "or", "and", "with", "aside", "cuisine",
    "class", "product", "discard", "amount", "preparation", "chatter",
]  # fmt: skip
Kind = ListedKind | Literal["", "unknown", "number", "comma", "end", "picture", "limit"]

KITCHEN_KINDS = frozenset[Kind]({"amount", "preparation"})
HEAD_KINDS = frozenset[Kind]({"class", "product"})  # "oil" and "milk" make a new food of another
NEVER_WANTED = frozenset({"gluten-free", "dairy-free"})  # "gluten" is a food only in a recipe
DIETS_OF_FAITH = frozenset({"halal", "kosher", "jain", "orthodox-lent"})  # so they last
CONTEXT_FIELDS = ("purpose", "dish", "season", "course")  # a shared word takes the last


class Meaning(Struct, frozen=True):
    """All that a phrase can mean in one language: "clove" is a spice and an amount."""

    ingredient: Ingredient | None = None
    kind: Kind = ""
    key: str = ""  # which diet, cuisine or dish
    avoided_by: str = ""  # the diet that it asks for after "no"

    @property
    def is_hazard(self) -> bool:
        return self.ingredient is not None and self.ingredient.role == "hazard"


UNKNOWN = Meaning(kind="unknown")
CHATTER = Meaning(kind="chatter")
PREPARED = Meaning(kind="preparation")


class Context(NamedTuple):
    field: str  # one of CONTEXT_FIELDS
    key: str
