"""The fact-aware encoder of Mtumbuka's thesis, chapter 5: one encoder under a knowledge loss and a language loss."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForMaskedLM, PreTrainedModel
from transformers.utils import ModelOutput

from .configuration_knowledge import KnowledgeConfig


@dataclass
class KnowledgeOutput(ModelOutput):
    loss: Tensor | None = None
    knowledge_loss: Tensor | None = None
    language_loss: Tensor | None = None


def first_token_states(masked_lm: Any, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
    """The embeddings of entities or relations, from their descriptions."""
    return masked_lm.base_model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state[:, 0].float()


def logits_at(masked_lm: Any, input_ids: Tensor, attention_mask: Tensor, is_wanted: Tensor) -> Tensor:
    """Scores the vocabulary at these positions alone, which is most of a small encoder's work."""
    with masked_lm.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: inputs[0][is_wanted]):
        return masked_lm(input_ids=input_ids, attention_mask=attention_mask).logits.float()


class KnowledgeModel(PreTrainedModel):
    """Only for training. What it trains is `masked_lm`, an ordinary transformers model."""

    config_class = KnowledgeConfig
    base_model_prefix = "oie"
    _supports_sdpa = True
    head_names = training_only = ()
    frozen_backbone = None

    def __init__(self, config: KnowledgeConfig) -> None:
        super().__init__(config)
        self.masked_lm = AutoModelForMaskedLM.from_config(config.backbone_config)
        self.post_init()

    def get_input_embeddings(self) -> nn.Embedding:
        return self.masked_lm.get_input_embeddings()

    def forward(self, input_ids: Tensor, attention_mask: Tensor, triples: Tensor, strangers: Tensor) -> KnowledgeOutput:
        """Rows are descriptions. `triples` names those of heads, relations and tails; `strangers`, of any entities."""
        states = first_token_states(self.masked_lm, input_ids, attention_mask)
        head, relation, tail = states[triples].unbind(1)
        if self.config.negative_kind == "swapped":
            corrupted = (tail + relation - head)[:, None]
        else:
            shape = len(triples), self.config.negatives
            other = states[strangers[torch.randint(len(strangers), shape, device=states.device)]]
            replaces_head = torch.rand(*shape, 1, device=states.device) < 0.5
            corrupted = torch.where(replaces_head, other - tail[:, None], head[:, None] - other) + relation[:, None]
        margin = self.config.margin
        true = functional.logsigmoid(margin - (head + relation - tail).abs().sum(-1))
        knowledge = -(true + functional.logsigmoid(corrupted.abs().sum(-1) - margin).mean(1)).mean()
        described = triples.unique()
        language = self._language_loss(input_ids[described], attention_mask[described])
        return KnowledgeOutput(knowledge + language, knowledge, language)

    def _language_loss(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        is_inner = functional.pad(attention_mask[:, 2:], (1, 1)).bool()  # neither the first nor the last token
        is_masked = is_inner & (torch.rand(input_ids.shape, device=input_ids.device) < self.config.mask_rate)
        masked = input_ids.masked_fill(is_masked, self.config.mask_token_id)
        logits = logits_at(self.masked_lm, masked, attention_mask, is_masked)
        return functional.cross_entropy(logits, input_ids[is_masked], reduction="sum") / is_masked.sum().clamp(min=1)
