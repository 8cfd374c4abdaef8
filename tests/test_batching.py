from random import Random

import torch
from safetensors.torch import load_file

import modeling_oie
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.train_scripts.batching import epoch_batches
from modeling_oie.train_scripts.extraction_task import ExtractionTask
from modeling_oie.train_scripts.plan import Planner
from modeling_oie.train_scripts.recipe import Recipe
from tests.helpers import EXAMPLES


def test_token_batches_hold_every_example_once_within_their_size(examples):
    batches = epoch_batches(examples * 20, 32, 60, Random(0))
    assert sorted(id(example) for batch in batches for example in batch) == sorted(map(id, examples * 20))
    sizes = [len(batch) * max(len(example.piece.token_ids) for example in batch) for batch in batches]
    assert max(sizes) <= 60 < sum(sizes) / len(sizes) * 1.5


def test_chunks_are_streamed_and_each_gets_its_epochs(tiny_recipe):
    recipe = Recipe.model_validate(
        tiny_recipe | {"stages": [tiny_recipe["stages"][0] | {"epochs": 2, "chunk_size": 16}]}
    )
    read = []

    def load(*_):
        return (read.append(row) or row for row in checked_rows(("", row) for row in EXAMPLES))

    (stage,) = Planner(ExtractionTask(recipe, load), 1).stages(None)
    read.clear()
    seen = [(len(read), len(batch)) for batch in stage.batches()]
    assert seen == [(16, 8)] * 4 + [(32, 8)] * 4 + [(36, 4)] * 2
    assert stage.steps == len(seen)


def test_one_chunk_trains_as_no_chunks_do(tiny_recipe, tmp_path):
    for size in (None, 100):
        stages = [tiny_recipe["stages"][0] | {"epochs": 2, "chunk_size": size}]
        modeling_oie.train(Recipe.model_validate(tiny_recipe | {"stages": stages}), tmp_path / str(size))
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("None", "100")))
