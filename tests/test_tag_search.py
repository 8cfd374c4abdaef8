"""Losses and searches, against brute force on tiny inputs."""

import re
from itertools import product

import pytest
import torch

from modeling_oie import TaggerConfig
from modeling_oie.decoding import IGNORED
from modeling_oie.prediction_blocks import CRFPrediction, LSTMPrediction, MLPPrediction, counted_positions
from modeling_oie.span_block import SpanPrediction
from modeling_oie.tag_search import tag_count

LETTERS = ".SsRrOoAaCc"  # a letter for each tag; a capital begins a phrase
LENGTHS = torch.tensor([4, 1, 3, 2])


def is_well_formed(tags, triples_only):
    text = "".join(LETTERS[tag] for tag in tags)
    relations = range(1, 2 if triples_only else 9)
    is_whole = text.count("S") == 1 and text.count("R") in relations and text.count("O") <= 1
    return bool(re.fullmatch(r"(\.|Ss*|Rr*|Oo*|Aa*|Cc*)*", text)) and (is_whole or not any(tags))


def block_and_words(kind, triples_only):
    torch.manual_seed(0)
    block = kind(6, TaggerConfig(hidden_size=8, triples_only=triples_only)).eval().requires_grad_(False)
    return block, 3 * torch.randn(len(LENGTHS), 4, 6)


def brute_force(block, words, triples_only):
    """Each tagging's log-probability, from the training loss."""
    taggings = list(product(range(tag_count(triples_only)), repeat=len(words)))
    losses = block(words.expand(len(taggings), -1, -1), torch.tensor(taggings))
    return dict(zip(taggings, (-losses).tolist(), strict=True))


def searched(block, words, k):
    tags, scores = block.search(words, LENGTHS, k)
    return [
        [(tuple(t[:length]), s) for t, s in zip(row.tolist(), own.tolist(), strict=True) if s > -torch.inf]
        for row, own, length in zip(tags, scores, LENGTHS, strict=True)
    ]


@pytest.mark.parametrize("triples_only", [True, False])
@pytest.mark.parametrize(("kind", "k"), [(CRFPrediction, 20), (MLPPrediction, 1000), (LSTMPrediction, 1000)])
def test_viterbi_and_a_wide_beam_find_exactly_the_best_well_formed_taggings(kind, k, triples_only):
    block, words = block_and_words(kind, triples_only)
    for found, row, length in zip(searched(block, words, k), words, LENGTHS, strict=True):
        scores = brute_force(block, row[:length], triples_only)
        assert torch.tensor(list(scores.values())).logsumexp(0).item() == pytest.approx(0, abs=1e-4)
        best = sorted((tags for tags in scores if is_well_formed(tags, triples_only)), key=scores.get, reverse=True)
        assert dict(found) == pytest.approx({tags: scores[tags] for tags in best[:k]}, abs=1e-4)


@pytest.mark.parametrize("triples_only", [True, False])
@pytest.mark.parametrize("kind", [MLPPrediction, LSTMPrediction, SpanPrediction])
def test_a_narrow_beam_gives_well_formed_taggings_best_first(kind, triples_only):
    block, words = block_and_words(kind, triples_only)
    results = searched(block, words, 20)
    assert [len(found) for found in results][:2] == [20, 1]
    for found in results:
        assert all(is_well_formed(tags, triples_only) for tags, _ in found)
        assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)


@pytest.mark.parametrize("kind", [MLPPrediction, LSTMPrediction, SpanPrediction])
def test_a_beam_keeps_the_best_tagging_and_scores_as_training_does(kind):
    block, words = block_and_words(kind, True)
    for found, row, length in zip(searched(block, words, 20), words, LENGTHS, strict=True):
        scores = {t: s for t, s in brute_force(block, row[:length], True).items() if is_well_formed(t, True)}
        assert found[0][0] == max(scores, key=scores.get)
        assert dict(found) == pytest.approx({tags: scores[tags] for tags, _ in found}, abs=1e-4)


def test_a_wide_span_search_finds_every_triple():
    block, words = block_and_words(SpanPrediction, True)
    every = {tags for tags in product(range(7), repeat=4) if is_well_formed(tags, True)}
    assert {tags for tags, _ in searched(block, words, 200)[0]} == every


@pytest.mark.parametrize(
    ("scheme", "counted"),
    [
        ("a", ["xxxxxxxxxxxxxxx", "xxxxxxx        "]),
        ("b", ["  xxx    xx xx ", "xxxxxxx        "]),
        ("c", [" xx xx  xxxxxxx", "  xxx          "]),
        ("d", ["  x x    xx xx ", "x xxx x        "]),
    ],
)
def test_the_schemes_count_the_positions_of_figure_3_3(scheme, counted):
    tags = [[LETTERS.find(letter) for letter in row] for row in ("..Sss....Rr.Oo.", "SssROoo        ")]
    tags = torch.tensor(tags).masked_fill(torch.tensor(tags) < 0, IGNORED)
    assert ["".join(" x"[flag] for flag in row) for row in counted_positions(tags, scheme).tolist()] == counted
