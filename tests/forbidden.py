"""The tags that each diet forbids, written out so that a slip in the data cannot hide in a test."""

MEAT, SEA = {"meat", "pork", "rennet", "insect"}, {"fish", "shellfish"}
ALLERGENS = ("gluten", "dairy", "egg", "peanut", "soy", "sesame", "fish", "shellfish", "alcohol",
             "celery", "mustard", "lupin", "crustacean", "mollusc")  # fmt: skip
FORBIDDEN = {
    **{f"{tag}-free": {tag} for tag in ALLERGENS},
    "vegan": MEAT | SEA | {"dairy", "egg", "honey"},
    "vegetarian": MEAT | SEA,
    "pescatarian": MEAT,
    "nut-free": {"nut", "peanut"},
    "tree-nut-free": {"nut"},
    "sulphite-free": {"sulphites"},
    "no-pork": {"pork"},
    "halal": {"pork", "alcohol", "insect", "not-halal"},
    "kosher": {"pork", "shellfish", "insect", "rennet", "not-kosher"},
    "jain": MEAT | SEA | {"egg", "honey", "alcohol", "root"},
    "indian-vegetarian": MEAT | SEA | {"egg"},
    "orthodox-lent": {"meat", "pork", "rennet", "fish", "dairy", "egg"},
    "mild": {"chili"},
}
