"""Parse sentences with spaCy. Parses are kept on disk, so a stopped run goes on where it was."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing

import torch
from tqdm.auto import tqdm

from modeling_oie.datasets_scripts.trees import Token, TokenRow, build_tree
from modeling_oie.files import cache_folder
from modeling_oie.hardware import has_fast_bfloat16
from modeling_oie.parsers import load_parser, require_parser

_SENTENCES_PER_COMMIT = 256


def parse(sentences: Sequence[str], parser: str) -> Iterator[list[Token]]:
    """Yield each sentence's tree, in order."""
    path = cache_folder() / f"parses-{parser}-{require_parser(parser)}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=600)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS parses (sentence TEXT PRIMARY KEY, tokens TEXT)")

        def stored(sentence: str) -> tuple[str] | None:
            return store.execute("SELECT tokens FROM parses WHERE sentence = ?", [sentence]).fetchone()

        missing = sorted((sentence for sentence in dict.fromkeys(sentences) if not stored(sentence)), key=len)
        with tqdm(total=len(missing), desc="Parsing", unit=" sentences", disable=not missing or None) as progress:
            for start in range(0, len(missing), _SENTENCES_PER_COMMIT):
                chunk = missing[start : start + _SENTENCES_PER_COMMIT]
                rows = [json.dumps(tokens) for tokens in _run_parser(chunk, parser)]
                with store:
                    store.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", zip(chunk, rows, strict=True))
                progress.update(len(chunk))
        for sentence in sentences:
            (tokens,) = stored(sentence) or ("[]",)
            yield build_tree(sentence, json.loads(tokens))


def _run_parser(sentences: list[str], parser: str) -> list[list[TokenRow]]:
    # bfloat16 makes the transformer parser three times as fast, and moves 4 heads in 10,000.
    with torch.autocast("cpu", torch.bfloat16, enabled=has_fast_bfloat16() and not torch.cuda.is_available()):
        documents = list(load_parser(parser).pipe(sentences, batch_size=32))
    return [
        [(t.idx, t.idx + len(t), t.tag_, t.lemma_, t.dep_, t.head.i, t.ent_type_) for t in document]
        for document in documents
    ]
