"""Find the likeliest well-formed taggings of each row in a batch.

In a well-formed tagging every I follows its own B or I, and the subject and the object are one phrase each. It has a
subject and a relation, or is all O. Each search returns rows × k × words tags and rows × k scores, best first. Where
there are fewer than k taggings, the rest score -inf.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

from .decoding import OBJECT, RELATION, SUBJECT, TAGS
from .words import pad

# From a position, each hypothesis's parent in the beam and its last tag: the next tag's log-probabilities.
Step = Callable[[int, Tensor, Tensor], Tensor]
_NEVER = 10**6


def tag_count(triples_only: bool) -> int:
    return 2 * OBJECT + 1 if triples_only else len(TAGS)


class Grammar(NamedTuple):
    """An automaton. State 0 is the start; the last state is the dead end that an ill-formed tag leads to."""

    following: Tensor  # states × tags
    preceding: Tensor  # states × the states that lead to each, padded with the dead end
    tags: Tensor  # the tag that leads to each state
    words_needed: Tensor  # to finish a well-formed tagging from each state


@cache
def grammar(triples_only: bool, device: torch.device) -> Grammar:
    """The relation may have several parts ("did not … buy"), except in the thesis's plain triples."""
    core = {SUBJECT, RELATION, OBJECT}
    once = core if triples_only else core - {RELATION}
    states: list[tuple[int, frozenset[int]]] = [(0, frozenset())]  # the last tag, and the slots so far
    following = []
    for last, used in states:  # the list grows as states are reached
        row = []
        for tag in range(tag_count(triples_only)):
            slot, begins = (tag + 1) // 2, tag % 2
            if (begins and slot in once & used) or (tag and not begins and (last + 1) // 2 != slot):
                row.append(-1)
                continue
            seen = used | {slot} if tag else used
            if (state := (tag, seen & core or frozenset(sorted(seen)[:1]))) not in states:
                states.append(state)
            row.append(states.index(state))
        following.append(row)
    dead = len(states)
    following = [[dead if state < 0 else state for state in row] for row in [*following, [-1] * len(following[0])]]
    preceding = [[source for source in range(dead) if state in following[source]] for state in range(dead)]
    tables = (
        following,
        pad([*preceding, []], dead),
        [*(tag for tag, _ in states), 0],
        [*(len({SUBJECT, RELATION} - used) if used else 0 for _, used in states), _NEVER],
    )
    return Grammar(*(torch.tensor(table, device=device) for table in tables))


def beam_search(step: Step, lengths: Tensor, rules: Grammar, k: int) -> tuple[Tensor, Tensor]:
    rows, count = len(lengths), rules.following.shape[1]
    scores = torch.full((rows, k), -torch.inf, device=lengths.device)
    scores[:, 0] = 0
    states = parents = lengths.new_zeros(rows, k)
    last = lengths.new_full((rows, k), count)  # one past the tags stands for the start
    only_outside = (torch.arange(count, device=lengths.device) == 0).log()
    history = []
    for position in range(int(lengths.max())):
        words_left = (lengths - position - 1)[:, None, None]
        gains = torch.where(words_left >= 0, step(position, parents, last), only_outside)
        following = rules.following[states]
        is_ill_formed = rules.words_needed[following] > words_left.clamp(min=0)
        scores, chosen = (scores[..., None] + gains).masked_fill(is_ill_formed, -torch.inf).flatten(1).topk(k)
        parents, last, states = chosen // count, chosen % count, following.flatten(1).gather(1, chosen)
        history.append((last, parents))
    places = torch.arange(k, device=lengths.device).expand(rows, k)
    return _trace_back(history, places), scores


def k_best_viterbi(
    emissions: Tensor, transitions: Tensor, lengths: Tensor, rules: Grammar, k: int
) -> tuple[Tensor, Tensor]:
    """Exact. The last row and column of `transitions` are for a tagging's start and end."""
    rows, states = len(lengths), len(rules.tags)
    scores = emissions.new_full((rows, states, k), -torch.inf)
    scores[:, 0, 0] = 0
    place_tags = rules.tags.repeat_interleave(k)  # a place is one of a state's k best paths
    unmoved = torch.arange(states * k, device=lengths.device)
    history = []
    for position in range(int(lengths.max())):
        sources = rules.tags[rules.preceding] if position else torch.full_like(rules.preceding, -1)
        moves = transitions[sources, rules.tags[:, None]]
        best, chosen = (scores[:, rules.preceding] + moves[..., None]).flatten(2).topk(k)
        parents = (rules.preceding.expand(rows, -1, -1).gather(2, chosen // k) * k + chosen % k).flatten(1)
        is_word = (position < lengths)[:, None]
        scores = torch.where(is_word[..., None], best + emissions[:, position, rules.tags, None], scores)
        history.append((place_tags * is_word, torch.where(is_word, parents, unmoved)))
    endings = transitions[rules.tags, -1].masked_fill(rules.words_needed > 0, -torch.inf)
    scores, places = (scores + endings[:, None]).flatten(1).topk(k)
    return _trace_back(history, places), scores


def _trace_back(history: list[tuple[Tensor, Tensor]], places: Tensor) -> Tensor:
    """`history` holds, for each position, each place's tag and its place one position earlier."""
    columns = []
    for tags, parents in reversed(history):
        columns.append(tags.gather(1, places))
        places = parents.gather(1, places)
    return torch.stack(columns[::-1], -1)
