"""What a word can be to a question."""

from enum import StrEnum


class Role(StrEnum):
    """Each value is the role's mark in the training sentences: `[+leek]`, `[serves:6]`."""

    NONE = ""
    WANTED = "+"
    PROPOSED = ">"  # as a stand-in
    DISH = "@"
    RULED_OUT = "-"  # as a wish: a food, an allergen or a diet
    LASTING = "%"  # ruled out, and said of a person
    UNNAMED = "*"  # a restriction that names no food or diet of ours
    LIFTED = "!"
    LACKING = "^"
    KIND = "?"  # of answer
    CONTEXT = "#"  # a cuisine, a course, a season or a purpose
    ASIDE = "~"
    LESS = "less:"
    MORE = "more:"
    AMOUNT = "amount:"
    INTO = "into:"
    SERVES = "serves:"
    TIME = "time:"
    COUNT = "count:"
    PICK = "pick:"
    BABY = "baby:"
    CHILD = "child:"
    PREGNANT = "pregnant:"
    SOBER = "sober:"
    LABEL = "label:"  # a pasted list of ingredients


ROLES = tuple(Role)  # in the order of the encoder's outputs
RULING_OUT = frozenset({Role.RULED_OUT, Role.LASTING, Role.UNNAMED})
EXPLAINING = RULING_OUT | {Role.LIFTED, Role.LACKING}  # these account for a "no" or an "allergy"
EATERS = frozenset({Role.BABY, Role.CHILD, Role.PREGNANT, Role.SOBER})
