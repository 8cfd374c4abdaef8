"""Lists: each coordinator with its conjuncts. Words that all conjuncts share lie outside them."""

from collections.abc import Iterator, Sequence

from modeling_oie.datasets_scripts.labeller.clauses import is_finite
from modeling_oie.datasets_scripts.labeller.phrases import is_plural, phrase, trimmed
from modeling_oie.datasets_scripts.schema import Listing
from modeling_oie.datasets_scripts.trees import Token

_COORDINATORS = {"and", "or", "nor", "as"}  # the last "as" of "as well as"
_SINGLE_THINGS = {"ORG", "WORK_OF_ART", "EVENT", "LAW", "GPE", "LOC", "FAC", "PRODUCT", "CARDINAL", "QUANTITY", "MONEY"}
_BETWEEN_MEMBERS = {"finally", "also", "then", "later", "even", "especially"}
_ALWAYS_SHARED = {"former", "alleged", "late", "other", "many", "several", "various", "only"}


def label_lists(tree: Sequence[Token]) -> list[Listing]:
    """Clauses and finite verbs are left out, since each has a tuple of its own."""
    found = []
    for first in tree:
        if first.dep == "conj" or not first.first("conj"):
            continue
        members = list(_members(first))
        links = [link for member in members for link in member.each("cc") if first.index < link.index]
        links = [link for link in links if link.index < members[-1].index]
        if links and links[-1].word in _COORDINATORS and _is_list(members, links[-1]):
            spans = [[words[0].start, words[-1].end] for words in _conjuncts(members) if words]
            if len(spans) == len(members):
                found.append(Listing(anchor=links[-1].start, conjuncts=spans))
    return found


def is_misparsed_member(noun: Token) -> bool:
    """spaCy often takes the "valves" of "pumps, valves and pipes" for an apposition."""
    if noun.dep != "appos":
        return False
    head, before = noun.head, noun.subtree()[0].previous
    if not before or before.word != "," or noun.is_name != head.is_name:
        return False
    if noun.is_name and (noun.entity != head.entity or noun.entity == "GPE"):
        return False  # "Lima, Peru, and Quito"
    is_inside = any(other.index > noun.index for other in head.each("conj"))
    is_rest = any(member.first("cc") for member in _members(noun)) and not head.first("nummod")
    return is_inside or (is_rest and bool(noun.first("det")) == bool(head.first("det")))


def _members(token: Token) -> Iterator[Token]:
    yield token
    for other in token.each("conj"):
        if other.index > token.index:
            yield from _members(other)


def _is_list(members: list[Token], link: Token) -> bool:
    first = members[0]
    if link.entity in _SINGLE_THINGS or any(member.is_verb and is_finite(member) for member in members):
        return False
    # "red and blue cars" are two kinds, but "a black and white film" is one thing.
    return first.dep not in {"amod", "nmod", "compound", "nummod"} or is_plural([first.head])


def _conjuncts(members: list[Token]) -> Iterator[list[Token]]:
    first, last = members[0], members[-1]
    are_bare = all(member.tag in {"NN", "NNS"} and not member.first("det", "poss", "nummod") for member in members[1:])
    for member, following in zip(members, [*members[1:], None], strict=True):
        outside = member.each("cc", "conj", "preconj", "case", "mark")
        outside += [word for word in member.each("advmod") if word.word in _BETWEEN_MEMBERS]
        if member is first and are_bare:
            outside += member.each("det", "poss", "predet")
            outside += [word for word in member.each("amod") if word.word in _ALWAYS_SHARED]
        if member is last and are_bare and first.tag.startswith("NN") and first.subtree()[-1] is last.subtree()[-1]:
            has_own = any(child.dep == "prep" for other in members[:-1] for child in other.children)
            outside += [word for word in member.each("prep") if word.word == "of" and not has_own]
        if member is first and member.is_verb and not last.first("aux"):
            outside += member.each("aux", "nsubj")
        words = phrase(member, outside)
        yield trimmed([word for word in words if following is None or word.index < following.subtree()[0].index])
