"""Print the default model's triples for 100 sentences of each of four kinds that it never saw, to be judged.

Usage: sample.py LICENCE_FILE...
"""

import sys
from itertools import islice
from pathlib import Path
from random import Random

from modeling_oie.datasets_scripts.raw_text import CORPORA, TextSource
from modeling_oie.loading import load_pipeline
from modeling_oie.record import qualifier_note
from modeling_oie.sentences import sentence_spans


def unseen(corpus: str) -> list[str]:
    """The default recipe takes at most 70% of a corpus by hash, and beyond that only short sentences."""
    taken = set(islice(TextSource(corpus=corpus, share=0.7).sentences(), 30_000))
    return [one for one in islice(CORPORA[corpus](), 30_000) if len(one) > 101 and " ".join(one.split()) not in taken]


texts = [Path(name).read_text(encoding="utf-8") for name in sys.argv[1:]]
licences = {" ".join(text[start:end].split()) for text in texts for start, end in sentence_spans(text)}
kinds = {name: unseen(name) for name in ("wikipedia", "news", "textbooks")} | {"licences": sorted(licences)}
extract = load_pipeline(form="triples", split_sentences=False)
for kind, sentences in kinds.items():
    chosen = Random(1).sample([one for one in sentences if 40 < len(one) <= 200 and one.endswith(".")], 100)
    print(f"# {kind}")
    for sentence, records in zip(chosen, extract(chosen), strict=True):
        print(sentence)
        for record in records:
            print(f"  {record['subject']} | {record['relation']} | {record['object']}", qualifier_note(record))
