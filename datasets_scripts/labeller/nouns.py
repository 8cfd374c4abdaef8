"""Facts that nouns carry: appositions, places, titles, possessives, examples and lifetimes."""

import re
from collections.abc import Sequence
from itertools import takewhile

from modeling_oie.datasets_scripts.labeller.facts import Fact
from modeling_oie.datasets_scripts.labeller.phrases import (
    bare_phrase,
    continues_name,
    is_bracketed,
    is_enclosing_place,
    is_plural,
    is_set_off,
    opens_examples,
    phrase,
)
from modeling_oie.datasets_scripts.trees import Token

_OFFICES = set(
    "president chairman chairwoman director minister secretary senator governor mayor king queen emperor professor "
    "general judge justice chancellor ceo executive officer leader captain coach manager founder bishop pope".split()
)
_OWNERS = {"ORG", "GPE"}
_SITES = {"EVENT", "ORG", "FAC", "GPE", "LOC"}
_YEARS = re.compile(r"\((?:\w+ ){0,2}(?:\w+, )?\d{3,4} ?[-–] ?(?:\w+ ){0,2}(?:\w+, )?\d{3,4}\)")


def noun_fact(token: Token, tree: Sequence[Token]) -> Fact | None:
    if is_enclosing_place(token):
        return Fact(
            token, bare_phrase(token.head, [token]), [], bare_phrase(token, token.each("appos")), added_words="is in"
        )
    if token.word == "(" and token.previous and token.previous.entity == "PERSON":
        return _lifetime(token, tree)
    if token.dep == "prep" and _is_noun(token.head) and token.index > token.head.index:
        return _examples(token) or _site(token)
    if token.dep == "appos":
        return _apposition(token)
    if token.dep == "case" and token.tag == "POS":
        return _possession(token)
    if token.dep in {"compound", "nmod"} and token.head.entity == "PERSON" and token.entity != "PERSON":
        return _title(token, tree)
    return None


def _is_noun(token: Token) -> bool:
    return token.tag.startswith("NN") or (token.tag == "CD" and bool(token.first("prep")))


def _apposition(noun: Token) -> Fact | None:
    described = noun.head
    if not _is_noun(noun) or not _is_noun(described) or continues_name(noun) or noun.index < described.index:
        return None
    if (noun.is_name and described.is_name and noun.first("conj")) or (
        is_bracketed(noun) and noun.entity in {"DATE", "GPE"}
    ):
        return None  # a list, or an aside that renames nothing
    if any(token.word in {"not", "e.g.", "especially", "particularly", "mostly", "mainly"} for token in noun.children):
        return None
    first = bare_phrase(described, described.children_from(noun))
    second = phrase(noun)
    if not is_set_off(noun) and not noun.is_name:
        return None
    if noun.first("conj") and described.tag == "NNS" and any(link.word == "and" for link in noun.subtree()):
        return Fact(noun, first, [], second, added_words="include")  # "two rivers, the Inn and the Lech"
    if noun.is_name and not described.is_name:
        first, second = second, first
    return Fact(noun, first, [], second, added_words="are" if is_plural(first) and is_plural(second) else "is")


def _possession(mark: Token) -> Fact | None:
    owner, owned = mark.head, mark.head.head
    if owner.dep != "poss" or not _is_noun(owner) or owner.entity in {"DATE", "TIME"}:
        return None
    if not owner.is_name and not any(word.word == "the" or word.dep == "poss" for word in owner.children):
        return None  # "a master's degree" and "children's books" name kinds
    if (
        owned.is_name
        or owned.first("prep", "acl")
        or any(token.tag in {"JJS", "RBS"} or token.entity == "ORDINAL" for token in owned.subtree())
    ):
        return None  # "St Paul's Cathedral", "Rome's loss of Gaul" and "Peru's largest lake" are no belongings
    return Fact(mark, phrase(owner, [mark]), [], bare_phrase(owned, [owner, *owned.each("appos")]), added_words="has")


def _examples(link: Token) -> Fact | None:
    """ "metals such as zinc", "three firms, including Velt"."""
    group, examples = link.head, link.first("pobj")
    if not opens_examples(link) or not examples or any(word.word in {"no", "any"} for word in group.each("det")):
        return None
    return Fact(link, bare_phrase(group, group.children_from(link)), [], phrase(examples), added_words="include")


def _site(link: Token) -> Fact | None:
    """ "the Velt Museum in Lyon"."""
    site, place = link.head, link.first("pobj")
    if link.word not in {"in", "near"} or link.entity or not site.is_name or site.entity not in _SITES:
        return None
    if not place or place.entity not in {"GPE", "LOC"} or place.first("conj"):
        return None
    return Fact(link, bare_phrase(site, site.children_from(link)), [link], phrase(place), added_words="is")


def _lifetime(bracket: Token, tree: Sequence[Token]) -> Fact | None:
    """ "Ivo Hart (1901–1977)". Two years that lie closer together are more likely a reign or a term."""
    inside = list(takewhile(lambda token: token.word != ")", tree[bracket.index + 1 :]))
    text = "(" + " ".join(token.word for token in inside).replace(" ,", ",") + ")"
    years = [int(year) for year in re.findall(r"\d{3,4}", text)]
    if not _YEARS.fullmatch(text) or years[-1] - years[0] < 30:
        return None
    name = list(takewhile(lambda token: token.entity == "PERSON", reversed(tree[: bracket.index])))
    return Fact(bracket, name, [], inside, added_words="lived")


def _title(title: Token, tree: Sequence[Token]) -> Fact | None:
    """ "Altrix chairman Piet Roos", "keyboardist Ana Vega"."""
    person = title.head
    name = list(tree[title.index + 1 : person.index + 1])
    if not name or any(token.entity != "PERSON" for token in name) or not (title.tag == "NN" or title.word in _OFFICES):
        return None
    described = [token for token in bare_phrase(person) if token.index <= title.index and token.tag != "DT"]
    owner = [token for token in described if token.entity in _OWNERS and token is not title]
    role = [token for token in described if token not in owner and token.tag != "POS"]
    if owner:
        return Fact(title, name, role, owner, added_words="is … of")
    return Fact(title, name, [], described, added_words="is")
