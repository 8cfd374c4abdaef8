"""`oie grid`."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any

from modeling_oie.cli.terminal import print_table
from modeling_oie.train_scripts.grid import load_grid
from modeling_oie.train_scripts.grid_results import paired_tests, run_grid


def run(arguments: Namespace) -> None:
    selection = {axis: values.split(",") for axis, _, values in (text.partition("=") for text in arguments.select)}
    grid, runs = load_grid(arguments.grid, selection)
    results = list(run_grid(grid, runs, arguments.output, arguments.max_steps))
    tests = list(paired_tests(grid, results))
    if arguments.json:
        print(json.dumps({"runs": results, "paired_tests": tests}))
        return
    names = [{"run": run.name} for run in runs]
    for key, title in {"scores": "Scores", "spans": "Over-long spans", "copying": "Copied and repeated words"}.items():
        if getattr(grid, key):
            _print(title, [name | result[key] for name, result in zip(names, results, strict=True)])
    if tests:
        _print("Paired t-tests", tests)


def _print(title: str, rows: Sequence[Mapping[str, Any]]) -> None:
    columns = list(dict.fromkeys(key for row in rows for key in row))
    cells = ([row.get(key, "") for key in columns] for row in rows)
    headings = [key.replace("_", " ") for key in columns]
    print_table(title, headings, ([f"{c:.3f}" if isinstance(c, float) else str(c) for c in row] for row in cells))
