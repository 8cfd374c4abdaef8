"""Time a model through each interface. Usage: speed.py [MODEL]. It reads OIE2016, so it needs the `train` extra."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from datasets import Dataset, disable_progress_bars

from modeling_oie.datasets_scripts.oie2016 import OIE2016
from modeling_oie.hardware import describe_hardware
from modeling_oie.loading import load_pipeline


def main(model: str = "default") -> None:
    disable_progress_bars()
    sentences = [row["sentence"] for split in ("train", "dev") for row in OIE2016.read(split)]
    document = "\n\n".join(" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5))
    table = Dataset.from_dict({"text": sentences})
    extract = load_pipeline(model)
    extract(sentences[:100])
    print(f"{describe_hardware()}; {len(sentences):,} sentences\n\n| Interface | Seconds | Sentences a second |")
    print("|---|---|---|")

    def report(name: str, count: int, work: Callable[[], object]) -> None:
        start = time.perf_counter()
        work()
        seconds = time.perf_counter() - start
        print(f"| {name} | {seconds:.1f} | {count / seconds:,.1f} |", flush=True)

    def command(text: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "text.txt").write_text(text, encoding="utf-8")
            arguments = ["extract", str(Path(folder, "text.txt")), "--model", model]
            subprocess.run([sys.executable, "-m", "modeling_oie", *arguments], stdout=subprocess.DEVNULL, check=True)

    count = len(sentences)
    report("A list", count, lambda: extract(sentences))
    report("A generator", count, lambda: list(extract(iter(sentences))))
    report("One document", count, lambda: extract(document))
    report("`Dataset.map`, batched", count, lambda: table.map(lambda b: {"facts": extract(b["text"])}, batched=True))
    report("A call for each of 300 sentences", 300, lambda: list(map(extract, sentences[:300])))
    report("`oie extract`, one sentence", 1, lambda: command(sentences[0]))
    report("`oie extract`, the document four times", 4 * count, lambda: command("\n\n".join([document] * 4)))


if __name__ == "__main__":
    main(*sys.argv[1:])
