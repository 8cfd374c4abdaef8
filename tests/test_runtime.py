"""The ONNX back end."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import onnx
import pytest
import torch
from transformers import pipeline

from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.datasets_scripts.composing import composed
from modeling_oie.metrics.scoring import score_model
from modeling_oie.runtime import cache
from modeling_oie.runtime.export import export_graph
from tests.helpers import EXAMPLES, slots

TASK = "open-information-extraction"
SENTENCES = [sentence for sentence, _ in zip(composed(), range(120), strict=False)]


@pytest.mark.parametrize("form", ["tuples", "triples"])
def test_facts_do_not_depend_on_batch_mates_or_threads(extract, form, monkeypatch):
    assert extract.backend == "onnx"
    alone = {sentence: extract(sentence, threshold=0, form=form) for sentence in SENTENCES}
    shuffled = Random(0).sample(SENTENCES, len(SENTENCES))
    assert extract(shuffled, threshold=0, form=form) == [alone[sentence] for sentence in shuffled]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert extract(shuffled, threshold=0, form=form) == [alone[sentence] for sentence in shuffled]


@pytest.mark.data
def test_int8_scores_as_fp32_does(extract):
    gold = list(CaRB.read("dev"))
    fast, exact = (score_model(one, gold)[0].summary() for one in (extract, pipeline(TASK, backend="torch")))
    assert (fast["f1"], fast["auc"]) == pytest.approx((exact["f1"], exact["auc"]), abs=0.003)


def test_attention_is_fused_and_no_sum_can_saturate_without_vnni(extract):
    graph = onnx.load_from_string(export_graph(extract.model)).graph
    layers = extract.model.config.backbone_config.num_hidden_layers
    assert [node.op_type for node in graph.node].count("MultiHeadAttention") == layers
    weights = [array for array in map(onnx.numpy_helper.to_array, graph.initializer) if array.dtype == np.int8]
    assert sum(array.ndim == 2 for array in weights) > 4 * layers
    assert 2 * 255 * max(np.abs(array.astype(int)).max() for array in weights) < 2**15


@pytest.mark.parametrize("checkpoint", ["tiny_model", "tiny_adapter"])
def test_a_users_checkpoint_gives_the_same_facts_on_both_back_ends(checkpoint, request):
    folder, sentences = str(request.getfixturevalue(checkpoint)), [row["sentence"] for row in EXAMPLES]
    fast, exact = (pipeline(TASK, model=folder, backend=backend) for backend in ("auto", "torch"))
    assert (fast.backend, exact.backend) == ("onnx", "torch")
    assert list(map(slots, fast(sentences))) == list(map(slots, exact(sentences))) != [[]] * len(sentences)


def test_a_model_that_changes_is_exported_again(tiny_model):
    extract = pipeline(TASK, model=str(tiny_model))
    assert extract(EXAMPLES[0]["sentence"])
    with torch.no_grad():
        extract.model.anchor_head.bias -= 100
    assert not extract(EXAMPLES[0]["sentence"])


def test_onnx_is_refused_where_it_cannot_run(tiny_model):
    with pytest.raises(ValueError, match="a CPU"):
        pipeline(TASK, model=str(tiny_model), backend="onnx", device="meta")


def test_the_cache_is_by_content_whole_and_bounded(tmp_path, monkeypatch):
    monkeypatch.setenv("OIE_CACHE_DIR", str(tmp_path))

    def content(key):
        graph = cache.cached_graph([key], lambda: key * 10**6)
        return graph if isinstance(graph, bytes) else graph.read_bytes()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(content, [b"a", b"b"] * 9)) == [b"a" * 10**6, b"b" * 10**6] * 9
    assert cache.cached_graph([b"a"], pytest.fail).is_file()
    for number in range(12):
        cache.cached_graph([bytes([number])], bytes)
    assert len(list((tmp_path / "graphs").iterdir())) == 8


def test_a_cache_that_cannot_be_written_is_done_without(tiny_model, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OIE_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert slots(pipeline(TASK, model=str(tiny_model))(EXAMPLES[0]["sentence"])) == slots(EXAMPLES[0]["tuples"])


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_extract(extract):
    expected, context = extract(SENTENCES), multiprocessing.get_context("fork")
    child = context.Process(target=lambda: sys.exit(extract(SENTENCES) != expected), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_the_command_needs_neither_torch_nor_transformers_from_its_second_run(tmp_path):
    (tmp_path / "in.txt").write_text("Velt makes pumps.")
    program = (
        "import sys, modeling_oie.cli as c; c.main(sys.argv[1:]); print({'torch', 'transformers'} & {*sys.modules})"
    )
    command = [sys.executable, "-c", program, "extract", tmp_path / "in.txt", "--device", "cpu"]
    first, second = (subprocess.check_output(command, text=True).splitlines() for _ in range(2))
    assert second == [first[0], "set()"]


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    command = [sys.executable, "-m", "modeling_oie", "extract", "-", "--device", "cpu"]
    output = subprocess.check_output(command, input=b"Velt makes pumps.", env=environment | {"HOME": str(tmp_path)})
    assert b"pumps" in output
    assert not list(tmp_path.rglob("Microsoft"))
