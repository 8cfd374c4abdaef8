"""The documented examples run."""

import doctest
import io
import json
import re
import shlex
import shutil
from importlib import import_module

import pytest
import yaml

from modeling_oie.cli import main
from modeling_oie.cli.arguments import parser
from modeling_oie.datasets_scripts.files import data_folder
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.train_scripts.grid import load_grid
from modeling_oie.train_scripts.recipe import Data, Recipe, load_recipe
from tests.helpers import EXAMPLES, ROOT

NEEDS = {
    "datasets.md": pytest.mark.data,
    "evaluation.md": pytest.mark.data,
    "oie_head": pytest.mark.parser("en_core_web_sm"),
}
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("metrics/*/README.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    """The arguments of each `oie` command in a page's shell blocks."""
    found = re.findall(r"(?:^|[|&=]\w* |-m modeling_)oie (.*)", "".join(blocks(page, "sh")), re.MULTILINE)
    return [shlex.split(command, comments=True) for command in found]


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
        for command in commands(page):
            main(command)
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


@pytest.mark.data
def test_shell_commands(tmp_path, monkeypatch, examples_file):
    """Those that need the Hub, a cluster or hours have tests of their own. Here their arguments are checked."""
    monkeypatch.chdir(tmp_path)
    text = EXAMPLES[0]["sentence"]
    inputs = {"reviews.csv": f"url,body\nx,{text}\n"}
    for name, content in (dict.fromkeys(("report.txt", "reports/a.txt", "notes/b.md"), text) | inputs).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    for name in ("mine.jsonl", "held-out.jsonl", "my-gold.jsonl"):
        (tmp_path / name).write_text("".join(examples_file.read_text().splitlines(keepends=True)[:4]))
    shutil.copy(f"{data_folder()}/carb/peer-outputs/openie4.test.tsv", "theirs.txt")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    pages = sorted(ROOT.glob("docs/*.md"), key=lambda page: (page.name != "fine-tuning.md", page.name))
    ran = set()
    for command in (command for page in pages for command in commands(page)):
        arguments, typed = parser().parse_args(command), " ".join(command)
        if arguments.command == "grid" and arguments.grid.isalpha():
            assert load_grid(arguments.grid, {})[1]
        elif arguments.command == "train" and arguments.recipe.isalpha():
            assert load_recipe(arguments.recipe).name == arguments.recipe
        elif not re.search(r"--repo|publish-suite|hf://|--engine ray|\.yaml|runs/(?:full|tagger|generator)", typed):
            if "-o" in command:
                arguments.output.unlink(missing_ok=True)
            main(command)
            ran.add(arguments.command)
    assert ran == {"dataset", "evaluate", "extract", "graph", "merge", "publish", "train"}


def test_recipes_and_data_lines_are_valid(tmp_path):
    (graph_recipe,), ((entry,),) = (
        map(yaml.safe_load, blocks(ROOT / f"docs/{name}.md", "yaml")) for name in ("knowledge", "generators")
    )
    assert Recipe.model_validate(graph_recipe).dev.kind == "graph"
    assert Data.model_validate(entry).paraphrase.samples == 2
    assert checked_rows(("", json.loads(line)) for line in blocks(ROOT / "docs/fine-tuning.md", "json"))
    (tmp_path / "recipe.yaml").write_text(*blocks(ROOT / "docs/training.md", "yaml"))
    assert load_recipe(tmp_path / "recipe.yaml").stages[1].data[0].file == tmp_path / "mine.jsonl"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)
