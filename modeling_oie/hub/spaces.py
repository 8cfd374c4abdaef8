"""The demo and the metrics as Spaces. Each carries the code it needs, so none installs this package by name."""

import re
import shutil
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import modeling_oie
from modeling_oie import metrics, space

METRIC_MODULES = ("carb", "oie_lexical", "oie_head", "lama")
_DEMO_FOLDERS = ("pretrained", "runtime", "graph", "corpus")
_PACKAGE_IMPORT = re.compile(r"^from (modeling_oie(?:\.\w+)*\.(\w+)) import ", re.MULTILINE)
_METRIC_APP = """\
from pathlib import Path

import gradio as gr

card = Path(__file__).with_name("README.md").read_text(encoding="utf-8").split("---\\n", 2)[2]
with gr.Blocks(analytics_enabled=False) as page:
    gr.Markdown(card)
page.launch()
"""


def write_metric(name: str, folder: Path) -> None:
    """`evaluate.load` fetches a module and the siblings that it imports itself, so the imports are made flat."""
    home = Path(metrics.__file__).parent / name
    sources, flat = {name: (home / f"{name}.py").read_text(encoding="utf-8")}, [name]
    for module in flat:
        for path, sibling in _PACKAGE_IMPORT.findall(sources[module]):
            if sibling not in sources and (spec := find_spec(path)):
                sources[sibling] = Path(str(spec.origin)).read_text(encoding="utf-8")
                flat.append(sibling)
    sources[name] += "\n\n" + "".join(f"from .{sibling} import __name__ as _\n" for sibling in flat[1:])
    for module, source in sources.items():
        (folder / f"{module}.py").write_text(_PACKAGE_IMPORT.sub(r"from .\2 import ", source), encoding="utf-8")
    shutil.copyfile(home / "README.md", folder / "README.md")
    (folder / "app.py").write_text(_METRIC_APP, encoding="utf-8")


def write_demo(folder: Path) -> None:
    package, demo = Path(modeling_oie.__file__).parent, Path(space.__file__).parent
    shutil.copytree(
        package, folder / "modeling_oie", ignore=shutil.ignore_patterns("__pycache__", *_other_folders(package))
    )
    shutil.copytree(demo, folder / "modeling_oie" / "space", ignore=shutil.ignore_patterns("__pycache__", "README.md"))
    shutil.copyfile(demo / "README.md", folder / "README.md")
    (folder / "app.py").write_text("from modeling_oie.space.app import launch\n\nlaunch()\n", encoding="utf-8")
    required = [line for line in metadata.requires("modeling-oie") or [] if "extra ==" not in line]
    (folder / "requirements.txt").write_text("\n".join([*required, ""]), encoding="utf-8")


def _other_folders(package: Path) -> list[str]:
    return [path.name for path in package.iterdir() if path.is_dir() and path.name not in _DEMO_FOLDERS]
