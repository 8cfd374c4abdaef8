"""Read tuples that are written as one BIO tag per word, as OIE2016 and LSOIE are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from modeling_oie.datasets_scripts.schema import Tuple
from modeling_oie.record import Pieces, SlotOffsets, slot_text


def tagged_tuples(lines: Iterable[str]) -> Iterator[tuple[str, Tuple]]:
    """Blank lines part the tuples. Of the eight columns, 2 is the word, 5 the predicate's head and 8 the tag."""
    rows = (line.rstrip("\r\n").split("\t") for line in lines if not line.startswith("word_id\t"))
    for has_words, group in groupby(rows, key=lambda row: len(row) > 1):
        if has_words:
            block = list(group)
            yield tuple_from_tags([row[1] for row in block], [row[7] for row in block], int(block[0][4]))


def bio_tags(sentence: str, found: Tuple) -> list[str]:
    """One tag for each of `sentence.split()`, in OIE2016's notation, from a tuple that has offsets."""
    if not (offsets := found["offsets"]):
        raise ValueError("This tuple has no offsets.")
    words = list(re.finditer(r"\S+", sentence))
    tags = ["O"] * len(words)
    arguments = [offsets["subject"], offsets["object"], *offsets["arguments"]]
    for name, pieces in [("P", offsets["relation"]), *((f"A{n}", pieces) for n, pieces in enumerate(arguments))]:
        inside = [i for i, word in enumerate(words) if any(start <= word.start() < end for start, end in pieces)]
        for index in inside:
            tags[index] = f"{name}-{'B' if index == inside[0] else 'I'}"
    return tags


def tuple_from_tags(words: Sequence[str], tags: Sequence[str], head: int) -> tuple[str, Tuple]:
    sentence = " ".join(words)
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))
    slots: dict[str, Pieces] = {}
    for word, start, tag in zip(words, starts, tags, strict=False):
        if tag != "O":
            pieces = slots.setdefault(tag.partition("-")[0], [])
            if pieces and pieces[-1][1] == start - 1:
                pieces[-1][1] = start + len(word)
            else:
                pieces.append([start, start + len(word)])
    relation, subject, object_ = (slots.pop(name, []) for name in ("P", "A0", "A1"))
    arguments = [slots[name] for name in sorted(slots)]
    return sentence, Tuple(
        subject=slot_text(sentence, subject),
        relation=slot_text(sentence, relation),
        object=slot_text(sentence, object_),
        arguments=[slot_text(sentence, pieces) for pieces in arguments],
        context=None,
        anchor=starts[head],
        offsets=SlotOffsets(subject=subject, relation=relation, object=object_, arguments=arguments, context=[]),
    )
