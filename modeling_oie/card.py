"""The model card, made from the `provenance` that training leaves in a model's configuration."""

from typing import Any

import yaml

from .record import TASK

_TEMPLATE = """\
---
{metadata}---

# {title}

Open Information Extraction for English: text goes in, and (subject, relation, object) facts come out, with source
offsets, negation, modality and context. {description}

## Use

```python
{usage}
facts = extract("The auditor said Orbix did not pay its suppliers in 2021.")
```

{sections}

## Limits

- English only. Each sentence is read alone: pronouns stay pronouns.
- A sentence of more than {max_piece_tokens} tokens is read in pieces. A fact or context that spans
  two pieces is missed.
- The model makes mistakes, also in `negated` and `context`. Check facts that matter against their `sentence`.
- `score` {score}. The default threshold is {threshold}.
{limits}"""
_WITH_CODE = """\
# pip install torch transformers sentencex{extra}
from transformers import pipeline

extract = pipeline("{task}", model="{model}", trust_remote_code=True)"""
_WITH_PACKAGE = """\
import modeling_oie
from transformers import pipeline

extract = pipeline("{task}", model="{model}")"""
_FIGURES = {
    "f1": "F1",
    "auc": "AUC",
    "precision": "Precision",
    "recall": "Recall",
    "f1_at_default": "F1 at the default threshold",
}


def model_card(config: Any, repo_id: str | None = None, has_code: bool = False) -> str:
    made = config.provenance or {}
    recipe, results = made.get("recipe", {}), made.get("results", [])
    title = repo_id or f"modeling-oie: {recipe.get('name', config.model_type)}"
    metadata = {
        "language": "en",
        "license": recipe.get("license"),
        "library_name": "transformers",
        "tags": [TASK, "knowledge-graph", *(["lora"] if recipe.get("lora") else [])],
        "model-index": [{"name": title, "results": list(map(_index_entry, results))}] if results else None,
    }
    usage = _WITH_CODE if has_code else _WITH_PACKAGE
    extra, limits = " peft" if recipe.get("lora") else "", config.limits()
    if not getattr(config, "finds_lists", False):
        limits.insert(0, 'Lists stay whole: "Ines and Tom" is one subject.')
    is_calibrated = getattr(config, "score_weights", None)
    if parser := getattr(config, "parser", None):
        extra += f" spacy && python -m spacy download {parser}"
        limits.append(f"It needs spaCy and its model `{parser}` to run.")
    sections = [_results(results)] if results else []
    sections.append(training_section(made) if made else "## Training\n\nThis model was not made by `oie train`.")
    return _TEMPLATE.format(
        metadata=yaml.safe_dump({key: value for key, value in metadata.items() if value}, sort_keys=False),
        title=title,
        description=recipe.get("description", ""),
        usage=usage.format(task=TASK, model=repo_id or "path/to/the/model", extra=extra),
        limits="".join(f"- {limit}\n" for limit in limits),
        sections="\n\n".join(sections),
        max_piece_tokens=config.max_piece_tokens,
        score="estimates a tuple's CaRB precision"
        if is_calibrated
        else "ranks facts; it is not a calibrated probability",
        threshold=config.threshold,
    )


def _index_entry(result: dict[str, Any]) -> dict[str, Any]:
    return {
        "task": {"type": TASK, "name": "Open Information Extraction"},
        "dataset": {"type": result["dataset"], "name": result["dataset"], "split": result["split"]},
        "metrics": [
            {"type": key, "name": f"{name} ({result['metric']})", "value": result[key]}
            for key, name in _FIGURES.items()
            if key in result
        ],
    }


def source_title(result: dict[str, Any]) -> str:
    return " ".join(filter(None, (result["dataset"], result.get("config"), result["split"])))


def markdown_table(headings: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def _results(results: list[dict[str, Any]]) -> str:
    rows = []
    for result in results:
        figures = [f"{100 * result[key]:.1f}" if key in result else "" for key in _FIGURES]
        rows.append([source_title(result), result["metric"], *figures])
    table = markdown_table(["Data", "Metric", *_FIGURES.values()], rows)
    return f"## Results\n\n{table}\n\nF1, precision and recall are at the best threshold for each row."


def training_section(
    made: dict[str, Any], unit: str = "sentences", chosen: str = "The checkpoint and the threshold were"
) -> str:
    recipe = {key: value for key, value in made["recipe"].items() if key not in ("description", "license")}
    lines = [
        "## Training",
        "",
        f"`{made['command']}` makes these weights. It took {made['steps']:,} steps and {made['minutes']} minutes on",
        f"{made['hardware']}, in {made['precision']}, with {made['versions']}.",
        "",
        *(f"- **{data['name']}**, {data['sentences']:,} {unit}. {data['credit']}".rstrip() for data in made["data"]),
    ]
    if made["dev"]:
        lines += ["", f"{chosen} chosen on {made['dev']}, at step {made['best_step']:,}."]
    return "\n".join([*lines, "", "```yaml", yaml.safe_dump(recipe, sort_keys=False).rstrip(), "```"])
