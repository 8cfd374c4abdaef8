"""The default model: one encoder pass per sentence, then a light tagging pass per predicate."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils import ModelOutput

from .anchor_decoding import BEST_ANCHOR_FLOOR, AnchorArrays, decode
from .configuration_anchor import AnchorConfig
from .decoding import ARGUMENT, TAGS
from .encoding_blocks import BiLSTM
from .modeling_base import OIEPreTrainedModel, make_backbone
from .statements import Reading, Statement
from .words import SHAPES, Piece, model_inputs

_ANCHOR_LOSS_WEIGHT = 3  # one decision per word, against a tag per word for each anchor


@dataclass
class AnchorOutput(ModelOutput):
    loss: Tensor | None = None
    anchor_logits: Tensor | None = None  # sentences × words
    anchors: Tensor | None = None  # anchors × (sentence, word)
    added_logits: Tensor | None = None  # anchors × config.added_words
    tag_logits: Tensor | None = None  # anchors × words × TAGS
    list_logits: Tensor | None = None  # sentences × words

    def for_decoding(self) -> tuple[Tensor, ...]:
        """The fields of `AnchorArrays`. As much as can be is done here, where it needs no Python for each word."""
        sentence, position = self["anchors"].unbind(1)
        tags = self["tag_logits"].softmax(-1)
        begins, insides = tags[..., 1::2], tags[..., 2::2]
        certainties, slots = torch.cat([tags[..., :1], begins + insides], -1).topk(2)
        return (
            self["anchors"],
            self["anchor_logits"][sentence, position].sigmoid(),
            self["list_logits"][sentence, position] > 0,
            self["added_logits"].argmax(-1),
            *slots.unbind(-1),
            *certainties.unbind(-1),
            begins[..., ARGUMENT - 1] > insides[..., ARGUMENT - 1],
        )


class TagHead(nn.Module):
    """Tags every word of a sentence for one anchor, and picks the words to add."""

    def __init__(self, config: AnchorConfig) -> None:
        super().__init__()
        size, self.max_distance = config.head_size, config.max_distance
        self.as_word = nn.Linear(config.backbone_config.hidden_size, 2 * size)
        self.as_anchor = nn.Linear(config.backbone_config.hidden_size, 2 * size)
        self.distance = nn.Embedding(2 * config.max_distance + 1, size)
        self.norm = nn.LayerNorm(size)
        self.lstm = BiLSTM(size, size)
        self.tags = nn.Linear(size, len(TAGS))
        self.added = nn.Linear(size, len(config.added_words))

    def forward(self, words: Tensor, lengths: Tensor, anchors: Tensor) -> tuple[Tensor, Tensor]:
        sentence, position = anchors.unbind(1)
        word_term, word_factor = self.as_word(words)[sentence].chunk(2, -1)
        anchor_term, anchor_factor = self.as_anchor(words[sentence, position])[:, None].chunk(2, -1)
        distance = torch.arange(words.shape[1], device=words.device) - position[:, None]
        distance_term = self.distance(distance.clamp(-self.max_distance, self.max_distance) + self.max_distance)
        pairs = functional.gelu(self.norm(word_term + anchor_term + word_factor * anchor_factor + distance_term))
        states = self.lstm(pairs, lengths[sentence]) + pairs
        return self.tags(states), self.added(states[torch.arange(anchors.shape[0], device=words.device), position])


class AnchorModel(OIEPreTrainedModel):
    """Marks each word that heads a predicate, and tags the sentence once for each such anchor.

    Use it through the pipeline, which splits text and builds the records:

    >>> import modeling_oie
    >>> from transformers import AutoModel
    >>> type(AutoModel.from_pretrained(modeling_oie.DEFAULT_MODEL)).__name__
    'AnchorModel'
    """

    config_class = AnchorConfig
    _supports_sdpa = True
    reads_in_half_precision = True
    head_names: tuple[str, ...] = ("shape_embeddings", "anchor_head", "tag_head")
    training_only = ("parse_head",)

    def __init__(self, config: AnchorConfig) -> None:
        super().__init__(config)
        self.backbone = make_backbone(config.backbone_config)
        self.shape_embeddings = nn.Embedding(len(SHAPES), self.get_input_embeddings().embedding_dim)
        self.anchor_head = nn.Linear(config.backbone_config.hidden_size, 1)
        self.tag_head = TagHead(config)
        if config.finds_lists:
            self.list_head = nn.Linear(config.backbone_config.hidden_size, 1)
            self.head_names = (*self.head_names, "list_head")
        self.parse_head: nn.Module | None = None  # a recipe's `parse_loss` puts one here
        self.post_init()

    def get_input_embeddings(self) -> nn.Embedding:
        return self.backbone.get_input_embeddings()

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        shape_ids: Tensor,
        word_starts: Tensor,
        anchors: Tensor | None = None,
        anchor_weights: Tensor | None = None,
        added_labels: Tensor | None = None,
        tag_labels: Tensor | None = None,
        list_weights: Tensor | None = None,
        with_lists: Tensor | bool = False,
        parse_labels: Tensor | None = None,
    ) -> AnchorOutput:
        """Without `anchors` the model finds its own. With the labels for each of them, it also gives a loss.

        A list's coordinator is an anchor too, with its conjuncts tagged as arguments and no added label.
        """
        embedded = self.get_input_embeddings()(input_ids) + self.shape_embeddings(shape_ids)
        tokens = self.backbone(inputs_embeds=embedded, attention_mask=attention_mask).last_hidden_state
        words = tokens[torch.arange(tokens.shape[0], device=tokens.device)[:, None], word_starts]
        is_word = word_starts >= 0
        anchor_logits = self.anchor_head(words).squeeze(-1).float()
        list_logits = self.list_head(words).squeeze(-1).float() if self.config.finds_lists else anchor_logits * 0 - 1
        if anchors is None:
            is_list, chances = list_logits > 0, anchor_logits.sigmoid() * is_word
            is_best = (chances == chances.amax(1, keepdim=True)) & (chances >= BEST_ANCHOR_FLOOR)
            is_predicate = is_best | (chances >= self.config.anchor_floor)
            anchors = (is_word & ((is_list & with_lists) | (~is_list & is_predicate))).nonzero()
        # A spare anchor keeps the LSTM from an empty batch, and gives every weight a gradient on every rank.
        count = anchors.shape[0]
        some = functional.pad(anchors, (0, 0, 0, 1))[: count + (count == 0)]
        tag_logits, added_logits = (logits[:count].float() for logits in self.tag_head(words, is_word.sum(1), some))

        loss = None
        if tag_labels is not None and added_labels is not None and anchor_weights is not None:
            total = _marking_loss(anchor_logits, anchors[added_labels >= 0], anchor_weights)
            if self.config.finds_lists and list_weights is not None:
                total = total + _marking_loss(list_logits, anchors[added_labels < 0], list_weights)
            total = _ANCHOR_LOSS_WEIGHT * total + functional.cross_entropy(added_logits, added_labels, reduction="sum")
            if self.parse_head and parse_labels is not None:
                total = total + self.parse_head(words, is_word, parse_labels)
            loss = (total + self._tag_loss(tag_logits, tag_labels)) / is_word.sum()
        return AnchorOutput(loss, anchor_logits, anchors, added_logits, tag_logits, list_logits)

    def _tag_loss(self, logits: Tensor, labels: Tensor) -> Tensor:
        slots = (labels + 1) // 2
        changes = (slots[:, 1:] != slots[:, :-1]) & (labels[:, 1:] >= 0)
        at_boundary = functional.pad(changes, (1, 0)) | functional.pad(changes, (0, 1))
        losses = functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
        return (losses * torch.where(at_boundary, self.config.boundary_weight, 1.0).flatten()).sum()

    @torch.inference_mode()
    def read(self, pieces: Sequence[Piece], with_lists: bool) -> list[Reading]:
        inputs = {name: torch.from_numpy(array).to(self.device) for name, array in model_inputs(pieces).items()}
        arrays = [tensor.cpu().numpy() for tensor in self(**inputs, with_lists=with_lists).for_decoding()]
        return decode(pieces, AnchorArrays(*arrays), self.config.added_words, self.config.score_weights)

    def predict(self, pieces: Sequence[Piece]) -> list[list[Statement]]:
        return [reading.statements for reading in self.read(pieces, False)]


def _marking_loss(logits: Tensor, marked: Tensor, weights: Tensor) -> Tensor:
    targets = torch.zeros_like(logits).index_put(tuple(marked.T), logits.new_ones(()))
    return functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
