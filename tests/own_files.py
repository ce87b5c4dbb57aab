"""Two recipes, and ways of packing them."""

import io
import zipfile

from engine.build.files.formats import RecipeFiles

SOUP, SALAD = ["2 leeks, sliced", "1 potato"], ["1 crème fraîche", "3 figs"]
BOTH = [("Soup", SOUP), ("Salad", SALAD)]
LINK = "https://example.org/soup?a=1&b=2"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def recipes_of(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(RecipeFiles().read(folder / name))


def titled(recipes):
    return [(recipe.title, [line.strip() for line in recipe.lines]) for recipe in recipes]
