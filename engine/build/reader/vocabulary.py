"""Pruning the pretrained vocabulary to the pieces that our languages use."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

import wordfreq
from tokenizers import Tokenizer

from engine.build.reader.sentences import Example
from engine.reader.reader import Reader
from engine.reader.text import fold, tokenise

SIZE = 34_000
COMMON_WORDS = 20_000  # of each language
SPECIAL_PIECES = 4  # the first ids, which keep their places
LAST_LETTER = "\u04ff"  # of the Cyrillic alphabets
FIRST_EMOJI = "\U0001f300"


def pruned(
    full: Tokenizer, examples: Sequence[Example], reader: Reader
) -> tuple[Tokenizer, list[int]]:
    """Return the smaller tokenizer, and the id that each of its pieces had."""
    full.no_padding()
    full.no_truncation()
    uses: Counter[int] = Counter()
    ours = {word for each in examples for phrase in each.phrases for word in phrase.words}
    for code, book in reader.books.items():
        ours.update(word for name, _ in book.names() for word in tokenise(name))
        uses.update(_pieces(wordfreq.top_n_list(code, COMMON_WORDS), full))
    description = json.loads(full.to_str())
    pieces = description["model"]["vocab"]
    # With every letter kept, any word can still be spelt.
    needed = {
        *range(SPECIAL_PIECES),
        *(at for at, (text, _) in enumerate(pieces) if _is_letter(text)),
    }
    own_uses = Counter(_pieces([*ours, *map(fold, ours)], full))
    others = sorted({*uses, *own_uses} - needed, key=lambda at: (-3 * own_uses[at] - uses[at], at))
    kept = sorted([*needed, *others[: SIZE - len(needed)]])
    description["model"]["vocab"] = [pieces[at] for at in kept]
    description["added_tokens"] = []  # so that typing "</s>" means nothing
    description["normalizer"] = {"type": "NFKC"}
    description["post_processor"] = None
    return Tokenizer.from_str(json.dumps(description)), kept


def _pieces(words: Iterable[str], tokenizer: Tokenizer) -> list[int]:
    spelt = [word.lower() for word in words]
    ids: list[int] = tokenizer.encode(spelt, is_pretokenized=True, add_special_tokens=False).ids
    return ids


def _is_letter(piece: str) -> bool:
    text = piece.removeprefix("▁")
    return len(text) <= 1 and text == text.lower() and not LAST_LETTER < text < FIRST_EMOJI
