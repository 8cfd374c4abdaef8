"""`oie evaluate`."""

import json
import logging
from argparse import Namespace
from typing import Any

from modeling_oie.cli.terminal import print_table, printable
from modeling_oie.datasets_scripts.catalogue import find_builder
from modeling_oie.datasets_scripts.schema import Row
from modeling_oie.datasets_scripts.user_data import read_jsonl
from modeling_oie.metrics.comparison import compare, plot_curves, worst_misses
from modeling_oie.metrics.curves import CorpusScore, Tuples
from modeling_oie.metrics.predictions import pair_up, read_predictions, sentence_key
from modeling_oie.metrics.scoring import score_corpus, score_model

logger = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    if not arguments.systems:
        raise ValueError("Name what to score, with --model or --predictions.")
    gold, split = _gold(arguments.benchmark, arguments.split)
    scored = [_score(kind, name, gold, arguments.metric, arguments.form) for kind, name in arguments.systems]
    scores, names = [score for score, _, _ in scored], [name for _, name in arguments.systems]
    setting = {"benchmark": arguments.benchmark, "split": split, "metric": arguments.metric}
    results = []
    for name, figures, (score, predictions, extra) in zip(
        names, compare(scores, arguments.bootstrap), scored, strict=True
    ):
        results.append({"system": name, **setting, **figures, **extra})
        if arguments.misses:
            results[-1]["misses"] = worst_misses(score, predictions, gold, arguments.misses)
    title = f"{arguments.benchmark} {split}".strip() + f", {arguments.metric} metric, {len(gold)} sentences"
    if arguments.json:
        print(*map(json.dumps, results), sep="\n")
    else:
        _print(title, results)
    if arguments.plot:
        plot_curves(scores, names, title, arguments.plot)


def _gold(benchmark: str, split: str) -> tuple[list[Row], str]:
    if not benchmark.endswith(".jsonl"):
        name, _, config = benchmark.partition(":")
        if find_builder(name).KIND != "tuples":
            raise ValueError(f"{name} holds no sentences with tuples, so it is no benchmark for extraction.")
        return list(find_builder(name).read(split, config or None)), split
    if not (rows := read_jsonl(benchmark)):
        raise ValueError(f"{benchmark} is empty.")
    return [row for _, row in rows], ""


def _score(
    kind: str, name: str, gold: list[Row], metric: str, form: str
) -> tuple[CorpusScore, list[Tuples], dict[str, float]]:
    if kind == "model":
        from modeling_oie.loading import load_pipeline

        extract = load_pipeline(name, form=form)
        score, predictions = score_model(extract, gold, metric)
        threshold = extract.model.config.threshold
        return score, predictions, {"default_threshold": threshold, "f1_at_default": score.f1_at(threshold)}
    found = list(read_predictions(name))
    sentences = [row["sentence"] for row in gold]
    theirs = {sentence_key(record["sentence"]) for record in found}
    if strangers := theirs - set(map(sentence_key, sentences)):
        if strangers == theirs:
            raise ValueError(f"No sentence of {name} is in this benchmark. Check --benchmark and --split.")
        logger.warning("%s: %d of its %d sentences have no gold and are not scored", name, len(strangers), len(theirs))
    predictions = pair_up(found, sentences)
    return score_corpus(predictions, gold, metric), predictions, {}


def _print(title: str, results: list[dict[str, Any]]) -> None:
    def cell(result: dict[str, Any], key: str) -> str:
        text = f"{result[key]:.4f}" if key in result else ""
        if interval := result.get(f"{key}_interval"):
            text += " [{:.3f}, {:.3f}]".format(*interval)
        return text

    columns = ["f1", "auc", "precision", "recall", "threshold", "f1_at_default", "f1_p_value", "auc_p_value"]
    columns = [key for key in columns if any(key in result for result in results)]
    print_table(title, ["system", *columns], ([r["system"], *(cell(r, key) for key in columns)] for r in results))
    for result in results:
        for miss in result.get("misses", []):
            print(printable(f"{result['system']} loses {miss['lost']:.1f} on: {miss['sentence']}"))
            for side in ("gold", "predicted"):
                for slots in miss[side]:
                    print(printable(f"  {side:9} {' | '.join(slots)}"))
