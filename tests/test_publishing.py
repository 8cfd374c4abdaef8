import json
import subprocess
import sys

import pytest
from huggingface_hub import ModelCard
from transformers import pipeline

from modeling_oie.cli import main
from tests.helpers import EXAMPLES, ROOT, run_python, same_records
from tests.hub_stand_in import TOKEN

TASK = "open-information-extraction"
TEXT = EXAMPLES[0]["sentence"] + " Our town did not build two red houses last year."
WITHOUT_THE_PACKAGE = """
import importlib.metadata, json, sys
sys.modules["modeling_oie"] = None
entries = importlib.metadata.Distribution.entry_points.fget
importlib.metadata.Distribution.entry_points = property(lambda own: [] if own.name == "modeling-oie" else entries(own))
"""


def test_models_and_adapters_work_from_the_hub_without_the_package(hub, tiny_model, tiny_adapter, tmp_path):
    push = f"""
from modeling_oie.cli import main
from transformers import AutoModel
main(["publish", {str(tiny_adapter)!r}, "--repo", "me/adapter", "--private"])
AutoModel.from_pretrained({str(tiny_adapter)!r}).push_to_hub("me/model")
AutoModel.from_pretrained({str(tiny_model)!r}).push_to_hub("me/model")
"""
    run_python("-c", push, **hub.environment)
    main(["publish", "default", "--folder", str(tmp_path / "default")])
    assert [hub.settings["model", name].get("visibility") for name in ("me/adapter", "me/model")] == ["private", None]
    for name, content in [item for files in hub.repositories.values() for item in files.items()]:
        assert not any(secret.encode() in content for secret in (TOKEN, str(tmp_path.parent), str(ROOT))), name

    use = f"""
from transformers import pipeline
load = lambda name: pipeline({TASK!r}, model=name, trust_remote_code=True)
load("me/model").save_pretrained("saved-again")
print(json.dumps([load(name)({TEXT!r}) for name in ("me/model", "saved-again", "me/adapter", "default")]))
"""
    results = json.loads(run_python("-c", WITHOUT_THE_PACKAGE + use, cwd=tmp_path, **hub.environment))
    sources = [str(tiny_model), str(tiny_model), str(tiny_adapter), None]
    for records, source in zip(results, sources, strict=True):
        assert records
        assert same_records(records, pipeline(TASK, model=source)(TEXT))

    (tmp_path / "in.txt").write_text(TEXT)
    output = run_python(
        "-m", "modeling_oie", "extract", tmp_path / "in.txt", "--model", "me/adapter", **hub.environment
    )
    assert json.loads(output.splitlines()[0])["object"] == "in May"


def test_the_card(tiny_model, tmp_path):
    main(["publish", str(tiny_model), "--folder", str(tmp_path)])
    card = ModelCard.load(tmp_path / "README.md")
    assert {result.metric_type: result.metric_value for result in card.data.eval_results}["f1"] == 1
    assert all(words in card.text for words in ("36 sentences", "batch_size: 8", " thread", "## Limits", "oie train"))
    with pytest.raises(SystemExit, match="not empty"):
        main(["publish", str(tiny_model), "--folder", str(tmp_path)])


def test_a_published_model_saved_again_needs_no_flag(tiny_model, tmp_path):
    from modeling_oie.loading import load_pipeline

    main(["publish", str(tiny_model), "--folder", str(tmp_path / "published")])
    loaded = load_pipeline(str(tmp_path / "published"))
    loaded.save_pretrained(tmp_path / "whole")
    loaded.model.save_pretrained(tmp_path / "bare")
    for name in ("whole", "bare"):
        assert pipeline(TASK, model=str(tmp_path / name), tokenizer=loaded.tokenizer)(TEXT) == loaded(TEXT)


def test_a_set_without_a_licence_is_not_made_public(hub):
    command = [sys.executable, "-m", "modeling_oie", "dataset", "re-oie2016", "--repo", "me/set"]
    assert "No licence" in subprocess.run(command, env=hub.environment, capture_output=True, text=True).stderr
    assert not hub.repositories


@pytest.mark.data
@pytest.mark.parser("en_core_web_sm")
def test_the_suite_resumes_and_its_parts_work_without_the_package(hub, tmp_path):
    parts = ["--only", "model/default", "dataset/carb", "metric", "space"]
    command = ["-m", "modeling_oie", "publish-suite", "me", "--work", tmp_path / "work", *parts]
    hub.refused.add("me/oie_head")
    with pytest.raises(AssertionError, match="Not published: metric/oie_head"):
        run_python(*command, **hub.environment)
    hub.refused.clear()
    run_python(*command, **hub.environment)
    assert hub.commits == [f"me/{n}" for n in ("oie-default", "carb", "carb", "oie_lexical", "lama", TASK, "oie_head")]

    use = f"""
import datasets, evaluate
from huggingface_hub import snapshot_download
rows = datasets.load_dataset("me/carb", "default")["dev"]
assert next(iter(datasets.load_dataset("me/carb", split="dev", streaming=True))) == rows[0]
inputs = dict(predictions=rows[:2]["tuples"], references=rows[:2]["tuples"])
extra = {{"oie_head": {{"sentences": rows[:2]["sentence"]}}}}
names = "carb", "oie_lexical", "oie_head"
scores = [evaluate.load(f"me/{{n}}").compute(**inputs, **extra.get(n, {{}}))["f1"] for n in names]
snapshot_download("me/{TASK}", repo_type="space", local_dir="space")
print(len(rows), *scores)
"""
    count, *scores = run_python("-c", WITHOUT_THE_PACKAGE + use, cwd=tmp_path, **hub.environment).split()
    assert count == "638"
    assert min(map(float, scores)) > 0.9
    start = (
        "import gradio, modeling_oie; gradio.Blocks.launch = lambda *a, **k: print(modeling_oie.__file__); import app"
    )
    assert str(tmp_path / "space/modeling_oie") in run_python("-c", start, cwd=tmp_path / "space", **hub.environment)
    assert "modeling" not in (tmp_path / "space/requirements.txt").read_text()
