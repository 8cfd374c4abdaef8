"""Paraphrase augmentation, as in section 4.4 of Mtumbuka's thesis."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from typing import Any

import torch
from pydantic import BaseModel, ConfigDict, PositiveInt
from tqdm.auto import tqdm
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from modeling_oie.datasets_scripts.schema import Row, Tuple
from modeling_oie.decoding import TRUTH_WORDS
from modeling_oie.files import cache_folder
from modeling_oie.words import plain_form, word_spans

_SENTENCES_PER_WINDOW, _SENTENCES_PER_BATCH = 512, 32
# A paraphrase that gains or loses one of these may no longer assert what the tuple does.
_HEDGES = TRUTH_WORDS | {"if", "unless", "whether", "?"}


class Paraphraser(BaseModel):
    """Any sequence-to-sequence model, and the words that go before a sentence to make it paraphrase."""

    model_config = ConfigDict(extra="forbid")

    model: str
    prompt: str = "paraphrase: "
    samples: PositiveInt = 2

    def paraphrased(self, rows: Iterable[Row]) -> Iterator[Row]:
        """At most one paraphrase of each row, with the tuples that it keeps. Paraphrases are kept on disk."""
        rows, settings, load = iter(rows), self.model_dump_json(), cache(self._load)
        cache_folder().mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(cache_folder() / "paraphrases.sqlite", timeout=600)) as store,
            tqdm(desc="Paraphrasing", unit=" sentences", disable=None) as progress,
        ):
            store.execute(
                "CREATE TABLE IF NOT EXISTS texts (settings, sentence, found, PRIMARY KEY (settings, sentence))"
            )

            def stored(sentence: str) -> Any:
                query = "SELECT found FROM texts WHERE settings = ? AND sentence = ?"
                return store.execute(query, [settings, sentence]).fetchone()

            while window := list(islice(rows, _SENTENCES_PER_WINDOW)):
                missing = sorted({row["sentence"]: 0 for row in window if not stored(row["sentence"])}, key=len)
                for start in range(0, len(missing), _SENTENCES_PER_BATCH):
                    batch = missing[start : start + _SENTENCES_PER_BATCH]
                    entries = zip(batch, map(json.dumps, self._write(batch, *load())), strict=True)
                    with store:
                        store.executemany(
                            "INSERT OR IGNORE INTO texts VALUES (?, ?, ?)", [(settings, *e) for e in entries]
                        )
                progress.update(len(window))
                yield from filter(
                    None, (best_paraphrase(row, json.loads(stored(row["sentence"])[0])) for row in window)
                )

    def _load(self) -> tuple[Any, Any]:
        model = AutoModelForSeq2SeqLM.from_pretrained(self.model, use_safetensors=True)
        return model.to(torch.accelerator.current_accelerator(True) or "cpu"), AutoTokenizer.from_pretrained(self.model)

    def _write(self, sentences: list[str], model: Any, tokenizer: Any) -> list[list[str]]:
        inputs = tokenizer([self.prompt + sentence for sentence in sentences], padding=True, return_tensors="pt")
        with torch.random.fork_rng():  # training's own random numbers must not depend on what was cached
            torch.manual_seed(0)
            written = model.generate(
                **{name: inputs[name].to(model.device) for name in ("input_ids", "attention_mask")},
                do_sample=True,
                top_k=10,
                num_return_sequences=self.samples,
                max_new_tokens=inputs["input_ids"].shape[1] + 10,
            )
        texts = tokenizer.batch_decode(written, skip_special_tokens=True)
        return [texts[start : start + self.samples] for start in range(0, len(texts), self.samples)]


def best_paraphrase(row: Row, candidates: Sequence[str]) -> Row | None:
    """The one that keeps most tuples. A tuple is kept if the paraphrase has all the words that it took from the row."""
    original, options = _words(row["sentence"]), []
    for candidate in candidates:
        words = _words(candidate)
        is_new = [word for word in words if word.isalnum()] != [word for word in original if word.isalnum()]
        if is_new and all(words.count(hedge) == original.count(hedge) for hedge in _HEDGES):
            kept = [found for found in row["tuples"] if _tuple_words(found) & Counter(original) <= Counter(words)]
            tuples: list[Tuple] = [{**found, "anchor": None, "offsets": None} for found in kept]
            options += [Row(sentence=candidate, tuples=tuples)] * bool(tuples)
    return max(options, key=lambda option: len(option["tuples"]), default=None)


def _words(text: str) -> list[str]:
    return [plain_form(text[start:end]).lower() for start, end in word_spans(text)]


def _tuple_words(found: Tuple) -> Counter[str]:
    slots = [found["subject"], found["relation"], found["object"], *found["arguments"], found["context"] or ""]
    return Counter(word for slot in slots for word in _words(slot) if word.isalnum())
