"""Score form="triples" by exact slots on exact_triples.txt. Usage: triples.py [MODEL] [--misses]"""

import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from modeling_oie.english import ARTICLES
from modeling_oie.loading import load_pipeline

Slots = tuple[str, ...]


def plain(slot: str) -> str:
    return " ".join(word for word in slot.lower().split() if word not in ARTICLES)


def wordings(fact: str) -> Iterator[Slots]:
    for wording in fact.split(" = "):
        parts = re.split(r"\[(.*?)\]", wording)
        for chosen in product(*((part, "") if at % 2 else (part,) for at, part in enumerate(parts))):
            yield tuple(map(plain, "".join(chosen).split("|")))


def read_gold() -> dict[str, list[set[Slots]]]:
    text = Path(__file__).with_name("exact_triples.txt").read_text(encoding="utf-8")
    entries = re.findall(r"^([^#\s].*)\n((?:  .*\n)+)", text, re.MULTILINE)
    return {sentence: [set(wordings(fact)) for fact in facts.splitlines()] for sentence, facts in entries}


def main(model: str = "default", *options: str) -> None:
    gold = read_gold()
    right = wrong = 0
    for (sentence, facts), records in zip(gold.items(), load_pipeline(model)(list(gold), form="triples"), strict=True):
        found = [tuple(plain(record[slot]) for slot in ("subject", "relation", "object")) for record in records]
        strays = [slots for slots in found if not any(slots in fact for fact in facts)]
        missed = [max(fact, key=str) for fact in facts if fact.isdisjoint(found)]
        right, wrong = right + len(facts) - len(missed), wrong + len(strays)
        if "--misses" in options and (strays or missed):
            print(sentence, *(f"  wrong:  {one}" for one in strays), *(f"  missed: {one}" for one in missed), sep="\n")
    precision, recall = right / (right + wrong), right / sum(map(len, gold.values()))
    f1 = 2 * precision * recall / (precision + recall)
    print(f"{len(gold)} sentences: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
