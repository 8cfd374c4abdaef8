"""Publish the whole suite under one namespace, resumably."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from huggingface_hub import HfApi, constants
from huggingface_hub.utils import validate_repo_id

from modeling_oie import __version__
from modeling_oie.datasets_scripts.catalogue import BUILDERS
from modeling_oie.hub.data import push_dataset
from modeling_oie.hub.models import push_model
from modeling_oie.hub.spaces import METRIC_MODULES, write_demo, write_metric
from modeling_oie.hub.upload import upload
from modeling_oie.train_scripts.recipe import recipe_names
from modeling_oie.train_scripts.train import train

logger = logging.getLogger(__name__)


def _publish_model(recipe: str, repo_id: str, work: Path, private: bool | None) -> str:
    # The default recipe's weights ship in the package. A finished run returns at once; a stopped one goes on.
    model = recipe if recipe == "default" else str(train(recipe, work / recipe).output)
    return push_model(model, repo_id, private)


def _parts(namespace: str, work: Path, private: bool | None) -> dict[str, Callable[[], str]]:
    parts: dict[str, Callable[[], str]] = {}
    for name in recipe_names():
        parts[f"model/{name}"] = partial(_publish_model, name, f"{namespace}/oie-{name}", work, private)
    for name, builder in BUILDERS.items():
        if builder.may_be_shared():
            parts[f"dataset/{name}"] = partial(push_dataset, builder, f"{namespace}/{name}", private)
    for name in METRIC_MODULES:  # `evaluate` finds a module by its Space's name
        parts[f"metric/{name}"] = partial(upload, partial(write_metric, name), f"{namespace}/{name}", "space", private)
    parts["space"] = partial(upload, write_demo, f"{namespace}/open-information-extraction", "space", private)
    return parts


def publish_suite(namespace: str, work: Path, only: Sequence[str] | None = None, private: bool | None = None) -> None:
    """A part that fails does not stop the others. A later run does only what is left."""
    validate_repo_id(f"{namespace}/name")
    parts = _parts(namespace, work, private)
    if unknown := set(only or ()) - {*parts, *(name.split("/")[0] for name in parts)}:
        raise ValueError(f"There is no part {', '.join(sorted(unknown))}; there are {', '.join(parts)}.")
    HfApi().whoami()  # a missing token should not come to light after hours of training
    work.mkdir(parents=True, exist_ok=True)
    ledger = work / "published.txt"
    done = ledger.read_text(encoding="utf-8").splitlines() if ledger.exists() else []
    failed = []
    for name, publish in parts.items():
        if only and name not in only and name.split("/")[0] not in only:
            continue
        if (entry := f"{constants.ENDPOINT} {namespace} {__version__} {name}") in done:
            logger.info("%s: already published", name)
            continue
        try:
            logger.info("%s: %s", name, publish())
        except (OSError, ValueError) as error:
            logger.error("%s: %s", name, error)
            failed.append(name)
        else:
            with ledger.open("a", encoding="utf-8") as file:
                print(entry, file=file)
    if failed:
        raise OSError(f"Not published: {', '.join(failed)}. Mend the causes above and run the command again.")
