import json
import os
import socket
import subprocess
import sys

import pytest
import torch
import yaml
from safetensors.torch import load_file
from transformers import AutoModel, pipeline

import modeling_oie
from modeling_oie.cli import main
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.decoding import IGNORED
from modeling_oie.loading import load_pipeline
from modeling_oie.parts_of_speech import POS_IDS
from modeling_oie.train_scripts.checkpoints import read_progress
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.train_scripts.parse_head import ParseHead
from modeling_oie.train_scripts.pruning import narrow_feed_forward
from modeling_oie.train_scripts.recipe import Recipe
from tests.helpers import EXAMPLES, ROOT, found, slots


def weights(folder):
    return load_file(folder / "model.safetensors")


def test_a_tiny_model_learns_its_data_and_loads_with_no_flag(tiny_model):
    extract = pipeline("open-information-extraction", model=str(tiny_model))
    assert [slots(extract(row["sentence"])) for row in EXAMPLES] == [slots(row["tuples"]) for row in EXAMPLES]
    assert {path.suffix for path in tiny_model.iterdir()} == {".json", ".safetensors", ".md"}


def test_a_finished_run_is_left_alone_and_another_is_refused(tiny_model, tiny_recipe, tmp_path):
    before = (tiny_model / "model.safetensors").stat().st_mtime_ns
    assert modeling_oie.train(Recipe.model_validate(tiny_recipe), tiny_model).steps == 75
    with pytest.raises(ValueError, match="another recipe"):
        modeling_oie.train(Recipe.model_validate(tiny_recipe | {"seed": 1}), tiny_model)
    assert (tiny_model / "model.safetensors").stat().st_mtime_ns == before
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(FileExistsError):
        modeling_oie.train(Recipe.model_validate(tiny_recipe), tmp_path)


def test_the_best_checkpoint_is_kept(tiny_recipe, tmp_path):
    ruin = tiny_recipe["stages"][0] | {"epochs": 1, "learning_rate": 5.0, "head_learning_rate": 5.0}
    recipe = Recipe.model_validate(tiny_recipe | {"stages": [*tiny_recipe["stages"], ruin], "evaluate_every": 75})
    result = modeling_oie.train(recipe, tmp_path)
    assert (result.steps, read_progress(tmp_path).best_step) == (80, 75)
    assert slots(pipeline("open-information-extraction", model=str(tmp_path))(EXAMPLES[0]["sentence"])) == slots(
        EXAMPLES[0]["tuples"]
    )


def test_accumulation_equals_one_large_batch(tiny_recipe, tmp_path):
    steady = tiny_recipe | {"encoder_options": {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}}
    for name, size, parts in (("whole", 8, 1), ("parts", 2, 4)):
        recipe = Recipe.model_validate(steady | {"batch_size": size, "gradient_accumulation": parts})
        modeling_oie.train(recipe, tmp_path / name, max_steps=3)
    torch.testing.assert_close(weights(tmp_path / "whole"), weights(tmp_path / "parts"), atol=2e-4, rtol=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"epoks": 3}, "epoks: Extra inputs"),
        ({"batch_size": "big"}, "batch_size: Input should be a valid integer"),
        ({"model": {"head_sise": 8}}, "model.head_sise"),
        ({"base": "default"}, "either `encoder`"),
        ({"stages": [{"data": [{"dataset": "karb"}]}]}, "stages.0.data.0: 'karb' is not"),
        ({"stages": [{"data": [{"dataset": "carb"}]}]}, "carb has no split 'train'"),
        ({"dev": {"dataset": "carb", "split": "test"}}, "a test split is for final figures"),
        ("stages: [\nseed: 1: 2", "line 2"),
    ],
)
def test_a_bad_recipe_is_named_with_its_key(tiny_recipe, tmp_path, change, message):
    path = tmp_path / "recipe.yaml"
    path.write_text(change if isinstance(change, str) else yaml.safe_dump(tiny_recipe | change))
    with pytest.raises(SystemExit, match=f"recipe.yaml.*{message}"):
        main(["train", str(path), "--output", str(tmp_path / "out")])


@pytest.mark.data
@pytest.mark.parser("en_core_web_trf")
def test_the_default_recipe_runs_from_raw_data(tmp_path):
    main(["train", "default", "--output", str(tmp_path), "--max-steps", "2"])
    made = json.loads((tmp_path / "config.json").read_text())["provenance"]
    assert (made["steps"], made["data"][0]["sentences"]) == (2, pytest.approx(32, abs=2))
    shipped = modeling_oie.AnchorConfig.from_pretrained(modeling_oie.DEFAULT_MODEL).provenance
    assert Recipe.model_validate(made["recipe"]).model_dump() == Recipe.model_validate(shipped["recipe"]).model_dump()


