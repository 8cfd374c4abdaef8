"""Where a phrase parts into the words that join the relation and the thing that they lead to."""

import re
from collections.abc import Sequence

from .english import ARTICLES, POSSESSIVES, PREPOSITIONS

_LEADING = PREPOSITIONS | set(
    "because when while whenever once than that out up due prior next instead away back except using regarding "
    "ahead together thanks contrary subject following excluding including concerning unlike notwithstanding".split()
)
_BEFORE_LEAD = set("just even soon early late well long sometimes often also both first later all".split())
_COMPOUND = re.compile(
    r"(?:in (?:order to|response to|addition to|(?:accordance|compliance|collaboration|conjunction|connection) with"
    r"|(?:exchange|return) for|(?:favou?r|front|spite|terms|honou?r|memory|charge) of)"
    r"|on (?:behalf|top|the basis) of|as a result of|as part of|by means of|(?:compared|according) (?:to|with)"
    r"|with (?:respect|regard) to|regardless of|(?:depending|based) on|(?:north|south|east|west)\w* of) "
)
_NUMBER = re.compile(r"[$£€]|(?!1\d{3}$|20\d\d$)\d|(?:half|one|two|three|four|five|ten)\b")
_AMOUNTS = {"about", "around", "over", "under", "up"}
_INFINITIVE = re.compile(r"(?!(?:all|half|both|such|whom?|which|what)$)[a-z]+(?:[a-rt-z]|ss)")
_OPENS_OBJECT = ARTICLES | POSSESSIVES | {"another", "this", "these", "those", "them", "him", "it", "some", "several"}
_DETACHABLE = set(
    "in at on near during since from for with by to into against under across through within along "
    "above throughout after before".split()
)
# A phrase that holds one of these says something else without what follows it.
_INCOMPLETE = re.compile(
    r"\b(?:first|second|third|last|only|most|least|best|worst|\w{3,}est|same|more|less|than|between|from|such|no|few|"
    r"little|any|all|every|too|so|up|close|due|able|similar|one|part|role|way|access|lot|number|kind|type|and|or)\b"
)


def parted(argument: list[int], words: list[str]) -> tuple[list[int], list[int]]:
    """An argument's opening prepositions, and the rest."""
    if len(argument) > 2 and (compound := _COMPOUND.match(" ".join([words[index] for index in argument[:5]]))):
        size = compound[0].count(" ")
    else:
        first = words[argument[0]]
        if first in ("about", "around") and len(argument) > 1 and _NUMBER.match(words[argument[1]]):
            return [], argument  # "is about 60 percent"
        is_adverb = first in _BEFORE_LEAD or first.endswith("ly")
        size = int(is_adverb and len(argument) > 2 and words[argument[1]] in _LEADING)
        while size < len(argument) - 1 and (word := words[argument[size]]) in _LEADING:
            is_amount = word in _AMOUNTS or words[argument[size + 1]] in ("least", "most")
            if (size and is_amount) or (word == "that" and (size or len(argument) < 4)):
                break
            size += 1
    if size and size + 2 < len(argument) and _takes_object(*[words[index] for index in argument[size - 1 : size + 2]]):
        size += 1
    return argument[:size], argument[size:]


def _takes_object(link: str, word: str, following: str) -> bool:
    """Whether `word` is a verb, as in "to fund the trip" and "by selling its stake"."""
    is_verb = word.endswith("ing") or (link == "to" and bool(_INFINITIVE.fullmatch(word)))
    return is_verb and following in _OPENS_OBJECT and word not in _OPENS_OBJECT and not word.endswith("thing")


def detached(phrase: list[int], words: list[str], typed: Sequence[str]) -> list[list[int]]:
    """Part "a plant in Gdansk", which holds two facts."""
    for position in range(1, len(phrase) - 1):
        index = phrase[position]
        if words[index] in _DETACHABLE:
            head = " ".join([words[other] for other in phrase[:position]])
            is_name = typed[index][0].isupper() or '"' in head
            is_bound = words[index - 1] == "-" or words[index + 1] == "-" or head[-1].isdigit() or head.endswith("ed")
            if is_name or is_bound or _INCOMPLETE.search(head) or (words[index] == "to" and typed[index + 1].islower()):
                break
            return [phrase[:position], phrase[position:]]
    return [phrase]
