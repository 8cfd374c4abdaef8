"""Time models through each interface, beside bert-base-cased's forward pass. It needs the `train` extra.

Each row is measured in a new process, so that its peak memory is its own.
"""

import json
import subprocess
import sys
import tempfile
import time
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

BASELINE = "google-bert/bert-base-cased"
PEERS = {"spaCy's parser (sm)": "en_core_web_sm", "triplet-extract": "triplet_extract"}
INTERFACES = ("list", "generator", "Dataset.map", "documents", "one call", "oie extract", "oie extract, short file")
SINGLE_CALLS, LARGE_FILE_COPIES = 100, 4
# A process's peak memory counts its parent's, so the parent has to be small.
WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run_command(*arguments: object) -> tuple[float, float, str]:
    """Its seconds, its peak memory in MB and the start of its output."""
    with tempfile.TemporaryFile() as output:
        command = [sys.executable, "-c", WATCHER, sys.executable, *map(str, arguments)]
        seconds, memory = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, check=True).stderr.split()
        output.seek(0)
        return float(seconds), int(memory) / 1024, output.read(1000).decode(errors="replace")


def baseline() -> Callable[[list[str]], Callable[[], object]]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model, tokenizer = AutoModel.from_pretrained(BASELINE), AutoTokenizer.from_pretrained(BASELINE)

    def prepared(texts: list[str]) -> Callable[[], object]:
        texts = sorted(texts, key=lambda text: len(tokenizer(text).input_ids))
        batches = [tokenizer(texts[at : at + 16], padding=True, return_tensors="pt") for at in range(0, len(texts), 16)]
        return torch.inference_mode()(lambda: [model(**batch) is None for batch in batches])

    return prepared


def system(name: str, interface: str, form: str) -> Callable[[list[str]], Callable[[], object]]:
    """From texts, to the work that is timed."""
    if name == "en_core_web_sm":
        import spacy

        nlp = spacy.load(name, exclude=["ner", "lemmatizer"])
        return lambda texts: lambda: list(nlp.pipe(texts))
    if name == "triplet_extract":
        from triplet_extract import extract

        return lambda texts: lambda: list(map(extract, texts))
    from datasets import Dataset

    from modeling_oie.loading import load_pipeline

    name, _, backend = name.partition("@")
    pipe: Any = load_pipeline(name, form=form, backend=backend or "auto")
    if interface == "generator":
        return lambda texts: lambda: list(pipe(iter(texts)))
    if interface == "Dataset.map":
        return lambda texts: lambda: Dataset.from_dict({"t": texts}).map(lambda b: {"f": pipe(b["t"])}, batched=True)
    return lambda texts: lambda: pipe(texts[0] if interface == "one call" else texts)


def measure(name: str, interface: str, form: str, file: str) -> None:
    texts = json.loads(Path(file).read_bytes())
    prepared = baseline() if name == BASELINE else system(name, interface, form)
    prepared(["The first call loads what it needs."] * 16)()
    if interface == "one call":
        print(median(timed(prepared([text])) for text in texts))
    else:
        print(timed(prepared(texts)))


def main(arguments: Namespace) -> None:
    from modeling_oie.datasets_scripts.oie2016 import UPSTREAM
    from modeling_oie.datasets_scripts.raw_text import CORPORA
    from modeling_oie.hardware import describe_hardware

    everything = UPSTREAM.file("raw_sentences/all.txt").read_text(encoding="utf-8").splitlines()
    sentences = everything[:: len(everything) // arguments.sentences]
    raw = list(islice(CORPORA["wikipedia"](), len(sentences)))
    documents = ["\n\n".join(" ".join(raw[at : at + 5]) for at in range(0, len(sentences), 5))]
    folder = Path(tempfile.mkdtemp())
    (folder / "large.txt").write_text("\n".join(sentences * LARGE_FILE_COPIES), encoding="utf-8")
    (folder / "short.txt").write_text(sentences[0], encoding="utf-8")
    print(f"{describe_hardware()}; {len(sentences):,} sentences\n")
    print("| System | Interface | Seconds | Sentences a second | Times the baseline | Peak MB |\n" + "|---" * 6 + "|")
    floor: dict[bool, float] = {}

    def report(title: str, name: str, interface: str, form: str = "tuples", every: int = 1) -> None:
        is_single = interface == "one call"
        texts = sentences[:: max(1, len(sentences) // SINGLE_CALLS) if is_single else every]
        count = 1 if is_single or interface.endswith("file") else len(texts)
        if interface.startswith("oie"):
            file, count = ("short.txt", 1) if count == 1 else ("large.txt", count * LARGE_FILE_COPIES)
            command = "-m", "modeling_oie", "extract", "--model", name.partition("@")[0], "--form", form, "--lines"
            run_command(*command, folder / "short.txt")
            seconds, memory, _ = run_command(*command, folder / file)
        else:
            (folder / "texts.json").write_text(json.dumps(documents if interface == "documents" else texts))
            _, memory, output = run_command(__file__, "--measure", name, interface, form, folder / "texts.json")
            seconds = float(output)
        speed = count / seconds
        ratio = "" if interface.endswith("file") else f"{speed / floor.setdefault(is_single, speed):.1f}"
        print(f"| {title} | {interface} | {seconds:.3g} | {speed:,.1f} | {ratio} | {memory:.0f} |", flush=True)

    for interface in ("list", "one call"):
        report("Baseline", BASELINE, interface, every=arguments.baseline_every)
    for model in arguments.models:
        for form in arguments.forms:
            for interface in arguments.interfaces:
                report(f"{model}, {form}", model, interface, form)
    for title, module in PEERS.items():
        if arguments.peers and find_spec(module):
            report(title, module, "list", every=arguments.baseline_every)
    seconds, memory, _ = run_command("-c", "from transformers import pipeline")
    print(f"| `from transformers import pipeline` | | {seconds:.3g} | | | {memory:.0f} |")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["default"], help="add @torch for that back end")
    parser.add_argument("--forms", nargs="+", default=["tuples", "triples"])
    parser.add_argument("--interfaces", nargs="+", default=INTERFACES, choices=INTERFACES)
    parser.add_argument("--sentences", type=int, default=3200)
    parser.add_argument("--baseline-every", type=int, default=1, metavar="N", help="time it on every Nth sentence")
    parser.add_argument("--no-peers", dest="peers", action="store_false")
    parser.add_argument("--measure", nargs=4, help=SUPPRESS)
    parsed = parser.parse_args()
    measure(*parsed.measure) if parsed.measure else main(parsed)
