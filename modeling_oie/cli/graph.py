"""`oie graph`."""

import csv
import gc
import logging
from argparse import Namespace
from pathlib import Path

from modeling_oie.files import check_output, read_text
from modeling_oie.graph.building import build_graph
from modeling_oie.graph.documents import read_records
from modeling_oie.graph.formats import check_format, nodes_file, write_graph

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    output = arguments.output
    check_format(output)
    for path in [output, nodes_file(output)] if output.suffix.lower() == ".csv" else [output]:
        check_output(path, arguments.overwrite, arguments.extractions)
    aliases = _read_aliases(arguments.aliases) if arguments.aliases else None
    records = (record for path in arguments.extractions for record in read_records(path))
    gc.disable()  # a graph's many small objects all stay in use, so looking for garbage is wasted
    try:
        graph = build_graph(records, aliases=aliases, qualified=arguments.qualified)
        write_graph(graph, output)
    finally:
        gc.freeze()  # nor is it worth a look on the way out
        gc.enable()
    logger.info("%s: %d nodes, %d edges.", output, len(graph), graph.number_of_edges())
    if left_out := graph.graph["left_out"]:
        logger.info("%d negated, modal or contextual triples are left out; --qualified keeps them, marked.", left_out)


def _read_aliases(path: Path) -> dict[str, str]:
    lines = read_text(path).splitlines()
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    aliases: dict[str, str] = {}
    for number, row in enumerate(csv.reader(lines, delimiter=delimiter), 1):
        if cells := list(filter(None, map(str.strip, row))):
            if len(cells) != 2:
                raise ValueError(f"{path}, line {number}: expected two cells, an alias and its name.")
            if aliases.setdefault(cells[0], cells[1]) != cells[1]:
                raise ValueError(f"{path}, line {number}: {cells[0]!r} already stands for {aliases[cells[0]]!r}.")
    return aliases
