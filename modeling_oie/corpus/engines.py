"""An engine turns documents into JSON lines, in order. It yields a document itself once all its lines are out."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from modeling_oie.corpus.documents import Document
from modeling_oie.runtime.extractor import Extractor, load_extractor

Engine = Callable[[Iterable[Document]], Iterator[bytes | Document]]

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class LocalEngine:
    def __init__(self, **settings: Any) -> None:
        """`settings` are those of `load_extractor`."""
        self.settings = settings

    @cached_property
    def extractor(self) -> Extractor:
        return load_extractor(**self.settings)

    def __call__(self, documents: Iterable[Document]) -> Iterator[bytes | Document]:
        documents = iter(documents)
        waiting = deque([first] if (first := next(documents, None)) else [])

        def texts() -> Iterator[str]:
            yield waiting[0].text
            for document in documents:
                waiting.append(document)
                yield document.text

        # With nothing to read, no model is loaded: a refusal comes at once.
        for record in self.extractor(texts()) if waiting else ():
            if record is None:
                yield waiting.popleft()
            else:
                row = {**record, "source": waiting[0].source, "document": waiting[0].id}
                yield _encode(row).encode(errors="backslashreplace") + b"\n"
