"""Time each reader on the same Wikipedia sentences; then a large run that is killed halfway, and its graph.

Usage: corpus.py [SENTENCES_FOR_READERS] [SENTENCES_FOR_THE_RUN]
"""

import csv
import gzip
import html
import json
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet
from speed import run_command

from modeling_oie.datasets_scripts.raw_text import CORPORA

OIE = "-m", "modeling_oie"


def paragraphs(count: int) -> list[str]:
    sentences = list(islice(CORPORA["wikipedia"](), count))
    return [" ".join(sentences[at : at + 10]) for at in range(0, count, 10)]


def write_forms(texts: list[str], folder: Path) -> list[Path]:
    page = "".join(f'<div class="part"><p>{html.escape(text)}</p></div>\n' for text in texts)
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    for suffix, content in (("txt", "\n\n".join(texts)), ("md", "\n\n".join(texts)), ("html", page), ("jsonl", lines)):
        (folder / f"in.{suffix}").write_text(content, encoding="utf-8")
    (folder / "in.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    for suffix, delimiter in (("csv", ","), ("tsv", "\t")):
        with (folder / f"in.{suffix}").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows([["id", "text"], *enumerate(texts)])
    parquet.write_table(pa.table({"text": texts}), folder / "in.parquet")
    return sorted(folder.glob("in.*"), key=lambda path: path.suffix != ".txt")


def report(title: str, count: int, seconds: float, memory: float) -> None:
    print(f"| {title} | {count:,} | {seconds:.1f} | {count / seconds:,.0f} | {memory:.0f} |", flush=True)


def main(few: int = 5_000, many: int = 100_000) -> None:
    print("| | Sentences | Seconds | Sentences a second | Peak MB |\n" + "|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder, facts = Path(name), Path(name, "facts.jsonl")
        for path in write_forms(paragraphs(few), folder):
            report(path.name.removeprefix("in"), few, *run_command(*OIE, "extract", path)[:2])
        write_forms(paragraphs(many), folder)
        command = *OIE, "extract", str(folder / "in.jsonl"), "--form", "triples", "-o", str(facts)
        with subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL) as first:
            time.sleep(before := many / 1500)
            first.kill()
        seconds, memory, _ = run_command(*command)
        report(f"Triples, killed after {before:.0f} s and resumed", many, before + seconds, memory)
        for suffix in (".html", ".csv", ".ttl", ".graphml"):
            report(f"`oie graph`, {suffix}", many, *run_command(*OIE, "graph", facts, "-o", folder / f"g{suffix}")[:2])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
