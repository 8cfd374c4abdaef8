"""Keep benchmark sentences, and near copies of them, out of training text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.datasets_scripts.lsoie import LSOIE
from modeling_oie.datasets_scripts.oie2016 import OIE2016
from modeling_oie.datasets_scripts.re_oie2016 import ReOIE2016

_ESCAPE = re.compile(r"-[lr][rsc]b-")
_ENOUGH_TRIGRAMS = 10  # as many as a run of 12 words has


def _trigrams(sentence: str) -> set[tuple[str, ...]]:
    """Blind to letter case, punctuation, tokenisation and the values of numbers, which templates vary."""
    plain = re.sub(r"\d+", "0", _ESCAPE.sub(" ", sentence.lower()))
    words = re.findall(r"[^\W_]+", re.sub(r" ?n['’]t\b", " not", plain).replace("cannot", "can not"))
    return set(zip(words, words[1:], words[2:], strict=False)) or {tuple(words)}


class NearCopies:
    """`sentence in NearCopies(known)`: it shares 10 word trigrams with a known one, or half of the shorter one's.

    >>> "The lake isn't very deep in winter." in NearCopies(["the lake is n't very deep ."])
    True
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        self._sizes: list[int] = []
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, trigrams in enumerate(map(_trigrams, set(sentences))):
            self._sizes.append(len(trigrams))
            for trigram in trigrams:
                self._holders[trigram].append(number)

    def __contains__(self, sentence: str) -> bool:
        trigrams = _trigrams(sentence)
        shared = Counter(number for trigram in trigrams for number in self._holders.get(trigram, ()))
        return any(
            count >= _ENOUGH_TRIGRAMS or 2 * count >= min(len(trigrams), self._sizes[number])
            for number, count in shared.items()
        )


@cache
def benchmark_test_sentences() -> NearCopies:
    splits = [OIE2016.read("test"), ReOIE2016.read("test"), *(LSOIE.read("test", config) for config in LSOIE.CONFIGS)]
    return NearCopies([*CaRB.sentences("test"), *(row["sentence"] for split in splits for row in split)])
