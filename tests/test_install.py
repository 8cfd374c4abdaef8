"""Installed copies work outside the checkout, with no network."""

import json
import shutil
import subprocess

import pytest

from tests.helpers import ROOT, run_python

OFFLINE_USE = """
import json, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"used the network: {arguments}")
sys.addaudithook(refuse)
import modeling_oie
from transformers import pipeline
(fact,) = pipeline("open-information-extraction")("Velt makes pumps.")
print(json.dumps([modeling_oie.__file__, fact["object"]]))
"""
PIP = ["-m", "pip", "--quiet"]
OWN_FILES_ONLY = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's files, committed to a new repository."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "runs", "*.egg-info")
    shutil.copytree(ROOT, folder, ignore=ignored, dirs_exist_ok=True)
    for command in ("init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm test"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_install(repository, tmp_path, route):
    source, site = f"git+{repository.as_uri()}", tmp_path / "site"
    if route == "wheel":
        run_python("-m", "build", "--no-isolation", "--outdir", tmp_path, repository, cwd=tmp_path)
        (source,) = tmp_path.glob("*.whl")
    run_python(*PIP, "install", *OWN_FILES_ONLY, "--target", site, source)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"modeling_oie", "bin"}
    for data in ("train_scripts/recipes/default.yaml", "metrics/carb/README.md", "space/style.css", "graph/page.js"):
        assert (site / "modeling_oie" / data).exists()
    output = run_python("-c", OFFLINE_USE, cwd=tmp_path, PYTHONPATH=str(site), HF_HOME=str(tmp_path / "empty"))
    assert json.loads(output) == [str(site / "modeling_oie/__init__.py"), "pumps"]
