"""Split a sentence into the words that models label, and a long sentence into pieces that fit an encoder."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import regex
from tokenizers import Tokenizer

from .sentences import Span

_WORD = regex.compile(
    r"""
    -[LR][RSC]B- | `` | '' | -- | \.\.\.
    | n['’]t\b | (?<![^\w.)]|^)['’](?:s|re|ve|ll|d|m)\b | (?<=[ ])'(?:s|re|ve|ll|d|m)(?=[ ]|$)
    | \w{1,12}?(?=n['’]t\b)
    | (?:\p{L}\.){2,8}(?!\w)
    | (?:(?<!\S)\.)? \w{1,40} (?: (?: [-./&@] | \\/ | (?<=\d)[,:](?=\d) | ['’](?!(?:s|re|ve|ll|d|m)\b) ) \w{1,40} ){0,7}
      (?:\.(?=,|\s+[\w(&]))?
    | \S\p{M}{0,8}
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
# Treebank escapes and typographic marks are read as their plain forms.
_ESCAPES = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PLAIN_MARKS = str.maketrans("“”„‘’`", "\"\"\"'''", "\\") | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
_CUT_PREFERENCE = {".": 3, "!": 3, "?": 3, ";": 2, ":": 2, ",": 1}
_MAX_PIECE_CHARACTERS = 2000
_WORDS_AT_ONCE = 10_000
_TOKENS_PER_WORD = 12  # the encoder sees this much of a long word; slots hold all of it

SHAPES = ("special", "lower", "title", "upper", "mixed", "caseless")

Word = tuple[int, ...]  # its token ids


class Piece(NamedTuple):
    """A sentence, or part of an over-long one, as a model reads it."""

    spans: list[Span]  # each word's place in the caller's text
    words: list[str]
    token_ids: list[int]
    shape_ids: list[int]  # the letter case of each token's word
    word_starts: list[int]  # each word's first token
    encoder: "WordEncoder"

    def word_tokens(self) -> list[Word]:
        end = len(self.shape_ids) - self.shape_ids[self.word_starts[0] :].count(0)
        return [tuple(self.token_ids[start:stop]) for start, stop in pairwise([*self.word_starts, end])]


def word_spans(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    return list(_lazy_word_spans(text, start, end))


def _lazy_word_spans(text: str, start: int, end: int | None) -> Iterator[Span]:
    return ((start + match.start(), start + match.end()) for match in _WORD.finditer(text[start:end]))


def plain_form(word: str) -> str:
    return _ESCAPES.get(word) or word.translate(_PLAIN_MARKS) or word


def _shape(word: str) -> str:
    if word.islower():
        return "lower"
    if word.isupper():
        return "upper"
    if word[0].isupper():
        return "title"
    return "mixed" if word.lower() != word else "caseless"


class WordEncoder:
    """Tokenises word by word, so pre-tokenised and natural text give the same ids and each word is done once."""

    def __init__(self, tokenizer: Tokenizer, max_length: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.to_str())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        probe = self._tokenizer.encode("a")
        first = probe.special_tokens_mask.index(0)
        last = len(probe.ids) - probe.special_tokens_mask[::-1].index(0)
        self._opening, self._closing = probe.ids[:first], probe.ids[last:]
        self._room = max_length - len(self._opening) - len(self._closing)
        self._encode_word = lru_cache(maxsize=2**17)(self._encode_new_word)

    def __reduce__(self) -> tuple[type, tuple[Tokenizer, int]]:
        """Leave the cache out, so that `Dataset.map` can hash a pipeline and send it to other processes."""
        return type(self), (self._tokenizer, self._room + len(self._opening) + len(self._closing))

    def _encode_new_word(self, typed: str) -> tuple[str, list[int], list[int]]:
        word = plain_form(typed)
        # The space marks a word's start for byte-level vocabularies. Invisible characters give no token at all.
        ids = self._tokenizer.encode(" " + word, add_special_tokens=False).ids[: min(_TOKENS_PER_WORD, self._room)]
        ids = ids or self._tokenizer.encode(" _", add_special_tokens=False).ids[:1]
        return word, ids, [SHAPES.index(_shape(word))] * len(ids)

    def tokens_of(self, word: str) -> Word:
        return tuple(self._encode_word(word)[1])

    def word_of(self, tokens: Word) -> str:
        return self._tokenizer.decode(list(tokens)).strip()

    def pieces(self, text: str, start: int = 0, end: int | None = None) -> Iterator[Piece]:
        """Every word of the sentence is in exactly one piece."""
        unread = _lazy_word_spans(text, start, end)
        spans: list[Span] = []
        while more := list(islice(unread, _WORDS_AT_ONCE)):
            spans += more
            *done, last = self.pieces_of_words([text[first:stop] for first, stop in spans], spans)
            yield from done
            if len(more) < _WORDS_AT_ONCE:
                yield last
                return
            spans = last.spans  # it may go on
        yield from self.pieces_of_words([text[first:stop] for first, stop in spans], spans)

    def pieces_of_words(self, words: Sequence[str], spans: list[Span]) -> Iterator[Piece]:
        encoded = list(map(self._encode_word, words))
        first = 0
        while first < len(words):
            stop, size, limit = first, 0, spans[first][0] + _MAX_PIECE_CHARACTERS
            while (
                stop < len(words) and (size := size + len(encoded[stop][1])) <= self._room and spans[stop][1] <= limit
            ):
                stop += 1
            if stop < len(words):
                cuts = range((first + stop) // 2 + 1, stop + 1)
                stop = max(cuts, key=lambda cut: (_CUT_PREFERENCE.get(words[cut - 1][-1], 0), cut))
            token_ids, shape_ids, word_starts = [*self._opening], [0] * len(self._opening), []
            for _, ids, shapes in encoded[first:stop]:
                word_starts.append(len(token_ids))
                token_ids += ids
                shape_ids += shapes
            token_ids += self._closing
            shape_ids += [0] * len(self._closing)
            plain_words = [word for word, _, _ in encoded[first:stop]]
            yield Piece(spans[first:stop], plain_words, token_ids, shape_ids, word_starts, self)
            first = stop


def pad(rows: Sequence[Sequence[int]], filler: int = 0) -> np.ndarray:
    array = np.full((len(rows), max(map(len, rows), default=0)), filler, dtype=np.int64)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def model_inputs(pieces: Sequence[Piece]) -> dict[str, np.ndarray]:
    return {
        "input_ids": pad([piece.token_ids for piece in pieces]),
        "attention_mask": pad([[1] * len(piece.token_ids) for piece in pieces]),
        "shape_ids": pad([piece.shape_ids for piece in pieces]),
        "word_starts": pad([piece.word_starts for piece in pieces], -1),
    }
