"""Measure what a masked language model knows."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean, stdev
from typing import Any

import torch
from torch import Tensor

from modeling_oie.datasets_scripts.cloze import BLANK, Cloze
from modeling_oie.metrics.cloze_hits import LARGEST_K, hit_samples
from modeling_oie.modeling_knowledge import first_token_states, logits_at
from modeling_oie.train_scripts.knowledge_family import padded

_TEXTS_PER_BATCH = 64


class Prober:
    def __init__(self, masked_lm: Any, tokenizer: Any, max_tokens: int) -> None:
        self.masked_lm, self.tokenizer, self.max_tokens = masked_lm, tokenizer, max_tokens

    def embed(self, descriptions: Sequence[str]) -> Tensor:
        distinct = {text: number for number, text in enumerate(dict.fromkeys(descriptions))}
        texts = self.tokenizer(list(distinct), truncation=True, max_length=self.max_tokens)["input_ids"]
        states = self._in_batches(texts, lambda **inputs: first_token_states(self.masked_lm, **inputs))
        return states[[distinct[text] for text in descriptions]]

    def cloze_samples(self, rows: Sequence[Cloze]) -> dict[str, list[float]]:
        def best(input_ids: Tensor, attention_mask: Tensor) -> Tensor:
            is_blank = input_ids == self.tokenizer.mask_token_id
            logits = logits_at(self.masked_lm, input_ids, attention_mask, is_blank & (is_blank.cumsum(1) == 1))
            return torch.stack([part.double() for part in logits.softmax(-1).topk(LARGEST_K)], -1)

        texts = self.tokenizer([row["sentence"].replace(BLANK, self.tokenizer.mask_token) for row in rows])["input_ids"]
        guesses = [
            [{"token_str": self.tokenizer.decode([int(token)]), "score": score} for score, token in own]
            for own in self._in_batches(texts, best).tolist()
        ]
        return hit_samples(guesses, [row["answer"] for row in rows])

    @torch.no_grad()
    def _in_batches(self, texts: Sequence[list[int]], run: Callable[..., Tensor]) -> Tensor:
        order, device = torch.tensor(list(map(len, texts))).argsort(), self.masked_lm.device
        batches = (padded([texts[index] for index in some]) for some in order.split(_TEXTS_PER_BATCH))
        results = [run(**{name: tensor.to(device) for name, tensor in batch.items()}) for batch in batches]
        return torch.cat(results)[order.argsort()]


def mean_and_margin(values: Sequence[float]) -> list[float]:
    """The margin is half the width of the mean's 95% interval."""
    margin = 1.96 * stdev(map(float, values)) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return [round(fmean(values or [0]), 4), round(margin, 4)]
