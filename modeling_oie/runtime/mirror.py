"""The pipeline's ONNX back end: a session that follows a model in memory."""

import json
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import Any

from modeling_oie.runtime.cache import cached_graph
from modeling_oie.runtime.export import export_graph
from modeling_oie.runtime.session import Session
from modeling_oie.statements import Reading
from modeling_oie.words import Piece

_NOT_IN_GRAPH = dict.fromkeys(("threshold", "score_weights", "provenance"))


class Mirror:
    """A model that is trained, or given an adapter, after its pipeline was made is exported again."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self._state: object = None
        self._lock = Lock()

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        """`Dataset.map` hashes a pipeline and sends it to other processes."""
        return type(self), (self.model,)

    def read(self, pieces: Sequence[Piece], with_lists: bool) -> Iterable[Reading]:
        config = self.model.config
        # peft marks the adapters in use by `requires_grad`.
        weights = [(w.data_ptr(), w.is_inference() or w._version, w.requires_grad) for w in self.model.parameters()]
        state = weights, config.anchor_floor, config.score_weights
        with self._lock:
            if state != self._state:
                graph = cached_graph(self._contents(), lambda: export_graph(self.model))
                self._session, self._state = Session(graph, config.to_dict()), state
        return self._session.read(pieces, with_lists)

    def _contents(self) -> Iterator[Any]:
        settings = [self.model.config.to_dict() | _NOT_IN_GRAPH, getattr(self.model, "peft_config", None)]
        yield json.dumps(settings, sort_keys=True, default=_plain).encode()
        for name, weight in self.model.named_parameters():
            yield f"{name} {weight.requires_grad}".encode()
            yield weight.detach().float().cpu().contiguous().numpy()


def _plain(value: Any) -> Any:
    return sorted(value) if isinstance(value, set) else getattr(value, "__dict__", None) or str(value)
