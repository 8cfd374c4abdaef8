"""Documents whose entities people have marked: GUM (Zeldes and others) and Re-DocRED (Tan and others)."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from modeling_oie.datasets_scripts.files import Upstream, archived_texts

GUM = Upstream("treebanks/gum-open", "amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316")
RE_DOCRED = Upstream("re-docred", "tonytan48/Re-DocRED", "ccfb54f5ddf5836027c87badda10f6dfc56efaac")
_OPEN_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")


class MarkedDocument(NamedTuple):
    text: str
    mentions: dict[tuple[int, int], str]  # each one's entity
    related: set[tuple[str, str]]  # entities whose relation has evidence sentences

    def entity_at(self, start: int, end: int, least: float) -> str | None:
        """That of the mention which overlaps the span most, if the two have the `least` share in common."""
        if (start, end) in self.mentions:
            return self.mentions[start, end]
        shares = {
            (first, last): (min(end, last) - max(start, first)) / (max(end, last) - min(start, first))
            for first, last in self.mentions
            if first < end and start < last
        }
        best = max(shares, key=shares.__getitem__, default=None)
        return self.mentions[best] if best and shares[best] >= least else None

    def referent_of(self, start: int, end: int) -> str | None:
        """GUM's mentions take in their relative clauses, so the shortest one that begins with the span counts too."""
        longer = [span for span in self.mentions if span[0] == start and span[1] >= end]
        return self.entity_at(start, end, 0.7) or (
            self.mentions[min(longer)] if longer else self.entity_at(start, end, 0.3)
        )


def gum(split: str) -> Iterator[MarkedDocument]:
    (listing,) = archived_texts(GUM.archive(), "*/splits.md")
    names = set(re.findall(r"GUM_\w+", re.split(r"\n#+ ", listing.partition(f"# {split}\n")[2])[0]))
    for document in archived_texts(GUM.archive(), "*/dep/GUM_*.conllu"):
        name = document.partition("\n")[0].rpartition(" ")[2]
        if name in names and name.split("_")[1] in _OPEN_GENRES:
            yield _from_conllu(document)


def _from_conllu(document: str) -> MarkedDocument:
    text, mentions, joined = "", {}, range(0)
    opened: dict[str, list[int]] = {}
    for line in document.splitlines():
        cells = line.split("\t")
        if line == "# newpar" and text:
            text = text.rstrip() + "\n\n"
        if len(cells) < 10 or "." in cells[0]:
            joined = range(0) if not line else joined
            continue
        if "-" in cells[0]:  # such as "didn't", whose words follow
            joined = range(*map(int, cells[0].split("-")))
            continue
        marks = re.search(r"Entity=([^|]*)", cells[9])
        for opening, closes, closing in re.findall(r"\((\d+)[^()]*(\))?|(\d+)\)", marks[1] if marks else ""):
            if opening:
                opened.setdefault(opening, []).append(len(text))
            if (closes or closing) and opened.get(opening or closing):
                mentions[opened[opening or closing].pop(), len(text) + len(cells[1])] = opening or closing
        text += cells[1] + ("" if "SpaceAfter=No" in cells[9] or int(cells[0]) in joined else " ")
    return MarkedDocument(text, mentions, set())


def re_docred() -> Iterator[MarkedDocument]:
    for passage in json.loads(RE_DOCRED.file("data/dev_revised.json").read_bytes()):
        text, spans = "", {}
        for number, sentence in enumerate(passage["sents"]):
            for position, word in enumerate(sentence):
                spans[number, position] = len(text), len(text) + len(word)
                text += word + " "
        mentions = {
            (spans[one["sent_id"], one["pos"][0]][0], spans[one["sent_id"], one["pos"][1] - 1][1]): str(entity)
            for entity, some in enumerate(passage["vertexSet"])
            for one in some
        }
        pairs = (sorted([str(label["h"]), str(label["t"])]) for label in passage["labels"] if label["evidence"])
        yield MarkedDocument(text, mentions, {(first, second) for first, second in pairs})
