"""Turn a tagger's best taggings into statements."""

from collections.abc import Sequence

from .decoding import CONTEXT, OBJECT, RELATION, SUBJECT, group_words
from .parts_of_speech import Reading, main_verbs
from .statements import Statement


def statements_of(reading: Reading, taggings: Sequence[Sequence[int]], shares: Sequence[float]) -> list[Statement]:
    """`shares` are the taggings' probabilities among themselves."""
    words, verbs = reading.piece.words, set(main_verbs(reading.piece.words, reading.pos))
    statements = []
    for tags, share in zip(taggings, shares, strict=True):
        tags = tags[: len(words)]
        groups, arguments = group_words(words, [(tag + 1) // 2 for tag in tags], [tag % 2 == 1 for tag in tags])
        relation = groups[RELATION]
        if share and relation and reading.hint in (None, *relation):
            anchor = max(relation, key=lambda index: (index == reading.hint, index in verbs, index))
            slots = groups[SUBJECT], relation, groups[OBJECT], arguments, groups[CONTEXT]
            statements.append(Statement(*slots, added_words="", anchor=anchor, score=share))
    return statements
