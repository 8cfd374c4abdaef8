"""Dependency trees, in the label scheme of spaCy's English models."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

# start, end, Penn tag, lemma, dependency label, index of the head, entity type
TokenRow = tuple[int, int, str, str, str, int, str]


@dataclass(eq=False)
class Token:
    index: int
    start: int
    end: int
    word: str  # in lower case
    tag: str
    lemma: str
    dep: str
    entity: str
    head: Token = field(init=False, repr=False)  # a root is its own head
    previous: Token | None = field(default=None, repr=False)
    following: Token | None = field(default=None, repr=False)
    children: list[Token] = field(default_factory=list, repr=False)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP")

    @property
    def is_punctuation(self) -> bool:
        return self.dep == "punct" or self.word == "-" or self.tag in {",", ".", ":", "``", "''", "-LRB-", "-RRB-"}

    def each(self, *deps: str) -> list[Token]:
        return [child for child in self.children if child.dep in deps]

    def first(self, *deps: str) -> Token | None:
        return next((child for child in self.children if child.dep in deps), None)

    def children_from(self, start: Token) -> list[Token]:
        return [child for child in self.children if child.index >= start.index]

    def subtree(self) -> list[Token]:
        tokens = [self]
        for token in tokens:
            tokens.extend(token.children)
        return in_order(tokens)

    def ancestors(self) -> Iterator[Token]:
        token = self
        while token.head is not token:
            token = token.head
            yield token


def in_order(tokens: Sequence[Token]) -> list[Token]:
    return sorted(set(tokens), key=lambda token: token.index)


def build_tree(sentence: str, rows: Sequence[TokenRow]) -> list[Token]:
    tokens = [
        Token(index, start, end, sentence[start:end].lower().replace("’", "'"), tag, lemma.lower(), dep, entity)
        for index, (start, end, tag, lemma, dep, _, entity) in enumerate(rows)
    ]
    for token, row in zip(tokens, rows, strict=True):
        token.head = tokens[row[5]]
        if token.head is not token:
            token.head.children.append(token)
    for before, after in pairwise(tokens):
        before.following, after.previous = after, before
    return tokens
