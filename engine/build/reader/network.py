"""The pretrained encoder with our three heads, and its export to ONNX."""

from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import BertModel

from engine.reader.intents import LEARNT
from engine.reader.sentences.encoder import SITUATIONS
from engine.reader.sentences.roles import ROLES

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Network(nn.Module):
    def __init__(self, kept_pieces: list[int], layers: int) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(
            PRETRAINED,
            add_pooling_layer=False,
            num_hidden_layers=layers,
            attn_implementation="eager",
        )
        # Frozen, the pieces that no training sentence has stay beside those that some have.
        pieces = self.bert.embeddings.word_embeddings.weight.detach()[kept_pieces]
        self.bert.embeddings.word_embeddings = nn.Embedding.from_pretrained(pieces, freeze=True)
        width = self.bert.config.hidden_size
        self.situations = nn.Embedding.from_pretrained(torch.zeros(SITUATIONS, width), freeze=False)
        self.intents = nn.Linear(width, len(LEARNT))
        self.roles = nn.Linear(width, len(ROLES))
        self.starts = nn.Linear(width, 1)

    def logits(self, ids: Tensor, situation: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Score a batch of texts of one length. The situation is added to the opening mark."""
        words = self.bert.embeddings.word_embeddings(ids)
        opening = words[:, :1] + self.situations(situation)[:, None]
        embedded = self.bert.embeddings(inputs_embeds=torch.cat([opening, words[:, 1:]], 1))
        states = self.bert.encoder(embedded).last_hidden_state
        return self.intents(states.mean(1)), self.roles(states), self.starts(states)[..., 0]

    def forward(self, ids: Tensor, situation: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        intents, roles, starts = self.logits(ids, situation)
        return intents.softmax(-1), roles.softmax(-1), starts.sigmoid()


def export(network: Network, path: Path, notes: dict[str, str]) -> None:
    """Write it with 8-bit weights, and already optimised so that it loads quickly."""
    with TemporaryDirectory() as folder:
        exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
        sample = torch.zeros((1, 7), dtype=torch.long), torch.zeros(1, dtype=torch.long)
        torch.onnx.export(
            network.eval(),
            sample,
            exact,
            input_names=["ids", "situation"],
            dynamic_axes={"ids": {1: "pieces"}},
            dynamo=False,
        )
        # Seven bits a weight cannot overflow on processors without VNNI instructions.
        quantize_dynamic(
            exact, small, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
        )
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(exact)
        onnxruntime.InferenceSession(small, options)
        model = onnx.load(exact)
    onnx.helper.set_model_props(model, notes)
    onnx.save(model, path)
