"""The local engine on Ray Data, one model for each actor.

The driver reads and writes, so a cluster needs no shared disk, and a run resumes as a local one does.
"""

import logging
import os
import pickle
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from itertools import chain, islice
from typing import Any
from unittest.mock import patch

from modeling_oie.corpus.documents import Document
from modeling_oie.corpus.engines import LocalEngine

_TASK_CHARACTERS = 100_000  # a few seconds of one core
_TASKS_PER_WORKER = 100  # in one wave; the actors start anew for each
_MOST_TASKS = 5_000


class _Worker:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.engine = LocalEngine(**settings)

    def __call__(self, batch: dict[str, Any]) -> dict[str, list[bytes]]:
        found: list[bytes] = []
        lines: list[bytes] = []
        for item in self.engine(chain.from_iterable(map(pickle.loads, batch["item"]))):
            if isinstance(item, bytes):
                lines.append(item)
            else:
                found.append(b"".join(lines))
                lines = []
        return {"lines": found}


class RayEngine:
    def __init__(self, workers: int | None = None, **settings: Any) -> None:
        """Joins the cluster that `RAY_ADDRESS` names, or starts Ray on this machine."""
        self.workers, self.settings = workers, settings

    def __call__(self, documents: Iterable[Document]) -> Iterator[bytes | Document]:
        with redirect_stdout(sys.stderr):  # Ray prints its notices where the records may be going
            yield from self._run(_started_ray(), documents)

    def _run(self, ray: Any, documents: Iterable[Document]) -> Iterator[bytes | Document]:
        on_gpus = str(self.settings.get("device")).startswith("cuda")
        available = int(ray.cluster_resources().get("GPU" if on_gpus else "CPU", 0))
        if (self.workers or 1) > available:
            raise ValueError(f"The cluster has {available} {'GPUs' if on_gpus else 'CPUs'}, and each worker needs one.")
        workers, settings = self.workers or available, {**self.settings, "device": "cuda" if on_gpus else "cpu"}
        tasks = _in_groups(documents, _TASK_CHARACTERS)
        most = min(_TASKS_PER_WORKER * workers, _MOST_TASKS)
        while wave := list(islice(tasks, most)):
            found = ray.data.from_items(list(map(pickle.dumps, wave)), override_num_blocks=len(wave)).map_batches(
                _Worker,
                fn_constructor_args=[settings],
                batch_size=None,
                compute=ray.data.ActorPoolStrategy(size=min(workers, len(wave))),
                **({"num_gpus": 1} if on_gpus else {"num_cpus": 1}),
            )
            for document, row in zip(chain.from_iterable(wave), found.iter_rows(), strict=True):
                yield from row["lines"].splitlines(keepends=True)
                yield document


def _started_ray() -> Any:
    """A Ray that we start listens on loopback alone, and contacts no other host."""
    is_own = not os.environ.get("RAY_ADDRESS")
    if is_own:  # Ray reads these on import. The second is for clusters on any system, despite its name.
        os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    import ray

    quiet: dict[str, Any] = {"log_to_driver": False, "logging_level": "error", "ignore_reinit_error": True}
    if is_own:
        # Even with reporting and the dashboard off, this server asks cloud metadata addresses where it runs.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init("local", include_dashboard=False, **quiet)
    else:
        ray.init(**quiet)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    return ray


def _in_groups(documents: Iterable[Document], characters: int) -> Iterator[list[Document]]:
    group, size = [], 0
    for document in documents:
        group.append(document)
        if (size := size + len(document.text) + 1) >= characters:
            yield group
            group, size = [], 0
    if group:
        yield group
