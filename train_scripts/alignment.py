"""Find a tuple's words in its sentence, so that a model can learn to tag them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.datasets_scripts.schema import Listing, ParsedWord, Tuple
from modeling_oie.decoding import IGNORED
from modeling_oie.english import PLURAL_VERBS
from modeling_oie.parts_of_speech import POS_IDS
from modeling_oie.placing import best_placing, places
from modeling_oie.record import Pieces, slot_text, with_added_words
from modeling_oie.statements import Coordination, Statement
from modeling_oie.syntax import DEPENDENCY_IDS
from modeling_oie.words import Piece, plain_form, word_spans

WordLabels = tuple[int, int, int]  # the ids of its tag and its dependency, and its head's index
UNPARSED: WordLabels = (IGNORED, IGNORED, IGNORED)


class Unaligned(Exception):
    """The message says why. `relation` holds those of the relation's words that are in the sentence."""

    def __init__(self, reason: str, relation: Sequence[int] = ()) -> None:
        super().__init__(reason)
        self.relation = list(relation)


def align(sentence: str, piece: Piece, found: Tuple, templates: Sequence[str] | None) -> Statement:
    """The statement's anchor is -1 where the tuple gives none. With no `templates`, a relation may add any words."""
    templates = templates or (*ADDED_WORDS, _own_template(piece, found["relation"]))
    # The model learns "has", which becomes "have" after a plural.
    learnt = {PLURAL_VERBS[one]: one for one in templates if one in PLURAL_VERBS} | {one: one for one in templates}
    wordings = list(dict.fromkeys([*templates, *learnt]))
    statement = _by_offsets(sentence, piece, found, wordings) or _by_words(piece, found, wordings)
    if not statement.subject:
        raise Unaligned("it has no subject", statement.relation)
    if not statement.relation and not (statement.added_words and statement.object):
        raise Unaligned("it has no relation")
    anchor = found["anchor"]
    holding = (index for index, (start, end) in enumerate(piece.spans) if anchor is not None and start <= anchor < end)
    return statement._replace(anchor=next(holding, -1), added_words=learnt[statement.added_words])


def align_lists(piece: Piece, lists: Sequence[Listing]) -> list[Coordination]:
    """A list is left out if it goes beyond the piece, or parts what the model reads as one word."""

    def within(start: int, end: int) -> list[int]:
        return [index for index, span in enumerate(piece.spans) if start <= span[0] < end]

    aligned = []
    for listing in lists:
        coordinator = within(listing["anchor"], listing["anchor"] + 1)
        conjuncts = [within(*span) for span in listing["conjuncts"]]
        if coordinator and all(conjuncts):
            aligned.append(Coordination(coordinator[0], conjuncts))
    return aligned


def align_parse(piece: Piece, parse: Sequence[ParsedWord]) -> list[WordLabels]:
    """Of a word that the parser split, such as "well-known", the part that heads the others counts."""
    starts, end = [start for start, _ in piece.spans], piece.spans[-1][1]
    labels = [UNPARSED] * len(starts)
    for token in parse:
        if starts[0] <= min(token["start"], token["head"]) and max(token["start"], token["head"]) < end:
            word, head = (bisect_right(starts, at) - 1 for at in (token["start"], token["head"]))
            if word != head or token["start"] == token["head"]:
                labels[word] = POS_IDS.get(token["tag"], 0), DEPENDENCY_IDS.get(token["dependency"], 0), head
    return labels


def _own_template(piece: Piece, relation: str) -> str:
    """The words that open or close a relation and that the sentence lacks."""
    words, sentence = _words(relation), {word.lower().rstrip(".") for word in piece.words}
    own = [index for index, word in enumerate(words) if word in sentence] or [len(words)]
    before, after = " ".join(words[: own[0]]), " ".join(words[own[-1] + 1 :])
    return f"{before} … {after}" if after else before


def _by_offsets(sentence: str, piece: Piece, found: Tuple, templates: Sequence[str]) -> Statement | None:
    """None without offsets, and where a correction to the strings has left them behind."""
    if not (offsets := found["offsets"]):
        return None
    slots = [offsets["subject"], offsets["object"], offsets["context"], *offsets["arguments"]]
    strings = [found["subject"], found["object"], found["context"] or "", *found["arguments"]]
    relation = slot_text(sentence, offsets["relation"])
    template = next((words for words in templates if with_added_words(words, relation) == found["relation"]), None)
    if template is None or [slot_text(sentence, pieces) for pieces in slots] != strings:
        return None
    free = set(range(len(piece.words)))

    def claim(pieces: Pieces) -> list[int]:
        if any(start < piece.spans[0][0] or end > piece.spans[-1][1] for start, end in pieces):
            raise Unaligned("the sentence is too long to be read in one piece")
        indices = [
            index
            for start, end in sorted(pieces)
            for index, span in enumerate(piece.spans)
            if span[0] < end and start < span[1] and index in free
        ]
        free.difference_update(indices)
        return list(dict.fromkeys(indices))

    relation_words, subject, object_, context, *arguments = map(claim, [offsets["relation"], *slots])
    return Statement(subject, relation_words, object_, list(filter(None, arguments)), context, template, -1, 1.0)


def _words(text: str) -> list[str]:
    """A final stop is left out: that of "Orbix Inc." is not the sentence's."""
    return [plain_form(text[start:end]).lower().rstrip(".") for start, end in word_spans(text.rstrip(". "))]


def _by_words(piece: Piece, found: Tuple, templates: Sequence[str]) -> Statement:
    sentence = [word.lower().rstrip(".") for word in piece.words]
    relation = _words(found["relation"])
    known = [index for index, word in enumerate(sentence) if word in relation]
    readings = [
        (template, place)
        for template, own in _readings(relation, templates)
        if set(own) <= set(sentence)
        for place in places(own, sentence)
    ]
    slots = [("subject", found["subject"]), ("object", found["object"]), *(("argument", a) for a in found["arguments"])]
    for name, text in slots if readings else [("relation", found["relation"])]:
        if missing := [word for word in _words(text) if word and word not in sentence]:
            raise Unaligned(f"the sentence lacks {' '.join(missing)!r}, from the {name}", known)
    options = [places(_words(text), sentence) for _, text in slots]
    if not (best := best_placing(readings, options, len(sentence))):
        raise Unaligned("its slots use a word more often than the sentence does", known)
    template, groups = best
    relation_words, subject, object_, *arguments = groups
    context = _context(found["context"] or "", sentence, {index for group in groups for index in group})
    return Statement(subject, relation_words, object_, arguments, context, template, -1, 1.0)


def _context(text: str, sentence: list[str], taken: set[int]) -> list[int]:
    """A quotation's speaker may be in another sentence, and a question is its own context: neither is tagged."""
    options = places(_words(text), sentence) if set(_words(text)) <= set(sentence) else []
    return next((place for place in options if taken.isdisjoint(place)), [])


def _readings(relation: list[str], templates: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each way to part a relation into added words and the sentence's own."""
    for template in templates:
        before, _, after = (part.split() for part in template.partition("…"))
        own = relation[len(before) : len(relation) - len(after)]
        if [*before, *own, *after] == relation:
            yield template, own
