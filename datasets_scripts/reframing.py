"""Put plain sentences into frames that are rare in the corpora: denials, asides, conditions and questions.

The frames are model-written. Their results are parsed and labelled like any other text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

# A short clause with no commas, parted at its first auxiliary.
_CLAUSE = re.compile(
    r"(?P<subject>(?!(?:In|On|At|By|For|As|If|When|After|But|And|So|During|Often)\b)[A-Z][\w'-]*(?: [\w'-]+){0,4}?)"
    r" (?P<auxiliary>is|are|was|were|has|have|had|can|will|may) (?P<rest>[\w'-]+(?: [\w'-]+){0,9})\."
)
_SPEAKERS = (
    "officials,the company,a spokeswoman,his lawyers,researchers,the ministry,Mr. Adler,Kowalski,witnesses,analysts,"
    "the report,local residents,she,the prosecutor,Dr. Imai,one study,the union,investors,her family,the agency"
).split(",")
_SAYING = "said,claimed,warned,argued,insisted,believed,suggested,explained,admitted,noted,feared,reported".split(",")
_DOUBTING = (
    "denied,doubted,disputed,alleged,suspected,assumed,pretended,hoped,imagined,did not say,could not confirm,"
    "never claimed,refused to believe,rejected the idea,dismissed reports,found no proof,wrongly stated,speculated"
).split(",")
_ACTS = "confirmed,denied,accepted,rejected,signed,opposed,supported,published,read,funded,owned,sold".split(",")
_THINGS = "the offer,the contract,these figures,the proposal,the letter,its findings,the new rules,the land".split(",")
_FRAMES = (
    "{subject}, {speaker} {said}, {auxiliary} {rest}.",
    "{subject} {auxiliary}, {speaker} {said}, {rest}.",
    "{subject}, according to {speaker}, {auxiliary} {rest}.",
    "{a}, {speaker} {said}.",
    "{speaker} {doubted} that {a}.",
    "{speaker} {doubted} that {a} and that {b}.",
    "it is {untrue} that {a}.",
    "in {whose} {view}, {a}.",
    "{speaker} {asked} {a}.",
    "{a} {condition} {b}.",
    "{condition} {b}, {a}.",
    "{inverted}, {b}.",
    "{auxiliary} {subject} {rest}?",
    "either {a} or {b}.",
    "{speaker} neither {act} nor {other_act} {thing}.",
    "{speaker} never {act} {thing}, nor {other_act} it.",
)
_FILLERS = {
    "speaker": _SPEAKERS,
    "said": _SAYING,
    "doubted": _DOUBTING,
    "act": _ACTS[:6],
    "other_act": _ACTS[6:],
    "thing": _THINGS,
    "untrue": ["false", "not true", "unlikely", "doubtful", "possible", "rumoured", "a myth", "not certain"],
    "whose": ["his", "her", "their", "the author's", "the court's", "our"],
    "view": ["view", "opinion"],
    "asked": ["asked whether", "wondered if", "did not know whether", "questioned whether", "asked if"],
    "condition": ["if", "unless", "provided that", "as long as", "only if", "assuming that", "so long as"],
}


def reframed(sentences: Iterable[str]) -> Iterator[str]:
    """One new sentence for each sentence that is a short, plain clause."""
    previous = None
    cases: Counter[str] = Counter()  # tells a name from a word that only has a capital for coming first
    for original in sentences:
        cases.update(original.split()[1:])
        if not (match := _CLAUSE.fullmatch(original)):
            continue
        random, parts = Random(match[0]), match.groupdict()
        first = original.split()[0]
        if cases[first.lower()] > cases[first]:
            parts["subject"] = parts["subject"][0].lower() + parts["subject"][1:]
        clause = "{subject} {auxiliary} {rest}".format(**parts)
        is_copula = parts["auxiliary"] in ("is", "are", "was", "were")
        inverted = "had {subject} {rest}" if parts["auxiliary"].startswith("ha") else "should {subject} {rest}"
        if is_copula:
            inverted = random.choice(["should {subject} be {rest}", "had {subject} been {rest}"])
        fillers = {name: random.choice(choices) for name, choices in _FILLERS.items()}
        if previous:
            frame = random.choice(_FRAMES).replace("{inverted}", inverted)
            sentence = frame.format(**parts, **fillers, a=clause, b=previous)
            yield sentence[0].upper() + sentence[1:]
        previous = clause
