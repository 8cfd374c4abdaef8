"""Run an exported graph."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from modeling_oie.anchor_decoding import AnchorArrays, decode
from modeling_oie.statements import Reading
from modeling_oie.words import Piece

_PIECES_PER_TASK = 8
_MOST_STREAMS = 8  # beyond this, the Python that builds the records is the limit


def stream_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(cores, int(limit) if limit.isdigit() else _MOST_STREAMS))


class Session:
    """Each core works through sentences of its own: these graphs are too small to share out."""

    def __init__(self, graph: Path | bytes, config: Mapping[str, Any]) -> None:
        onnxruntime.disable_telemetry_events()  # in case the program had imported it already
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        options.enable_mem_pattern = False  # it would keep a plan for every length of sentence
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._added_words, self._score_weights = config["added_words"], config.get("score_weights")

    def read(self, pieces: Sequence[Piece], with_lists: bool) -> Iterable[Reading]:
        """The work starts at once, and goes on while the caller does its own."""

        def read_some(some: Sequence[Piece]) -> list[Reading]:
            return [self._read_one(piece, flag) for piece in some]

        flag, streams = np.array(with_lists), stream_count()
        if len(pieces) < 2 or streams == 1:
            return read_some(pieces)
        size = min(_PIECES_PER_TASK, max(1, len(pieces) // (4 * streams)))
        tasks = [pieces[at : at + size] for at in range(0, len(pieces), size)]
        return chain.from_iterable(_pool(os.getpid(), streams).map(read_some, tasks))

    def _read_one(self, piece: Piece, with_lists: np.ndarray) -> Reading:
        inputs = {
            "tokens": np.array(piece.token_ids, np.int64),
            "shapes": np.array(piece.shape_ids, np.int64),
            "starts": np.array(piece.word_starts, np.int64),
            "with_lists": with_lists,
        }
        arrays = AnchorArrays(*self._session.run(None, inputs))
        return decode([piece], arrays, self._added_words, self._score_weights)[0]


@cache
def _pool(process: int, streams: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it needs a pool of its own."""
    return ThreadPoolExecutor(streams)
