"""Deal examples into batches."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

_BATCHES_PER_POOL = 50


def epoch_batches(examples: Sequence[Any], size: int, tokens: int, random: Random) -> list[list[Any]]:
    """Shuffled batches of similar length, which waste little on padding. Given `tokens`, that is their size."""
    order = random.sample(examples, len(examples))
    batches: list[list[Any]] = []
    for start in range(0, len(order), size * _BATCHES_PER_POOL):
        pool = sorted(order[start : start + size * _BATCHES_PER_POOL], key=lambda example: example.length)
        batches += _by_tokens(pool, tokens) if tokens else [pool[at : at + size] for at in range(0, len(pool), size)]
    random.shuffle(batches)
    return batches


def _by_tokens(pool: Sequence[Any], tokens: int) -> Iterator[list[Any]]:
    """A sentence counts, with its padding, once for each of its tuples."""
    batch: list[Any] = []
    pairs = 0
    for example in pool:
        own = example.targets or 1
        if batch and (pairs + own) * example.length > tokens:
            yield batch
            batch, pairs = [], 0
        batch.append(example)
        pairs += own
    yield batch
