"""What an edge holds beyond its record: a relation key, a time, a place, and the id of its tuple."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from simplemma import lemmatize

from modeling_oie.decoding import MINOR_WORDS
from modeling_oie.english import ARTICLES, PREPOSITIONS, TIME
from modeling_oie.graph.entities import Mention

_BE = {"am", "is", "are", "was", "were", "be", "been", "being", "'s", "'re"}
_KEPT = {"not", "never", "may", "might", "can", "could", "must", "should", "shall", "would", "will"}
_FILLERS = set("the a an also then later first still now already often soon once thus again since to".split())
_HELPERS = {"have", "has", "had", "having", "do", "does", "did", "'ve"}
_BEFORE_VERB = _BE | _KEPT | _FILLERS | _HELPERS
_CLOSING = PREPOSITIONS | {"up", "out"}
_STEMS = {"ca": "can", "wo": "will", "sha": "shall", "n't": "not", "cannot": "can not", "left": "leave"}
_TIME_WORDS = {"in", "on", "at", "during", "since", "until", "by", "from", "before", "after", "between"}
_WORD = re.compile(r"\w+?(?=n't)|n't|'?\w+")


@lru_cache(maxsize=2**16)
def relation_key(relation: str) -> str:
    """Tense, articles and adverbs go. Voice, negation, modals, the head of an inner object and the preposition stay.

    >>> [relation_key(words) for words in ("has also founded", "was founded by", "didn't open a new plant in")]
    ['found', 'be_founded_by', 'not_open_plant_in']
    """
    words = " ".join(_STEMS.get(word, word) for word in _WORD.findall(relation.lower().replace("’", "'"))).split()
    size = len(words)
    while size > 1 and words[size - 1] in _CLOSING:
        size -= 1
    at = next((at for at, word in enumerate(words[:size]) if word not in _BEFORE_VERB and not _is_adverb(word)), size)
    opening, rest = words[:at], [word for word in words[at:size] if word not in _FILLERS]
    key = [word for word in opening if word in _KEPT]
    helpers = [word for word in opening if word in _BE or word in _HELPERS]
    is_stative = bool(helpers) and helpers[-1] in _BE and not (rest and rest[0].endswith("ing"))
    has_noun = not is_stative and bool(helpers) and words[at - 1] in ARTICLES
    if is_stative or has_noun or (helpers and not rest):
        key += ["be" if helpers[-1] in _BE else lemmatize(helpers[-1], "en"), *(rest[-1:] if has_noun else rest[:1])]
    elif rest:
        key.append(lemmatize(rest[0], "en"))
    inner = rest[-1:] if len(rest) > 1 and not has_noun else []
    return "_".join(key + inner + words[size:]) or "related_to"


def _is_adverb(word: str) -> bool:
    return word.endswith("ly") and not word.endswith(("ply", "rely", "fly", "mily", "rally", "bully", "tally"))


def tuple_keys(records: Sequence[Any]) -> list[int]:
    """For each triple of a document, a number that the triples of one tuple share.

    They stand together, and each one's relation holds the first one's verb.
    """
    keys: list[int] = []
    verb: object = None
    number = opening = -1
    for record in records:
        pieces = record["offsets"]["relation"]
        if isinstance(verb, int):
            continues = any(start <= verb < end for start, end in pieces) and pieces[0][0] == opening
        else:
            continues = not pieces and verb == (record["relation"], record["offsets"]["subject"])
        if not continues:
            number, opening = number + 1, pieces[0][0] if pieces else -1
            verb = _verb_start(record) if pieces else (record["relation"], record["offsets"]["subject"])
        keys.append(number)
    return keys


def _verb_start(record: Any) -> int:
    offset, pieces = record["offsets"]["sentence"][0], record["offsets"]["relation"]
    words = (word for start, end in pieces for word in _WORD.finditer(record["sentence"], start - offset, end - offset))
    return next((offset + word.start() for word in words if word[0].lower() not in MINOR_WORDS), pieces[0][0])


def settings(triples: Sequence[tuple[Any, Mention | None]]) -> dict[str, str | None]:
    """The time and the place of one tuple, from its triples and their objects."""
    times: dict[str, None] = {}
    places: dict[str, None] = {}
    for record, target in triples:
        link = record["relation"].rpartition(" ")[2].lower()
        if target and len(target.text) < 50 and (link in _TIME_WORDS or link not in PREPOSITIONS):
            is_time = target.entity.kind == "time" or TIME.search(target.text.lower())
            if is_time and (link in _TIME_WORDS or len(triples) > 1) and target.text.count(" ") < 5:
                times[f"{link} {target.text}" if link in _TIME_WORDS - {"in", "on", "at"} else target.text] = None
            elif link in ("in", "at") and _is_place(target, record):
                places[target.text] = None
    return {"time": "; ".join(times) or None, "place": "; ".join(places) or None}


def _is_place(target: Mention, record: Any) -> bool:
    named = [part for part in (target, *target.parts) if part.entity.kind == "name" and part.end == target.end]
    is_verbs_own = re.search(
        r"\b(?:invest|believ|specializ|specialis|look|aim|result|interest|star)\w* \w+$", record["relation"]
    )
    return any(part.entity.sort == "place" or (part.entity.sort == "unknown" and not is_verbs_own) for part in named)
