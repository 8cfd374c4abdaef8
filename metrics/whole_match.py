"""OIE2016's two matches, under which a prediction is either right or wrong."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from modeling_oie.metrics.curves import SentenceScore, Tuples, score_by_threshold
from modeling_oie.parsers import load_parser

HEAD_PARSER = "en_core_web_sm"
_MIN_COVERAGE = 0.25

Found = Mapping[str, Any]


def _score(predicted: Tuples, gold: Tuples, matches: Callable[[Found, Found], bool]) -> SentenceScore:
    """From the most confident down, each prediction takes the first gold tuple that it matches and none has taken."""
    free, right = list(gold), set()
    for index in sorted(range(len(predicted)), key=lambda index: -predicted[index]["score"]):
        if taken := next((target for target in free if matches(target, predicted[index])), None):
            free.remove(taken)
            right.add(index)
    return score_by_threshold(predicted, len(gold), lambda kept: (len(right.intersection(kept)),) * 2)


def _all_words(found: Found) -> Counter[str]:
    return Counter(" ".join([found["subject"], found["relation"], found["object"], *found["arguments"]]).split())


def lexical_score(sentence: str, predicted: Tuples, gold: Tuples) -> SentenceScore:
    """A prediction is right if it holds more than a quarter of a gold tuple's words, in whatever slot."""

    def covers(target: Found, found: Found) -> bool:
        wanted = _all_words(target)
        return (wanted & _all_words(found)).total() > _MIN_COVERAGE * wanted.total()

    return _score(predicted, gold, covers)


def head_score(sentence: str, predicted: Tuples, gold: Tuples) -> SentenceScore:
    """A prediction is right if its subject, relation and object each hold the head word of the gold tuple's."""

    def holds_heads(target: Found, found: Found) -> bool:
        slots = {**found, "object": " ".join([found["object"], *found["arguments"]])}
        heads = {slot: _head(sentence, target[slot]) for slot in ("subject", "relation", "object") if target[slot]}
        return all(head in _tokens(slots[slot]) for slot, head in heads.items())

    return _score(predicted, gold, holds_heads)


@lru_cache(maxsize=4096)
def _tokens(text: str) -> list[str]:
    return [token.lower_ for token in load_parser(HEAD_PARSER).tokenizer(" ".join(text.split()))]


@lru_cache(maxsize=4096)
def _depths(sentence: str) -> list[float]:
    """How far each token is from its root. Punctuation heads nothing."""
    document = load_parser(HEAD_PARSER)(" ".join(sentence.split()), disable=["ner", "lemmatizer"])
    return [float("inf") if token.is_punct else len(list(token.ancestors)) for token in document]


def _head(sentence: str, phrase: str) -> str:
    """The phrase's highest word in the sentence's tree. Gold relations also hold words that the sentence lacks."""
    words, wanted = _tokens(sentence), _tokens(phrase)
    start = next((start for start in range(len(words)) if words[start : start + len(wanted)] == wanted), None)
    if start is None:
        places = [index for index, word in enumerate(words) if word in wanted]
    else:
        places = list(range(start, start + len(wanted)))
    return words[min(places, key=_depths(sentence).__getitem__)] if places else wanted[-1]
