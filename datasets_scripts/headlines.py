"""Cut parsed sentences down to headlines and headings. A parser misreads those, so each keeps its sentence's tree."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from modeling_oie.datasets_scripts.trees import Token, build_tree, in_order

_MOST_WORDS = 11
_IN_CLAUSE = ("nsubj", "nsubjpass", "dobj", "prt", "xcomp")
_IN_PHRASE = ("compound", "amod", "nummod", "quantmod", "poss", "case", "pobj", "cc", "conj")
# A headline made without one of these would need it.
_TOO_INVOLVED = ("neg", "ccomp", "expl", "acomp", "attr", "oprd", "dative", "csubj")


def headlines(sentence: str, tree: Sequence[Token]) -> Iterator[tuple[str, list[Token]]]:
    """One for each plain clause, such as "Storm Batters Towns", and now and then a heading, which has no verb."""
    random = Random(sentence)
    for token in tree:
        if token.is_verb and (wording := _headline_verb(token, random)):
            words = _kept(token, random) + [word for word in token.children if word in wording]
            if 3 <= len(words) <= _MOST_WORDS and all(word.tag[0] not in "WP" or word.tag == "POS" for word in words):
                yield _written(sentence, in_order(words), token, wording, random)
        elif token.tag.startswith("NN") and token.first("compound", "conj") and random.random() < 0.1:
            words = in_order(_kept(token, random))
            if 2 <= len(words) <= _MOST_WORDS and not any(word.is_verb for word in words):
                yield _written(sentence, words, token, {}, random)


def _headline_verb(verb: Token, random: Random) -> dict[Token, tuple[str, str]]:
    """The words that change, each with its new spelling and tag. Empty if the clause makes no headline."""
    subject = verb.first("nsubj", "nsubjpass")
    if not subject or not subject.tag.startswith("NN") or verb.lemma in ("be", "have") or verb.first(*_TOO_INVOLVED):
        return {}
    if any(other.lemma == "be" or len(other.each("aux", "auxpass")) > 1 for other in verb.each("xcomp")):
        return {}
    if subject.dep == "nsubjpass":
        return {verb: (verb.word, verb.tag)} if random.random() < 0.4 else {}
    if (helper := verb.first("aux")) and helper.tag == "MD":
        return {helper: ("to", "TO"), verb: (verb.lemma, "VB")}
    if subject.tag.endswith("S") or subject.first("conj"):
        return {verb: (verb.lemma, "VBP")}
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|z|o)$", r"\1e", verb.lemma))
    return {verb: (stem + "s", "VBZ")}


def _kept(head: Token, random: Random) -> list[Token]:
    words = [head]
    for word in words:
        links = word.each("prep", "agent")[:1]
        for child in word.children:
            is_wanted = child.dep in (_IN_CLAUSE if word.is_verb else _IN_PHRASE)
            is_needed = word.is_verb and not word.first("dobj")
            is_linked = child in links and child.first("pobj") and child.index > word.index
            if (
                (is_wanted and child.tag != "PRP$")
                or (child.tag == "TO" and word.dep == "xcomp")
                or (is_linked and (is_needed or random.random() < 0.4))
            ):
                words.append(child)
    return words


def _written(
    sentence: str, words: list[Token], root: Token, wording: dict[Token, tuple[str, str]], random: Random
) -> tuple[str, list[Token]]:
    is_title = random.random() < 0.55
    text, rows = "", []
    for word in words:
        typed, tag = wording.get(word) or (sentence[word.start : word.end], word.tag)
        if not text or (is_title and (len(typed) > 3 or tag not in ("IN", "TO", "CC", "POS"))):
            typed = typed[:1].upper() + typed[1:]
        text += typed if tag == "POS" or not text else f" {typed}"
        dependency, head = ("ROOT", word) if word is root else (word.dep, word.head)
        rows.append((len(text) - len(typed), len(text), tag, word.lemma, dependency, words.index(head), word.entity))
    return text, build_tree(text, rows)
