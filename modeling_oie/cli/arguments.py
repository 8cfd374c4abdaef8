"""Every subcommand's options."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modeling_oie import __version__
from modeling_oie.corpus.documents import FORMATS
from modeling_oie.record import FORMS

_MODEL_HELP = "a folder, a Hub id, or 'default' for the model in the package"


class System(NamedTuple):
    kind: str
    name: str


def _at_least(minimum: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < minimum:
            raise ArgumentTypeError(f"must be at least {minimum}")
        return int(text)

    return whole_number


def _add_destination(command: ArgumentParser) -> None:
    destination = command.add_mutually_exclusive_group(required=True)
    destination.add_argument("--repo", metavar="ID", help="upload to this Hub repository")
    destination.add_argument("--folder", metavar="DIR", type=Path, help="write to this new folder")
    command.add_argument("--private", action="store_true", default=None, help="make a new repository private")


def parser() -> ArgumentParser:
    root = ArgumentParser(prog="oie", description="Open Information Extraction: text in, facts out.")
    root.add_argument("--version", action="version", version=__version__)
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, handler: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(handler=handler)
        return command

    extract = add("extract", "extract:run", "find the facts in a corpus: a table on a terminal, otherwise JSON Lines")
    extract.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a file, folder or glob; - for standard input; hf://datasets/OWNER/NAME",
    )
    extract.add_argument(
        "-o", "--output", metavar="OUT", type=Path, help="write JSON Lines, or .parquet; run again to resume"
    )
    extract.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")
    extract.add_argument("--model", default="default", help=_MODEL_HELP)
    extract.add_argument("--form", default="tuples", choices=FORMS)
    extract.add_argument("--threshold", type=float, help="the lowest score to keep (default: the model's; 0 keeps all)")
    reading = extract.add_argument_group("reading")
    reading.add_argument("--text-column", metavar="C", help="of a table (default: text)")
    reading.add_argument("--id-column", metavar="C", help="gives each record's `document`")
    reading.add_argument("--lines", action="store_true", help="take each line, or each row, as one sentence")
    reading.add_argument("--format", choices=FORMATS, help="default: by the file's name")
    reading.add_argument("--encoding", default="utf-8", help="of files with no byte-order mark, such as windows-1252")
    reading.add_argument("--config", help="of a Hub data set")
    reading.add_argument("--split", default="train", help="of a Hub data set (default: train)")
    running = extract.add_argument_group("running")
    running.add_argument("--engine", default="local", choices=["local", "ray"])
    running.add_argument("--workers", type=_at_least(1), help="Ray actors (default: one for each CPU, or each GPU)")
    running.add_argument("--batch-size", type=_at_least(1))
    running.add_argument("--device", help="such as cpu or cuda:0")

    graph = add("graph", "graph:run", "build a knowledge graph from the output of oie extract")
    graph.add_argument("extractions", nargs="+", metavar="EXTRACTIONS", help="JSON Lines or Parquet; best as triples")
    graph.add_argument(
        "-o", "--output", required=True, metavar="OUT", type=Path, help=".html, .graphml, .ttl, .csv (Neo4j) or .json"
    )
    graph.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")
    graph.add_argument("--aliases", metavar="FILE", type=Path, help="CSV: an alias and its name on each line")
    graph.add_argument("--qualified", action="store_true", help="keep negated, modal and contextual facts, marked")

    evaluate = add("evaluate", "evaluate:run", "score models and output files on a benchmark, each against the first")
    for option, metavar, summary in (
        ("model", "M", _MODEL_HELP),
        ("predictions", "FILE", "JSON Lines of records, or CaRB's tabbed form"),
    ):
        evaluate.add_argument(
            f"--{option}",
            dest="systems",
            action="extend",
            nargs="+",
            type=partial(System, option),
            metavar=metavar,
            help=summary,
        )
    evaluate.add_argument(
        "--benchmark", default="carb", help="carb, oie2016, re-oie2016, lsoie:wiki, lsoie:science, or a .jsonl file"
    )
    evaluate.add_argument("--split", default="test")
    evaluate.add_argument("--form", default="tuples", choices=FORMS, help="of a model's output")
    evaluate.add_argument("--metric", default="carb", choices=["carb", "carb-one-to-one", "lexical", "head"])
    evaluate.add_argument("--bootstrap", type=_at_least(0), default=1000, metavar="N", help="resamples; 0 for none")
    evaluate.add_argument("--misses", type=_at_least(0), default=0, metavar="N", help="list the N worst sentences")
    evaluate.add_argument("--plot", type=Path, metavar="FILE", help="draw the precision-recall curves (PNG, SVG, PDF)")
    evaluate.add_argument("--json", action="store_true", help="one JSON object for each system, a line each")

    train = add("train", "train:run", "train a model from a recipe; run it again to resume")
    train.add_argument(
        "recipe", metavar="RECIPE", help="a YAML file; a name, such as default or tagger; or fine-tune, with --data"
    )
    train.add_argument("--output", required=True, metavar="DIR", type=Path)
    train.add_argument(
        "--max-steps", type=_at_least(1), metavar="N", help="stop early, and prepare only that much data"
    )

    tuning = train.add_argument_group("with fine-tune")
    tuning.add_argument("--data", metavar="FILE|ID", help="your examples: JSON Lines, or a Hub data set")
    tuning.add_argument("--dev", metavar="FILE", help="examples that choose the checkpoint and the threshold")
    tuning.add_argument("--base", metavar="M", help=_MODEL_HELP)
    tuning.add_argument("--lora", action="store_true", default=None, help="train a LoRA adapter")
    tuning.add_argument("--epochs", type=_at_least(1))

    grid = add("grid", "grid:run", "train and compare the runs of a grid; run it again to resume")
    grid.add_argument("grid", metavar="GRID", help="a YAML file, or a name: tagger, generator or knowledge")
    grid.add_argument("--output", required=True, metavar="DIR", type=Path)
    grid.add_argument(
        "--select",
        nargs="+",
        action="extend",
        default=[],
        metavar="AXIS=VALUES",
        help="such as scheme=a,d or encoder=all",
    )
    grid.add_argument("--max-steps", type=_at_least(1), metavar="N", help="stop each run early")
    grid.add_argument("--json", action="store_true", help="print the figures as one JSON object")

    merge = add("merge", "train:merge", "merge a LoRA adapter into a plain checkpoint")
    merge.add_argument("adapter", metavar="ADAPTER")
    merge.add_argument("--output", required=True, metavar="DIR", type=Path)

    publish = add("publish", "publish:model", "make a self-contained Hub repository of a model: weights, code, card")
    publish.add_argument("model", metavar="MODEL", help=_MODEL_HELP)
    _add_destination(publish)

    dataset = add("dataset", "publish:dataset", "write or push a data set as Parquet, with its card")
    dataset.add_argument("name", help="such as carb, oie2016, lsoie, parse-labelled or wiki27k")
    dataset.add_argument("--config", action="append", help="only this config")
    dataset.add_argument("--split", action="append", help="only this split")
    _add_destination(dataset)

    suite = add(
        "publish-suite", "publish:suite", "train what is missing and publish everything; run it again to resume"
    )
    suite.add_argument("namespace", help="a Hub user or organisation")
    suite.add_argument(
        "--work", type=Path, default=Path("runs"), metavar="DIR", help="keeps trained models and progress"
    )
    suite.add_argument("--only", nargs="+", metavar="PART", help="such as model, dataset/carb, metric or space")
    suite.add_argument("--private", action="store_true", default=None, help="make new repositories private")

    demo = add("demo", "demo:run", "start the web demo on this machine, on loopback")
    demo.add_argument("--model", default="default", help=_MODEL_HELP)
    demo.add_argument("--port", type=_at_least(1))
    return root
