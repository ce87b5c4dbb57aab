"""How far the model-labelled drinks and seasons agree with public tables, beside baselines.

`python -m benchmarks.references FOLDER`, where FOLDER holds wines.tsv and seasons.tsv.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from engine import Course, Engine, Ingredient, Query
from engine.knowledge.seasons import MONTHS
from engine.knowledge.tables import cells, read_table

# The reference's foods, in our terms. Snack, Appetizer and Vegetarian name no food.
FOODS = {
    "Poultry": "chicken", "Beef": "beef", "Lamb": "lamb", "Game Meat": "venison", "Pork": "pork",
    "Shellfish": "shellfish", "Veal": "veal", "Rich Fish": "salmon", "Pasta": "pasta",
    "Spicy Food": "chili pepper", "Maturated Cheese": "cheddar", "Hard Cheese": "hard cheese",
    "Cured Meat": "cured meat", "Soft Cheese": "brie", "Lean Fish": "cod",
    "Sweet Dessert": "dessert", "Goat Cheese": "goat cheese", "Blue Cheese": "blue cheese",
    "Fruit Dessert": "fruit", "Mushrooms": "mushroom",
}  # fmt: skip
# Our styles, as the reference's type and first grape. No grape: any wine of the type.
WINES = {
    "champagne": "Sparkling:Chardonnay|Pinot Noir", "cava": "Sparkling:",
    "prosecco": "Sparkling:Glera/Prosecco", "moscato": "Sparkling:Muscat/Moscato",
    "sauvignon-blanc": "White:Sauvignon Blanc", "chablis": "White:Chardonnay",
    "chardonnay": "White:Chardonnay", "pinot-grigio": "White:Pinot Grigio|Pinot Gris",
    "dry-riesling": "White:Riesling", "off-dry-riesling": "White:Riesling",
    "gewurztraminer": "White:Gewürztraminer", "chenin-blanc": "White:Chenin Blanc",
    "viognier": "White:Viognier", "albarino": "White:Alvarinho|Albariño",
    "gruner-veltliner": "White:Grüner Veltliner", "vinho-verde": "White:Loureiro",
    "assyrtiko": "White:Assyrtiko", "dry-rose": "Rosé:",
    "pinot-noir": "Red:Pinot Noir|Spätburgunder", "beaujolais": "Red:Gamay Noir",
    "cabernet-franc": "Red:Cabernet Franc", "barbera": "Red:Barbera", "chianti": "Red:Sangiovese",
    "barolo": "Red:Nebbiolo", "amarone": "Red:Corvina", "merlot": "Red:Merlot",
    "cabernet-sauvignon": "Red:Cabernet Sauvignon", "rioja": "Red:Tempranillo",
    "cotes-du-rhone": "Red:Grenache|Garnacha", "syrah": "Red:Syrah/Shiraz", "malbec": "Red:Malbec",
    "zinfandel": "Red:Zinfandel|Primitivo", "douro-red": "Red:Touriga Nacional",
    "ruby-port": "Dessert/Port:", "tawny-port": "Dessert/Port:", "sauternes": "Dessert:Sémillon",
    "late-harvest-riesling": "Dessert:Riesling", "tokaji": "Dessert:Furmint",
    "pedro-ximenez": "Dessert:Pedro Ximenez",
}  # fmt: skip
TOP = 3
TEMPERATE = ("Canada", "France", "Germany", "Italy", "Japan", "Portugal", "Spain", "United Kingdom")


def wines(engine: Engine, folder: Path) -> None:
    """Of the reference's bottles of a style that we advise, the share that list the food."""
    bottles = read_table(folder / "wines.tsv")
    listed = {}
    for style, described in WINES.items():
        colour, _, grapes = described.partition(":")
        found = [
            cells(bottle["foods"])
            for bottle in bottles
            if bottle["type"] == colour
            and (not grapes or bottle["grapes"].partition("|")[0] in cells(grapes))
        ]
        if found:
            listed[style] = {food: mean(food in foods for foods in found) for food in FOODS}
    commonest = max(listed, key=lambda style: _bottles_of(style, bottles))
    by_name = engine.lexicon.by_name
    advised = {}
    for food, name in FOODS.items():
        course = Course.SWEET if food.endswith("Dessert") else None
        matches = engine.pairings.drinks(
            Query((by_name[name],), kind=by_name["wine"], course=course), 10
        )
        advised[food] = [match.style.key for match in matches if match.style.key in listed]
    print(f"Wines: {len(bottles)} bottles, {len(FOODS)} foods, {len(listed)} styles")
    for title, styles in (
        ("our first wine", {food: keys[:1] for food, keys in advised.items()}),
        (f"our first {TOP}", {food: keys[:TOP] for food, keys in advised.items()}),
        (f"always {commonest}", {food: [commonest] for food in FOODS}),
        ("any style", dict.fromkeys(FOODS, tuple(listed))),
    ):
        shares = (mean([listed[key][food] for key in keys] or [0]) for food, keys in styles.items())
        print(f"  {title:28} {mean(shares):.2f}")


def _bottles_of(style: str, bottles: list[dict[str, str]]) -> int:
    return sum(f"{b['type']}:{b['grapes'].partition('|')[0]}" == WINES[style] for b in bottles)


def seasons(engine: Engine, folder: Path) -> None:
    """Each month of each food in each country, as in season or not."""
    known: dict[Ingredient, list[set[int]]] = defaultdict(list)
    rows = [row for row in read_table(folder / "seasons.tsv") if row["country"] in TEMPERATE]
    for row in rows:
        foods = engine.reader.read(row["food"], "en").query.ingredients
        if len(foods) == 1 and engine.seasons.months(foods[0]):
            known[foods[0]].append(set(map(int, cells(row["months"]))))
    cases = [(food, months) for food, found in known.items() for months in found]
    busiest = Counter(month for _, months in cases for month in months).most_common(MONTHS // 2)
    print(f"Seasons: {len(cases)} of {len(rows)} rows, {len(known)} foods")
    print(f"  {'':28} agree precision recall")
    for title, guesses in (
        ("our table", {food: set(engine.seasons.months(food)) for food in known}),
        ("the six busiest months", {food: {month for month, _ in busiest} for food in known}),
        ("all year", {food: set(range(1, MONTHS + 1)) for food in known}),
    ):
        pairs = [(guesses[food], months) for food, months in cases]
        agree = 1 - mean(len(guess ^ months) for guess, months in pairs) / MONTHS
        both = sum(len(guess & months) for guess, months in pairs)
        precision, recall = (both / sum(map(len, side)) for side in zip(*pairs, strict=True))
        print(f"  {title:28} {agree:5.2f} {precision:9.2f} {recall:6.2f}")


def main() -> None:
    engine, folder = Engine.load(), Path(sys.argv[1])
    wines(engine, folder)
    seasons(engine, folder)


if __name__ == "__main__":
    main()