def launch_two_ranks(script, *arguments):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = f"--multi_gpu --num_processes 2 --num_machines 1 --main_process_ip 127.0.0.1 --main_process_port {port}"
    command = [sys.executable, "-m", "accelerate.commands.launch", *options.split(), "--mixed_precision", "bf16"]
    environment = os.environ | {"ACCELERATE_USE_CPU": "true", "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
    return subprocess.run(
        [*command, script, *map(str, arguments)], env=environment, capture_output=True, text=True, timeout=240
    )


def test_two_ranks_agree_count_each_sentence_once_and_resume_exactly(tiny_recipe, tmp_path):
    dev = tmp_path / "dev.jsonl"
    dev.write_text("\n".join(map(json.dumps, EXAMPLES[:5])))
    stage = tiny_recipe["stages"][0] | {"epochs": 3}
    changes = {
        "batch_size": 2,
        "gradient_accumulation": 2,
        "precision": "auto",
        "augmentation": 0.1,
        "checkpoint_every": 4,
    }
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text(yaml.safe_dump(tiny_recipe | changes | {"stages": [stage], "dev": {"file": "dev.jsonl"}}))
    probe, unbroken, resumed = ROOT / "tests/rank_probe.py", tmp_path / "unbroken", tmp_path / "resumed"

    run = launch_two_ranks(probe, recipe, unbroken, -1)
    assert run.returncode == 0, run.stderr
    first, second = (load_file(tmp_path / f"rank-{rank}-of-2-bf16.safetensors") for rank in (0, 1))
    torch.testing.assert_close(first, second, atol=0, rtol=0)
    assert read_progress(unbroken).best_scores["sentences"] == 5

    assert launch_two_ranks(probe, recipe, resumed, 10).returncode != 0
    assert read_progress(resumed).step == 8
    run = launch_two_ranks(ROOT / "train_scripts/train.py", recipe, "--output", resumed)
    assert "Resuming at step 8" in run.stderr
    torch.testing.assert_close(weights(resumed), weights(unbroken), atol=0, rtol=0)


def test_pruning_lists_and_the_scoring_head(tiny_recipe, tmp_path):
    model = tiny_recipe["model"] | {"finds_lists": True}
    recipe = Recipe.model_validate(tiny_recipe | {"feed_forward_size": 16, "fit_scores": True, "model": model})
    listed = {"sentence": "Ana sold pumps and hats.", "tuples": [found("Ana", "sold", "pumps and hats")]}
    rows = checked_rows(("", row) for row in [*EXAMPLES, listed])
    rows = [(place, row | {"lists": []}) for place, row in rows]
    rows[-1][1]["lists"] = [{"anchor": 15, "conjuncts": [[9, 14], [19, 23]]}]
    modeling_oie.train(recipe, tmp_path, load=lambda *_: rows + rows[-1:] * 15)
    extract = load_pipeline(str(tmp_path))
    assert extract.model.backbone.encoder.layer[0].intermediate.dense.out_features == 16
    assert extract.model.config.score_weights["bias"] > 0
    assert [record["object"] for record in extract(listed["sentence"], form="triples")] == ["pumps", "hats"]


def test_the_parse_is_learnt_by_a_head_that_is_not_saved(tiny_recipe, tmp_path, encoder):
    # The parser's "well", "-" and "made" are one word to the model.
    tokens = [(0, "NNP", "nsubj", 4), (4, "VBD", "ROOT", 4), (9, "RB", "advmod", 14), (13, "HYPH", "punct", 14)]
    tokens += [(14, "VBN", "amod", 19), (19, "NNS", "dobj", 4)]
    parse = [dict(zip(("start", "tag", "dependency", "head"), token, strict=True)) for token in tokens]
    row = {"sentence": "Ana sold well-made hats", "tuples": [found("Ana", "sold", "well-made hats")]}
    rows = [(place, row | {"parse": parse}) for place, row in checked_rows([("", row)])]
    (example,), _ = make_examples(rows, encoder, [""])
    assert [(tag, head) for tag, _, head in example.parse[1:3]] == [(POS_IDS["VBD"], 1), (POS_IDS["VBN"], 3)]

    for name, options in (("plain", {}), ("parsing", {"parse_loss": 1.0})):
        recipe = Recipe.model_validate(tiny_recipe | options | {"augmentation": 0.1})
        modeling_oie.train(recipe, tmp_path / name, load=lambda *_: rows * 24)
    assert weights(tmp_path / "parsing").keys() == weights(tmp_path / "plain").keys()
    assert slots(load_pipeline(str(tmp_path / "parsing"))(row["sentence"])) == slots(row["tuples"])

    head, words, labels = ParseHead(8, 1.0), torch.randn(1, 4, 8), torch.tensor([example.parse])
    assert head(words, torch.ones(1, 4, dtype=bool), labels) > 0
    assert head(words, torch.ones(1, 4, dtype=bool), torch.full_like(labels, IGNORED)) == 0


def test_narrowing_keeps_what_the_layers_compute(tiny_encoder, encoder):
    bert = AutoModel.from_pretrained(tiny_encoder)
    layer = bert.encoder.layer[0]
    with torch.no_grad():  # these neurons do nearly all the work
        layer.output.dense.weight[:, ::2] *= 100
    pieces = [piece for row in EXAMPLES for piece in encoder.pieces(row["sentence"])]
    ids = torch.tensor([pieces[0].token_ids])
    before = bert(ids).last_hidden_state
    kept = layer.intermediate.dense.weight[::2].clone()
    narrow_feed_forward(bert, 32, pieces)
    assert torch.equal(layer.intermediate.dense.weight, kept)
    torch.testing.assert_close(bert(ids).last_hidden_state, before, atol=0.15, rtol=0)
