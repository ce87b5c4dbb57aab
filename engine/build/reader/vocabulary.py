"""Pruning the pretrained vocabulary to the pieces that our languages use."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import wordfreq
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2
from tokenizers import Tokenizer

from engine.build.reader.sentences import Example
from engine.reader.reader import Reader
from engine.reader.text import fold, tokenise

SIZE = 34_000
COMMON_WORDS = 20_000  # of each language
SPECIAL_PIECES = ("CONTROL", "CONTROL", "CONTROL", "UNKNOWN")  # the first ids keep their places
LAST_LETTER = "\u04ff"  # of the Cyrillic alphabets
FIRST_EMOJI = "\U0001f300"


def pruned(
    full: Tokenizer, examples: Sequence[Example], reader: Reader
) -> tuple[SentencePieceProcessor, list[int]]:
    """Return the smaller tokenizer, and the id that each of its pieces had."""
    full.no_padding()
    full.no_truncation()
    uses: Counter[int] = Counter()
    ours = {word for each in examples for phrase in each.phrases for word in phrase.words}
    for code, book in reader.books.items():
        ours.update(word for name, _ in book.names() for word in tokenise(name))
        uses.update(_pieces(wordfreq.top_n_list(code, COMMON_WORDS), full))
    pieces = json.loads(full.to_str())["model"]["vocab"]
    # With every letter kept, any word can still be spelt.
    needed = {
        *range(len(SPECIAL_PIECES)),
        *(at for at, (text, _) in enumerate(pieces) if _is_letter(text)),
    }
    own_uses = Counter(_pieces([*ours, *map(fold, ours)], full))
    others = sorted({*uses, *own_uses} - needed, key=lambda at: (-3 * own_uses[at] - uses[at], at))
    kept = sorted([*needed, *others[: SIZE - len(needed)]])
    return _as_sentencepiece([pieces[at] for at in kept]), kept


def _as_sentencepiece(pieces: Sequence[tuple[str, float]]) -> SentencePieceProcessor:
    """SentencePiece holds these in a tenth of the memory that `tokenizers` needs."""
    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    model.normalizer_spec.name = "identity"
    for (text, score), kind in zip(pieces, chain(SPECIAL_PIECES, repeat("NORMAL")), strict=False):
        model.pieces.add(piece=text, score=score, type=kind)
    return SentencePieceProcessor(model_proto=model.SerializeToString())


def _pieces(words: Iterable[str], tokenizer: Tokenizer) -> list[int]:
    spelt = [word.lower() for word in words]
    ids: list[int] = tokenizer.encode(spelt, is_pretokenized=True, add_special_tokens=False).ids
    return ids


def _is_letter(piece: str) -> bool:
    text = piece.removeprefix("▁")
    return len(text) <= 1 and text == text.lower() and not LAST_LETTER < text < FIRST_EMOJI
