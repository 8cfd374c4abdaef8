"""The card of a fact-aware encoder."""

from collections.abc import Sequence
from typing import Any

import yaml

from modeling_oie.card import markdown_table, source_title, training_section

_TEMPLATE = """\
---
{metadata}---

# modeling-oie: {name}

An encoder that has been taught a knowledge graph, as in chapter 5 of Mtumbuka's thesis (2022). {description}

## Use

It is an ordinary masked language model. Name it as the `encoder` of a modeling-oie recipe, or load it:

```python
from transformers import AutoModel

encoder = AutoModel.from_pretrained("path/to/the/model")
```

{sections}

## Limits

- It extracts nothing by itself.
- The graph is learnt in each description's first token. That need not help the masked-word head or a later task.
"""
_TABLES = (
    {"mrr": "MRR", "hits_at_10": "Hits@10"},
    {f"whr_at_{k}": f"Weighted hit rate@{k}" for k in range(1, 6)},
    {f"precision_at_{k}": f"Precision@{k}" for k in range(1, 6)},
)


def knowledge_card(made: dict[str, Any], results: Sequence[dict[str, Any]]) -> str:
    recipe = made["recipe"]
    entries = [
        {
            "task": {"type": "feature-extraction" if "mrr" in result["figures"] else "fill-mask"},
            "dataset": {"type": result["dataset"], "name": source_title(result), "split": result["split"]},
            "metrics": [{"type": name, "value": mean} for name, (mean, _) in result["figures"].items()],
        }
        for result in results
        if result["when"] == "after"
    ]
    metadata = {
        "language": "en",
        "license": recipe.get("license"),
        "library_name": "transformers",
        "pipeline_tag": "fill-mask",
        "model-index": entries and [{"name": f"modeling-oie: {recipe['name']}", "results": entries}],
    }
    tables = [_table(results, columns) for columns in _TABLES]
    note = "Before and after training, with 95% intervals. Link prediction is filtered, over heads and tails."
    sections = ["## Results", note, *filter(None, tables)] if results else []
    return _TEMPLATE.format(
        metadata=yaml.safe_dump({key: value for key, value in metadata.items() if value}, sort_keys=False),
        name=recipe["name"],
        description=recipe["description"],
        sections="\n\n".join([*sections, training_section(made, "triples", "The checkpoint was")]),
    )


def _table(results: Sequence[dict[str, Any]], columns: dict[str, str]) -> str:
    rows = [
        [source_title(result), f"{result['rows']:,}", result["when"]]
        + ["{:.4f} ± {:.4f}".format(*result["figures"][name]) for name in columns]
        for result in results
        if columns.keys() <= result["figures"].keys()
    ]
    return markdown_table(["Data", "Rows", "", *columns.values()], rows) if rows else ""
