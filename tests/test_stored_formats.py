"""format_1/ holds what release 0.1.0 wrote. Never write it anew."""

import json
import shutil

import pytest
from transformers import pipeline

from modeling_oie import build_graph
from modeling_oie.graph.documents import read_records
from tests.helpers import ROOT, slots

FOLDER = ROOT / "tests/format_1"
TEXT = "Our town did not build a boat last year. Ana sold two red houses in May."


@pytest.mark.parametrize("backend", ["torch", "onnx"])
@pytest.mark.parametrize("kind", ["base", "adapted"])
def test_a_checkpoint_and_an_adapter_give_what_they_did(kind, backend, tmp_path):
    shutil.copytree(FOLDER / "adapter", tmp_path / kind, ignore=shutil.ignore_patterns("adapter_*" * (kind == "base")))
    extract = pipeline("open-information-extraction", model=str(tmp_path / kind), backend=backend)
    expected = list(map(json.loads, (FOLDER / f"{kind}.jsonl").read_text().splitlines()))
    assert slots(extract(TEXT)) == slots(expected)
    assert [one["score"] for one in extract(TEXT)] == pytest.approx([one["score"] for one in expected], abs=0.02)
    assert extract(TEXT, form="triples")


def test_extractions_make_a_graph():
    graph = build_graph(read_records(FOLDER / "base.jsonl"))
    assert [one for *_, one in graph.edges(data="object")] == ["two red houses", "May"]
