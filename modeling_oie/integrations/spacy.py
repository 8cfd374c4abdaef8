"""`nlp.add_pipe("open_ie")`. spaCy imports this module whenever it starts, so the model loads only when asked for."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span


def _facts(doc: Doc) -> list[dict[str, Any]]:
    """Spans cannot be stored with a document, so they are made from the records' offsets."""

    def spans(pieces: Iterable[list[int]]) -> list[Span]:
        return [span for start, end in pieces if (span := doc.char_span(start, end, alignment_mode="expand"))]

    facts = []
    for record in doc._.oie_records or []:
        offsets = record["offsets"]
        found: dict[str, Any] = {slot: spans(offsets[slot]) for slot in ("subject", "relation", "object", "context")}
        found |= {"arguments": list(map(spans, offsets["arguments"])), "sentence": spans([offsets["sentence"]])[0]}
        facts.append({**record, "spans": found})
    return facts


Doc.set_extension("oie_records", default=None, force=True)
Doc.set_extension("facts", getter=_facts, force=True)


class OpenIE:
    def __init__(self, **settings: Any) -> None:
        from modeling_oie.runtime.extractor import load_extractor

        self.settings, self._extractor = settings, load_extractor(**settings)

    def __getstate__(self) -> dict[str, Any]:
        return self.settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        OpenIE.__init__(self, **settings)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        from modeling_oie.extraction import by_text

        docs, again = tee(docs)
        for doc, records in zip(docs, by_text(self._extractor(doc.text for doc in again)), strict=True):
            doc._.oie_records = records
            yield doc


@Language.factory("open_ie", default_config={"model": "default", "form": "tuples", "threshold": None, "device": None})
def make_component(
    nlp: Language, name: str, model: str, form: str, threshold: float | None, device: str | None
) -> OpenIE:
    return OpenIE(model=model, form=form, threshold=threshold, device=device)
