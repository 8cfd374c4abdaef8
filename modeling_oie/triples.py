"""Turn a tuple into minimal binary facts, each true on its own. docs/triples.md gives the rules, with examples."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .distributing import distributed, is_list_member
from .english import PREPOSITIONS, TIME
from .links import detached, parted
from .qualifiers import qualifies
from .shedding import holds_clause, named, only_restricts, shed
from .statements import Reading, Statement

_SETTING = {"in", "on", "at", "by", "near", "during"}
_NEEDS_NO_PLACE = re.compile(
    r"\b(?:(?:is|are|was|were|been|be) (?:\w+ )?(?!based|involved|interested|focused)"
    r"(?:\w+ed|born|built|held|made|sold|written|shot|found)"
    r"|died|lived|worked|arrived|studied|taught|opened|occurred|began|ended|premiered|settled) \w+$"
)
# "Tied the grant to an audit" does not say "tied the grant". A bar parts the verb from what follows its object.
_NEEDS_COMPLEMENT = re.compile(
    r"\b(?:put|plac|bas|blam|keep|kept)(?:e|e?s|ed)?\|"
    r"|\b(?:ti|link|connect|regard|describ|consider|call|nam|prevent|turn|compar|attribut|deem|declar|render|view|treat"
    r"|order|requir|allow|forc|ask|urg|enabl|caus|expect|want|persuad|encourag|stop|stopp|barr|bann|discourag|inspir"
    r"|accus|depriv|replac|provid|subject|expos)(?:e|e?s|ed)?\|(?:to|as|into|with|from|of|$)"
    r"|\b(?:refer\w* to|rang\w+ from)\||\bt(?:ell|ells|old)\|that"
)
_IDIOM = re.compile(
    r"\b(?:t(?:ake|akes|aken|aking|ook) (?:place|part|care|advantage|charge|hold)|g[ai]v\w+ (?:rise|way|birth)"
    r"|casts? doubt|ma[dk]\w+ \w+ way|pa[iy]\w* attention|in (?:league|charge|line|touch|love|contact)"
    r"|(?:is|are|was|were) (?:\w+ )?home)$"
)
# A bare adverb names nothing that a graph could hold.
_ADVERB = re.compile(
    r"(?:(?:very|more|most|so|too|quite|far|much|even|soon|\w+ly(?<!only)) )?"
    r"(?:(?!only|rarely|hardly|july|italy|sicily|family)\w{2,}ly|\w+wards?|then|later|earlier|again|there|here|now|once"
    r"|first|still|instead|rather|thus|however|often|sometimes|too|though|either|both|well|thereafter|together|back)"
)
# Words that tie a sentence to its neighbours, and clauses that have triples of their own.
_NAMES_NOTHING = re.compile(
    r"(?:at (?:least|first|last|times|the(?: same)? time|th(?:is|at) point)|as (?:a whole|well|a result|such)|after all"
    r"|in (?:addition|fact|turn|general|particular|contrast|practice|short|effect|the end)"
    r"|in (?:(?:this|that|any) (?:case|way))"
    r"|by (?:then|contrast|comparison)|for (?:example|instance)|of course|on the other hand|from time to time|so far"
    r")$"
    r"|(?:who|which|so (?:the|an?|he|she|it|they|we|you|i|there|that))\b"
)
_DEGREES = {"only", "mostly", "mainly", "largely", "primarily", "partly", "partially", "almost", "nearly"}
_CLAUSE_LINKS = {"as", "after", "before", "until"}
_LIMITING = {"only", "except", "without", "unless", "rarely", "seldom", "hardly", "few"}
_OBJECT_PRONOUNS = {"me", "him", "it", "us", "them"}
_FURTHER_SHARE = 0.6  # of its tuple's score, for a triple that also rests on a further argument's attachment


class Triple(NamedTuple):
    subject: list[int]
    relation: list[int]
    object: list[int]
    score: float
    unsaid: str = ""  # a preposition that ends the relation, and is not in the text


class TripleMaker:
    """For the statements of one piece."""

    def __init__(self, reading: Reading, typed: Sequence[str]) -> None:
        self.reading, self.typed, self.words = reading, typed, [word.lower() for word in typed]
        self.verbs = {one.anchor for one in reading.statements if self.words[one.anchor] not in PREPOSITIONS}

    def triples(self, statement: Statement, negated: bool) -> Iterator[Triple]:
        words, lists = self.words, self.reading.lists
        others = [other for other in self.reading.statements if other is not statement]
        if only_restricts(statement, others, words) or is_list_member(statement, lists):
            return
        slots = (statement.object, *statement.arguments)
        closed = {index for slot in slots if holds_clause(slot, others, words) for index in slot}

        def minimal(slot: list[int], is_subject: bool = False) -> list[int]:
            if negated or not slot or slot[0] in closed:
                return slot
            slot = shed(slot, others, words, is_subject)
            return named(slot, others, self.typed) if statement.relation else slot

        for subject, relation, object_, arguments, *_ in distributed(statement, lists, words, negated, closed):
            main = Triple(minimal(subject, True), relation, minimal(object_), statement.score)
            main, further = self._main_and_further(main, list(map(minimal, arguments)), statement.anchor, closed)
            # "Did not pay in 2021" does not say "did not pay".
            if further and (negated or any(words[part[0]] in _LIMITING for part in (main.subject, *further))):
                between = [index for part in (main.object, *further[:-1]) for index in part]
                yield self._extended(main, main.relation + between, further[-1], 1.0)
                continue
            is_plain_verb = relation and main.relation == relation and words[relation[-1]] not in PREPOSITIONS
            if not main.object:
                if self._text(main.relation[-1:]) != "by":  # its agent was missed
                    yield main
            elif main.object[0] in closed and is_plain_verb:
                yield main  # a report is too long for a relation: "argued in; the article"
                yield from (self._extended(main, relation, argument, _FURTHER_SHARE) for argument in further)
            else:
                if not negated and relation and main.object[0] not in closed:
                    main, further = self._cut_to_size(main, further)
                yield main
                yield from self._further_triples(main, further, statement.added_words)

    def _text(self, indices: list[int]) -> str:
        return " ".join([self.words[index] for index in indices])

    def _main_and_further(
        self, main: Triple, arguments: list[list[int]], anchor: int, closed: set[int]
    ) -> tuple[Triple, list[list[int]]]:
        """The first fact, with its preposition on the relation, and the arguments that each add one."""
        words, (subject, relation, object_, score, _) = self.words, main
        further: list[list[int]] = []
        adverbs: list[list[int]] = []
        for argument in arguments:
            text = self._text(argument)
            is_recipient = object_ and anchor < argument[0] and argument[-1] + 1 == object_[0]  # "gave her a map"
            if text == "only" and object_[-1:] == [argument[0] - 1]:
                object_ = object_ + argument
            elif qualifies(text) or text in _DEGREES:
                relation = sorted(relation + argument)
            elif _ADVERB.fullmatch(text):
                adverbs.append(argument)
            elif is_recipient and words[argument[0]] not in PREPOSITIONS:
                relation = relation + argument
            elif _NAMES_NOTHING.match(text) or PREPOSITIONS.issuperset(text.split()):
                continue
            elif argument[0] not in self.verbs or not (object_ or further):
                further.append(argument)
        # In text order, but what stands before the verb comes last.
        further.sort(key=lambda argument: argument[0] < anchor)
        if not object_ and further:
            return self._extended(Triple(subject, relation, [], score), relation, further[0], 1.0), further[1:]
        if not object_:
            object_ = next((adverb for adverb in adverbs if adverb[0] > anchor), [])
        opens_with_link = object_ and words[object_[0]] in PREPOSITIONS and object_[0] > anchor
        is_report = opens_with_link and object_[0] in closed and words[object_[0]] not in _CLAUSE_LINKS
        if opens_with_link and not is_report and relation and words[relation[-1]] not in PREPOSITIONS:
            lead, object_ = parted(object_, words)
            relation = relation + lead
        elif object_ and relation and relation[-1] + 1 == object_[0] and object_[0] not in closed:
            lead, rest = parted([relation[-1], *object_], words)  # "in" and "response to the news"
            if words[relation[-1]] in PREPOSITIONS and len(lead) > 1 and words[lead[1]] not in PREPOSITIONS:
                relation, object_ = relation + lead[1:], rest
        return Triple(subject, relation, object_, score), further

    def _cut_to_size(self, main: Triple, further: list[list[int]]) -> tuple[Triple, list[list[int]]]:
        """The object lets go of a second fact, unless the verb says nothing without it."""
        object_, *second = self._doer_and_deed(main) or detached(main.object, self.words, self.typed)
        main, further = Triple(main.subject, main.relation, object_, main.score), second + further
        if further and further[0][0] == object_[-1] + 1:
            lead, complement = parted(further[0], self.words)
            is_needed = _NEEDS_COMPLEMENT.search(f"{self._text(main.relation)}|{self._text(lead)}")
            if (is_needed and not TIME.search(self._text(complement))) or _IDIOM.search(
                self._text(main.relation + object_)
            ):
                return Triple(main.subject, main.relation + object_ + lead, complement, main.score), further[1:]
        return main, further

    def _doer_and_deed(self, main: Triple) -> list[list[int]]:
        """The two parts of the object in "allowed them to leave" and "declared him king"."""
        words = [self.words[index] for index in main.object]
        at = words.index("to") if "to" in words[1:-1] else int(words[0] in _OBJECT_PRONOUNS and len(words) > 1)
        if not 0 < at <= 4 or self.words[main.relation[-1]] in PREPOSITIONS:
            return []
        is_asked_for = _NEEDS_COMPLEMENT.search(f"{self._text(main.relation)}|to")
        return [main.object[:at], main.object[at:]] if is_asked_for else []

    def _further_triples(self, main: Triple, further: list[list[int]], added_words: str) -> Iterator[Triple]:
        relation = main.relation
        # One time or place needs no other: "was born in Geneva", "was born in 1950".
        stands_alone = (
            further
            and relation
            and self.words[relation[-1]] in _SETTING
            and (
                TIME.search(self._text(main.object[:4]))
                or _NEEDS_NO_PLACE.search(f"{added_words} {self._text(relation)}")
            )
        )
        for argument in further:
            is_setting = stands_alone and self.words[argument[0]] in _SETTING
            yield self._extended(
                main, relation[:-1] if is_setting else relation + main.object, argument, _FURTHER_SHARE
            )

    def _extended(self, main: Triple, stem: list[int], argument: list[int], share: float) -> Triple:
        lead, rest = parted(argument, self.words)
        unsaid = ""
        if not lead and rest[-1] < main.subject[0]:
            # "The town where she lives" leaves its "in" unsaid, and "the town in which she lives" puts it after.
            at = rest[-1] + 1 + (self.words[rest[-1] + 1] == ",")
            if self.words[at] in PREPOSITIONS and self.words[at + 1 : at + 2] in (["which"], ["whom"]):
                lead = [at] if at not in stem else []
            elif self.words[at] in ("where", "when"):
                unsaid = "in"
        return Triple(main.subject, stem + lead, rest, main.score * share, unsaid)
