"""Fine-tuning the encoder on the marked sentences."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from engine.build.reader.network import PRETRAINED, Network, export
from engine.build.reader.sentences import Example, Sentence, as_examples, fingerprint
from engine.build.reader.variations import Variations
from engine.build.reader.vocabulary import pruned
from engine.query import Intent
from engine.reader.intents import LEARNT
from engine.reader.reader import Reader
from engine.reader.sentences.encoder import NETWORK, VOCABULARY, encode, situation
from engine.reader.sentences.roles import ROLES, Role
from engine.reader.text import fold

IGNORED = -100  # torch's label for a place that has none


@dataclass(frozen=True)
class Settings:
    layers: int = 12
    epochs: int = 6
    batch_size: int = 32
    learning_rate: float = 1.5e-4
    head_learning_rate: float = 2e-3
    warm_up: float = 0.06  # of the steps
    role_weight: float = 3.0  # of the roles' loss, beside the intent's
    most_steps: int | None = None
    seed: int = 0


class Row(NamedTuple):
    ids: list[int]
    situation: int
    intent: int
    roles: list[int]  # for each piece
    starts: list[int]


def train(
    sentences: Sequence[Sentence],
    reader: Reader,
    folder: Path,
    settings: Settings,
    report: Callable[[str], None] = print,
) -> None:
    """Write the network and its tokenizer to the folder."""
    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    examples = [example for example in as_examples(sentences, reader) if example.phrases]
    tokenizer, kept = pruned(Tokenizer.from_pretrained(PRETRAINED), examples, reader)
    variations = Variations(examples, reader, random)
    batches = [
        batch
        for _ in range(settings.epochs)
        for batch in _batches([_row(e, tokenizer) for e in variations.epoch()], settings, random)
    ]
    network = Network(kept, settings.layers)
    _fit(network, batches[: settings.most_steps], settings, report)
    folder.mkdir(parents=True, exist_ok=True)
    notes = {"fingerprint": fingerprint(), "asking_words": json.dumps(_asking_words(examples))}
    export(network, folder / NETWORK, notes)
    (folder / VOCABULARY).write_bytes(tokenizer.serialized_model_proto())


def _row(example: Example, tokenizer: SentencePieceProcessor) -> Row:
    """Label each word's first piece."""
    ids, firsts = encode([word for phrase in example.phrases for word in phrase.words], tokenizer)
    roles, starts, places = [IGNORED] * len(ids), [IGNORED] * len(ids), iter(firsts)
    for role, words in example.phrases:
        for at, place in enumerate(islice(places, len(words))):
            roles[place] = ROLES.index(role)
            starts[place] = IGNORED if role in (Role.NONE, Role.LABEL) else int(at == 0)
    known = situation(example.command, example.after)
    return Row(ids, known, LEARNT.index(example.intent), roles, starts)


def _batches(rows: list[Row], settings: Settings, random: Random) -> Iterator[list[Row]]:
    """Batch texts of one length, which need neither padding nor a mask."""
    random.shuffle(rows)
    by_length: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_length[len(row.ids)].append(row)
    size = settings.batch_size
    batches = [
        same[at : at + size] for same in by_length.values() for at in range(0, len(same), size)
    ]
    yield from random.sample(batches, len(batches))


def _fit(
    network: Network, batches: list[list[Row]], settings: Settings, report: Callable[[str], None]
) -> None:
    heads = [value for name, value in network.named_parameters() if not name.startswith("bert.")]
    body = [value for value in network.bert.parameters() if value.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": body},
        {"params": heads, "lr": settings.head_learning_rate},
    ]
    optimiser = torch.optim.AdamW(groups, lr=settings.learning_rate, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (settings.warm_up * steps), 1 - step / steps)
    )
    network.train()
    losses = []
    for step, batch in enumerate(batches, 1):
        loss = _loss(network, batch, settings)
        # The few texts of a rare length must not count as much as a full batch.
        (loss * len(batch) / settings.batch_size).backward()
        torch.nn.utils.clip_grad_norm_([*body, *heads], 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 200 == 0 or step == steps:
            report(f"Step {step} of {steps}: loss {sum(losses) / len(losses):.3f}")
            losses.clear()


def _loss(network: Network, batch: list[Row], settings: Settings) -> torch.Tensor:
    ids, known, intents, roles, starts = map(torch.tensor, zip(*batch, strict=True))
    # Without instructions for it, bfloat16 is a hundred times slower than full precision.
    with torch.autocast("cpu", torch.bfloat16, torch.ops.mkldnn._is_mkldnn_bf16_supported()):
        for_intents, for_roles, for_starts = (out.float() for out in network.logits(ids, known))
    has_start = starts != IGNORED
    start_loss = binary_cross_entropy_with_logits(
        for_starts[has_start], starts[has_start].float(), reduction="sum"
    )
    return (
        cross_entropy(for_intents, intents, label_smoothing=0.02)
        + settings.role_weight * cross_entropy(for_roles.flatten(0, 1), roles.flatten())
        + start_loss / has_start.sum().clamp(min=1)
    )


def _asking_words(examples: Sequence[Example]) -> list[str]:
    """List the words of checks and stated diets that are hardly ever part of a name or label."""
    framing: Counter[str] = Counter()
    naming: Counter[str] = Counter()
    for example in examples:
        for role, words in example.phrases:
            if role in (Role.WANTED, Role.DISH, Role.LABEL):
                naming.update(map(fold, words))
            elif not role and example.intent in (Intent.CHECK, Intent.DIET):
                framing.update(map(fold, words))
    return sorted(word for word, count in framing.items() if count > naming[word])
