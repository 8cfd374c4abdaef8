"""Turn a tuple into minimal binary facts, each true on its own. docs/triples.md gives the rules, with examples."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .distributing import distributed
from .qualifiers import qualifies
from .shedding import holds_clause, named, only_restricts, shed
from .statements import Reading, Statement

PREPOSITIONS = set(
    "about above across after against along alongside among around as at before behind below beneath beside between "
    "beyond by despite during for from in inside into like near of off on onto outside over per since through "
    "throughout to toward towards under until upon via with within without".split()
)
TIME = re.compile(
    r"\b(?:1\d{3}|20\d\d)s?\b|\b(?:january|february|march|april|june|july|august|september|october|november|december|"
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|today|tomorrow|tonight|century|ago|may \d+|\d+ may|"
    r"(?:last|next|this) (?:year|month|week|spring|summer|autumn|fall|winter|night))\b|^may$"
)
_LEADING = PREPOSITIONS | set(
    "because when while whenever once than that out up due prior next instead away back".split()
)
_BEFORE_LEAD = set("only just even mainly mostly primarily largely shortly soon early late well long".split())
_DETACHABLE = set(
    "in at on near during since from for with by to into against under across through within along "
    "above throughout after before".split()
)
_SETTING = {"in", "on", "at", "by", "near", "during"}
_NEEDS_NO_PLACE = re.compile(
    r"\b(?:(?:is|are|was|were|been|be) (?:\w+ )?(?!based|involved|interested|focused)(?:\w+ed|born|"
    r"built|held|made|sold|"
    r"written|shot|found)|died|lived|worked|arrived|studied|taught|opened|occurred|began|ended|premiered|settled) \w+$"
)
# "Tied the grant to an audit" does not say "tied the grant". A bar parts the verb from what follows its object.
_NEEDS_COMPLEMENT = re.compile(
    r"\b(?:put|plac|bas|blam|keep|kept)(?:e|e?s|ed)?\|"
    r"|\b(?:ti|link|connect|regard|describ|consider|call|nam|prevent|turn|compar|attribut|deem|declar|render|view|treat|"
    r"order|requir|allow|forc|ask|urg|enabl|caus|expect|want|persuad|encourag|stop|stopp|barr|bann|discourag)(?:e|e?s|ed)?\|(?:to|as|into|with|from|)$"
    r"|\b(?:refer\w* to|rang\w+ from)\|"
)
# A phrase that holds one of these says something else without what follows it.
_INCOMPLETE = re.compile(
    r"\b(?:first|second|third|last|only|most|least|best|worst|\w{3,}est|same|more|less|than|between|from|such|no|few|"
    r"little|any|all|every|too|so|up|close|due|able|similar|one|part|role|way|access|lot|number|kind|type|and|or)\b"
)
_COMPOUND = re.compile(
    r"(?:in (?:order to|response to|addition to|(?:exchange|return) for|(?:favou?r|front|spite|terms|honou?r) of)"
    r"|on (?:behalf|top|the basis) of|as a result of|(?:compared|according) (?:to|with)|depending on) "
)
_PLAIN_ADVERBS = set("then later again there here now once first still instead rather thus however often too".split())
_IDIOM = re.compile(r"\bt(?:ake|akes|aken|aking|ook) (?:place|part)$")
_LIMITING = {"only", "except", "without", "unless", "rarely", "seldom", "hardly", "few"}
_OPENS_NO_MANNER = PREPOSITIONS | _LIMITING
_FURTHER_SHARE = 0.6  # of its tuple's score, for a triple that also rests on a further argument's attachment


class Triple(NamedTuple):
    subject: list[int]
    relation: list[int]
    object: list[int]
    score: float
    unsaid: str = ""  # a preposition that ends the relation, and is not in the text


def triples_of(statement: Statement, reading: Reading, typed: Sequence[str], negated: bool) -> Iterator[Triple]:
    words = [word.lower() for word in typed]
    if only_restricts(statement, words):
        return
    others = [other for other in reading.statements if other is not statement]
    slots = (statement.object, *statement.arguments)
    closed = [index for slot in slots if holds_clause(slot, others, words) for index in slot]

    def minimal(slot: list[int], is_subject: bool = False) -> list[int]:
        if negated or not slot or slot[0] in closed:
            return slot
        slot = shed(slot, others, words, is_subject)
        return named(slot, others, typed) if statement.relation else slot

    for one in distributed(statement, reading.lists, words, negated, closed):
        one = one._replace(
            subject=minimal(one.subject, True), object=minimal(one.object), arguments=list(map(minimal, one.arguments))
        )
        yield from _binary(one, words, typed, negated, closed)


def _binary(
    statement: Statement, words: list[str], typed: Sequence[str], negated: bool, closed: list[int]
) -> Iterator[Triple]:
    def text(indices: list[int]) -> str:
        return " ".join([words[index] for index in indices])

    subject, relation, object_, score = statement.subject, statement.relation, statement.object, statement.score
    further: list[list[int]] = []
    for argument in statement.arguments:
        if qualifies(text(argument)):
            relation = sorted(relation + argument)
        elif text(argument) in ("me", "you", "him", "her", "it", "us", "them") and object_ and argument < object_:
            relation = relation + argument  # "gave her a map"
        elif words[argument[0]] in ("who", "which") or PREPOSITIONS.issuperset(text(argument).split()):
            continue
        elif not _is_manner(argument, words) or not (object_ or further):
            further.append(argument)
    # In text order, but what stands before the verb comes last.
    further.sort(key=lambda argument: argument[0] < statement.anchor)
    if not object_ and further:
        lead, object_ = _parted(further.pop(0), words)
        relation = relation + lead
    elif object_ and words[object_[0]] in PREPOSITIONS and relation and words[relation[-1]] not in PREPOSITIONS:
        lead, object_ = _parted(object_, words)
        relation = relation + lead
    is_limited = any(words[part[0]] in _LIMITING for part in (subject, *further))
    if further and (negated or is_limited):  # "did not pay in 2021" does not say "did not pay"
        lead, last = _parted(further[-1], words)
        yield Triple(subject, [*relation, *object_, *(i for part in further[:-1] for i in part), *lead], last, score)
        return
    if not negated and statement.relation and object_ and object_[0] not in closed:
        object_, *detached = _detached(object_, words, typed)
        further = detached + further
    if further and further[0][0] == object_[-1] + 1:
        lead, complement = _parted(further[0], words)
        is_idiom = _IDIOM.search(text(relation + object_))
        if is_idiom or (
            _NEEDS_COMPLEMENT.search(f"{text(relation)}|{text(lead)}") and not TIME.search(text(complement))
        ):
            relation, object_, further = relation + object_ + lead, complement, further[1:]
    yield Triple(subject, relation, object_, score)
    is_setting = bool(relation) and words[relation[-1]] in _SETTING
    stands_alone = is_setting and bool(
        TIME.search(text(object_[:4])) or _NEEDS_NO_PLACE.search(f"{statement.added_words} {text(relation)}")
    )
    for argument in further:
        lead, rest = _parted(argument, words)
        stem = relation[:-1] if stands_alone and text(lead) in _SETTING else relation + object_
        # "the town where she lives" leaves its "in" unsaid, and "the town in which she lives" puts it after.
        after = words[rest[-1] + 1 : rest[-1] + 4] if not lead and rest[-1] < subject[0] else []
        after_at = rest[-1] + 1 + (after[:1] == [","])
        if after and words[after_at] in PREPOSITIONS and "which" in after:
            lead = [after_at]
        unsaid = "in" if after and words[after_at] in ("where", "when") else ""
        yield Triple(subject, stem + lead, rest, score * _FURTHER_SHARE, unsaid)


def _is_manner(argument: list[int], words: list[str]) -> bool:
    """A bare adverb, which names nothing that a graph could hold."""
    last = words[argument[-1]]
    is_adverb = last in _PLAIN_ADVERBS or (last.endswith("ly") and last not in ("july", "italy", "family"))
    return len(argument) <= 2 and is_adverb and words[argument[0]] not in _OPENS_NO_MANNER


def _parted(argument: list[int], words: list[str]) -> tuple[list[int], list[int]]:
    """An argument's opening prepositions, and the rest."""
    if compound := _COMPOUND.match(" ".join([words[index] for index in argument[:5]])):
        return argument[: compound[0].count(" ")], argument[compound[0].count(" ") :]
    size = int(len(argument) > 2 and words[argument[0]] in _BEFORE_LEAD and words[argument[1]] in _LEADING)
    while size < len(argument) - 1 and words[argument[size]] in _LEADING:
        word = words[argument[size]]
        is_amount = word in ("about", "around", "over", "under", "up") or words[argument[size + 1]] in ("least", "most")
        if (size and is_amount) or (word == "that" and (size or len(argument) < 4)):
            break
        size += 1
    return argument[:size], argument[size:]


def _detached(phrase: list[int], words: list[str], typed: Sequence[str]) -> list[list[int]]:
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
