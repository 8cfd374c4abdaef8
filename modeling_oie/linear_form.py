"""A tuple as the generators write it: a marker before each slot's words. No torch here.

<arg1> Orbix <rel> did not pay <arg2> its suppliers <argn> in 2021 <context> The auditor said <end>
"""

from collections.abc import Iterator, Sequence

from .decoding import (
    ARGUMENT,
    CONTEXT,
    MINOR_WORDS,
    OBJECT,
    RELATION,
    SUBJECT,
    TRUTH_WORDS,
    group_words,
    main_word,
    without_near_duplicates,
)
from .placing import Place, best_placing, places
from .statements import Statement
from .words import Piece, Word

# A slot's marker has the slot's number.
MARKERS = ("<end>", "<arg1>", "<rel>", "<arg2>", "<argn>", "<context>", "<unknown>")
END, START, UNKNOWN = 0, SUBJECT, 6
SPARE_LENGTH = 12  # a tuple is longer than its sentence by at most this many markers and added words

Written = list[int | Word]  # markers and words, without the opening marker


def written_form(statement: Statement, piece: Piece, triples_only: bool) -> Written:
    sentence = piece.word_tokens()

    def words(indices: list[int]) -> list[Word]:
        return [sentence[index] for index in indices]

    before, _, after = (
        list(map(piece.encoder.tokens_of, part.split())) for part in statement.added_words.partition("…")
    )
    written: Written = [*words(statement.subject), RELATION, *before, *words(statement.relation), *after]
    written += [OBJECT, *words(statement.object)]
    for argument in statement.arguments:
        written += words(argument) if triples_only else [ARGUMENT, *words(argument)]
    if statement.context and not triples_only:
        written += [CONTEXT, *words(statement.context)]
    return [*written, END]


def statements_from(tuples: Sequence[tuple[Written, float]], piece: Piece) -> list[Statement]:
    """The distinct, well-formed ones among a piece's generated tuples and their scores."""
    return without_near_duplicates(list(filter(None, (_statement(written, piece, score) for written, score in tuples))))


def _statement(written: Written, piece: Piece, score: float) -> Statement | None:
    """None if it is malformed, or does not fit the sentence. Own words may only open or close the relation."""
    slots = _slots(written)
    if slots is None:
        return None
    sentence, relation = piece.word_tokens(), slots[1][1]
    others = [phrase for slot, phrase in slots if slot != RELATION]
    if not set(sentence).issuperset(word for phrase in others for word in phrase):
        return None
    options = [places(phrase, sentence) for phrase in others]
    if not (best := best_placing(list(_readings(relation, piece, sentence)), options, len(sentence))):
        return None
    added_words, (relation_place, subject, *rest) = best
    word_slots, opens = [0] * len(sentence), [False] * len(sentence)
    for (slot, _), place in zip(slots, [subject, relation_place, *rest], strict=True):
        for index in place:
            word_slots[index], opens[index] = slot, index == place[0]
    grouped, arguments = group_words(piece.words, word_slots, opens)
    if not (predicate := grouped[RELATION] or grouped[OBJECT]):
        return None
    found = grouped[SUBJECT], grouped[RELATION], grouped[OBJECT], arguments, grouped[CONTEXT]
    anchor = predicate[main_word([piece.words[index] for index in predicate])]
    return Statement(*found, added_words=added_words, anchor=anchor, score=score)


def _slots(written: Written) -> list[tuple[int, list[Word]]] | None:
    """Subject, relation and object, in that order, then any further arguments and a context."""
    slots: list[tuple[int, list[Word]]] = [(SUBJECT, [])]
    for item in written[:-1]:
        if isinstance(item, int):
            slots.append((item, []))
        else:
            slots[-1][1].append(item)
    markers = [slot for slot, _ in slots]
    expected = [SUBJECT, RELATION, OBJECT, *[ARGUMENT] * markers.count(ARGUMENT), *[CONTEXT] * (CONTEXT in markers)]
    is_filled = all(phrase or slot == OBJECT for slot, phrase in slots)
    return slots if written[-1:] == [END] and markers == expected and is_filled else None


def _readings(relation: list[Word], piece: Piece, sentence: list[Word]) -> Iterator[tuple[str, Place]]:
    """Each way to part a relation into own words and the sentence's. The "is" of an apposition may be either."""
    texts = list(map(piece.encoder.word_of, relation))
    # An invented "not" or "may" would change what the text says, and a stray word piece is no word.
    may_be_own = [
        text.isalpha()
        and text.lower() not in TRUTH_WORDS
        and piece.encoder.tokens_of(text) == word
        and (word not in sentence or text in MINOR_WORDS)
        for word, text in zip(relation, texts, strict=True)
    ]
    for first in range(len(relation) + 1):
        for last in range(len(relation), first - 1, -1):
            if all(may_be_own[:first] + may_be_own[last:]) and all(word in sentence for word in relation[first:last]):
                before, after = " ".join(texts[:first]), " ".join(texts[last:])
                for place in places(relation[first:last], sentence):
                    yield f"{before} … {after}" if after else before, place


def words_of_tokens(tokens: Sequence[int], piece: Piece, first_marker: int) -> Written:
    """Gather generated tokens into the sentence's longest words. Any other token stands alone."""
    starting_with: dict[int, list[Word]] = {}
    for word in sorted(set(piece.word_tokens()), key=len, reverse=True):
        starting_with.setdefault(word[0], []).append(word)
    written: Written = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        matches = (word for word in starting_with.get(token, ()) if tuple(tokens[position:][: len(word)]) == word)
        word = next(matches, (token,))
        written.append(token - first_marker if token >= first_marker else word)
        position += len(word)
    return written
