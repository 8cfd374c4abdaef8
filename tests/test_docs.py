"""The documented examples run."""

import doctest
import re
from importlib import import_module

import pytest

from modeling_oie.cli import main
from modeling_oie.train_scripts.recipe import load_recipe
from tests.helpers import ROOT

NEEDS = {
    "datasets.md": pytest.mark.data,
    "evaluation.md": pytest.mark.data,
    "oie_head": pytest.mark.parser("en_core_web_sm"),
}
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("metrics/*/README.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[NEEDS[part] for part in page.parts if part in NEEDS], id=str(page.relative_to(ROOT)))
        for page in PAGES
        if blocks(page, "python")
    ],
)
def test_python_blocks(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "metrics").symlink_to(ROOT / "metrics")
    if page.name == "datasets.md":
        main(["dataset", "oie2016", "--folder", "data/oie2016"])
    if page == ROOT / "README.md":
        (tmp_path / "examples").symlink_to(ROOT / "examples")
        for command in re.findall(r"^oie (.*)", "".join(blocks(page, "sh")), re.MULTILINE):
            main(command.split())
    code = "\n".join(blocks(page, "python"))
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize(
    "module",
    ["", ".sentences", ".record", ".modeling_anchor", ".pipeline_oie", ".graph.edges", ".datasets_scripts.overlap"],
)
def test_docstrings(module):
    failed, attempted = doctest.testmod(import_module(f"modeling_oie{module}"))
    assert attempted
    assert not failed


def test_the_example_recipe_is_valid(tmp_path):
    (tmp_path / "recipe.yaml").write_text(*blocks(ROOT / "docs/training.md", "yaml"))
    assert load_recipe(tmp_path / "recipe.yaml").stages[1].data[0].file == tmp_path / "mine.jsonl"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)
