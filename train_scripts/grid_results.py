"""Train and score a grid's runs, and test the differences along an axis."""

import json
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import ttest_rel

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.datasets_scripts.schema import Row
from modeling_oie.datasets_scripts.user_data import Located
from modeling_oie.extraction import length_batches
from modeling_oie.loading import load_pipeline
from modeling_oie.metrics.copying import copying_rates
from modeling_oie.metrics.curves import Tuples
from modeling_oie.metrics.overlong import overlong_counts
from modeling_oie.metrics.scoring import score_corpus
from modeling_oie.statements import build_record
from modeling_oie.train_scripts.data import read_rows
from modeling_oie.train_scripts.encoder_cache import cache_frozen_outputs
from modeling_oie.train_scripts.examples import make_examples
from modeling_oie.train_scripts.grid import Grid, Run
from modeling_oie.train_scripts.train import train
from modeling_oie.words import WordEncoder

logger = logging.getLogger(__name__)
RESULT_FILE = "result.json"

Result = dict[str, Any]


def run_grid(grid: Grid, runs: Sequence[Run], output: Path, max_steps: int | None = None) -> Iterator[Result]:
    """A finished run is read back, and a stopped one goes on."""
    for number, run in enumerate(runs, 1):
        folder = output / run.name
        made_with = {
            "recipe": run.recipe.model_dump(mode="json", exclude_defaults=True),
            "max_steps": max_steps,
            **grid.model_dump(mode="json", include={"scores", "spans", "copying"}, exclude_defaults=True),
        }
        file = folder / RESULT_FILE
        result = json.loads(file.read_bytes()) if file.exists() else {}
        if result.get("made_with") != made_with:
            logger.info("Run %d of %d: %s", number, len(runs), run.name)
            train(run.recipe, folder, max_steps)  # refuses a folder that holds another recipe's run
            result = {**_measure(grid, run, folder), "made_with": made_with}
            file.with_suffix(".partial").write_text(json.dumps(result), encoding="utf-8")
            file.with_suffix(".partial").replace(file)
        yield {"setting": run.setting, **{key: result[key] for key in ("scores", "spans", "copying", "minutes")}}


def _measure(grid: Grid, run: Run, folder: Path) -> Result:
    extract = load_pipeline(str(folder), threshold=0, split_sentences=False)
    if run.recipe.cache_encoder:
        cache_frozen_outputs(extract.model)
    golds = [[row for _, row in read_rows(data)] if data else [] for data in (*grid.scores, grid.spans)]
    sentences = list(dict.fromkeys(row["sentence"] for gold in golds for row in gold))
    found = dict(zip(sentences, extract(sentences), strict=True))
    predictions = [[found[row["sentence"]] for row in gold] for gold in golds]
    scores: dict[str, float] = {}
    for data, predicted, gold in zip(grid.scores, predictions, golds, strict=False):
        metric = data.metric or run.recipe.metric
        summary = score_corpus(predicted, gold, metric).summary()
        scores |= {f"{data.title}, {metric} {figure}": summary[figure] for figure in ("f1", "auc")}
    encoder = WordEncoder(extract.tokenizer.backend_tokenizer, extract.model.config.max_piece_tokens)
    spans = overlong_counts(
        [row["sentence"] for row in golds[-1]], predictions[-1], [_with_offsets(row, encoder) for row in golds[-1]]
    )
    copying = _copying(extract.model, encoder, read_rows(grid.copying)) if grid.copying else {}
    return {"scores": scores, "spans": spans, "copying": copying, "minutes": extract.model.config.provenance["minutes"]}


def _copying(model: Any, encoder: WordEncoder, rows: Sequence[Located]) -> dict[str, float]:
    """On each sentence's likeliest tuple that has words, as generated, before malformed ones are dropped."""
    pieces = [piece for _, row in rows for piece in encoder.pieces(row["sentence"])]
    batches = [[pieces[index] for index in batch] for batch in length_batches(pieces)]
    beams = (own for batch in batches for own in model.write(batch))
    tuples = (([item for item in written if not isinstance(item, int)] for written, _ in own) for own in beams)
    words = [next(filter(None, own), []) for own in tuples]
    return copying_rates([piece.word_tokens() for batch in batches for piece in batch], words)


def _with_offsets(row: Row, encoder: WordEncoder) -> Tuples:
    """The gold tuples that can be found in their sentence, as records."""
    examples, _ = make_examples([("", row)], encoder, ADDED_WORDS, check=lambda *_: None)
    records = (build_record(row["sentence"], e.piece, statement) for e in examples for statement in e.statements)
    return list(filter(None, records))


def paired_tests(grid: Grid, results: Sequence[Result]) -> Iterator[Result]:
    """Two-sided t-tests of each value against its axis's first, over the pairs of runs that differ in nothing else."""
    scores = {tuple(result["setting"].items()): result["scores"] for result in results}
    for axis in grid.paired:
        first, *others = grid.axes[axis]
        for value in others:
            settings = [result["setting"] for result in results if result["setting"][axis] == value]
            keys = [[tuple((setting | {axis: own}).items()) for own in (value, first)] for setting in settings]
            pairs = [(scores[key], scores[baseline]) for key, baseline in keys if baseline in scores]
            for figure in pairs[0][0] if len(pairs) > 1 else ():
                own, baseline = ([pair[side][figure] for pair in pairs] for side in (0, 1))
                yield {
                    "comparison": f"{axis} {value} against {first}",
                    "figure": figure,
                    "pairs": len(pairs),
                    "difference": fmean(own) - fmean(baseline),
                    "p_value": 1.0 if own == baseline else float(ttest_rel(own, baseline).pvalue),
                }
