"""A data set as Parquet files and a card, which `load_dataset` loads and streams."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import yaml
from huggingface_hub import HfApi

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.hub.upload import upload
from modeling_oie.record import TASK

Names = Sequence[str] | None
_ROWS_PER_GROUP = 10_000
_CARD = """\
---
{metadata}---

# {builder.TITLE}

{builder.DESCRIPTION}

| Config | Split | Rows |
|---|---|---|
{counts}

{builder.FIELDS}

`oie dataset {builder.NAME} --folder DIR`, from modeling-oie, makes these files.

## Licence and credit

Licence: {builder.LICENSE}. {builder.HOMEPAGE}

> {builder.CITATION}
"""


def write_dataset(builder: type[OIEBuilder], folder: Path, configs: Names = None, splits: Names = None) -> None:
    """Rows are streamed, so a corpus of any size fits in memory."""
    entries, counts = [], []
    configs, splits = list(dict.fromkeys(configs or builder.CONFIGS)), list(dict.fromkeys(splits or builder.SPLITS))
    try:
        for config in configs:
            files = [{"split": split, "path": f"data/{config}/{split}.parquet"} for split in splits]
            for file in files:
                count = _write_parquet(
                    builder.read(file["split"], config), builder.FEATURES.arrow_schema, folder / file["path"]
                )
                counts.append(f"| {config} | {file['split']} | {count:,} |")
            entries.append({"config_name": config, "default": config == configs[0], "data_files": files})
    except BaseException:
        shutil.rmtree(folder / "data", ignore_errors=True)  # part of a data set would load as if it were whole
        raise
    metadata = {"pretty_name": builder.TITLE, "language": ["en"], "license": builder.LICENSE, "tags": [TASK]}
    header = yaml.safe_dump({**metadata, "configs": entries}, sort_keys=False)
    card = _CARD.format(metadata=header, builder=builder, counts="\n".join(counts))
    (folder / "README.md").write_text(card, encoding="utf-8")


def _write_parquet(rows: Iterator[Any], schema: pa.Schema, path: Path) -> int:
    count = 0
    path.parent.mkdir(parents=True, exist_ok=True)
    with pq.ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, _ROWS_PER_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))
            count += len(group)
    return count


def push_dataset(
    builder: type[OIEBuilder], repo_id: str, private: bool | None = None, configs: Names = None, splits: Names = None
) -> str:
    if not builder.may_be_shared():
        hub = HfApi()
        if not (hub.dataset_info(repo_id).private if hub.repo_exists(repo_id, repo_type="dataset") else private):
            raise ValueError(f"No licence allows sharing {builder.TITLE}. Use a private repository, or --folder.")
    return upload(partial(write_dataset, builder, configs=configs, splits=splits), repo_id, "dataset", private)
