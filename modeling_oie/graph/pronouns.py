"""Resolve third-person pronouns with a linear ranker, and abstain when it is unsure."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from modeling_oie.graph.entities import PRONOUNS, Entity, Mention

FILE = Path(__file__).with_name("pronoun_weights.json")  # train_scripts/pronoun_weights.py makes it

_REACH = {"person": 12, "it": 2, "they": 3}  # in sentences
_MOST_MENTIONS = 100
_FITTING = {
    "he": {"male", "person", "unknown", "thing"},
    "she": {"female", "person", "unknown", "thing"},
    "it": {"thing", "group", "place", "unknown", "plural"},
    "they": {"plural", "people", "group", "unknown", "person"},
}
_LINKS = {"that", "and", "but", "because", "when", "as", "if", "said", "of", "to", "in", "for", "with"}
_DETERMINERS = {"the", "a", "an", "this", "these", "his", "her", "its", "their", "no"}
_SAYING = re.compile(r"\b(?:said|says|told|stated|explained|added|wrote|noted|commented)\b")
_EMPTY_IT = re.compile(
    r"(?:\s*(?:is|was|'s|’s|has|would|will|may|can|seems?|appears?|takes|took))(?: \S+){0,5}? (to|"
    r"that|whether|if|for)\b"
)


class Candidate(NamedTuple):
    mention: Mention | None  # an entity's latest mention by name or noun; None stands for abstaining
    cues: list[str]
    is_guess: bool = False


Weights = Mapping[str, Mapping[str, float]]  # for each group of pronouns, of each cue
Chooser = Callable[[Mention, list[Candidate]], Mention | None]


def resolve_pronouns(mentions: Iterable[Mention], choose: Chooser | None = None) -> None:
    """`mentions` are in text order. A resolved pronoun takes its antecedent's entity."""
    seen: list[Mention] = []
    counts: dict[Entity, int] = defaultdict(int)
    named: dict[Entity, Mention] = {}
    for mention in mentions:
        if mention.entity.kind != "pronoun":
            named[mention.entity] = mention
        elif pronoun := PRONOUNS.get(mention.text.lower()):
            recent = seen[-_MOST_MENTIONS:]
            candidates = [_abstaining(mention, pronoun, recent)]
            candidates += _antecedents(mention, pronoun, _histories(mention, pronoun, recent), counts, named)
            if antecedent := (choose or shipped_chooser())(mention, candidates):
                mention.antecedent, mention.entity = antecedent, antecedent.entity
                mention.entity.pronoun = pronoun
        seen.append(mention)
        counts[mention.entity] += 1


def _within_reach(mention: Mention, seen: Sequence[Mention]) -> Iterator[Mention]:
    """The nearest first."""
    furthest = mention.sentence - _REACH[group_of(mention)]
    return takewhile(lambda earlier: earlier.sentence >= furthest, reversed(seen))


def _histories(mention: Mention, pronoun: str, seen: Sequence[Mention]) -> dict[Entity, list[Mention]]:
    """Each entity that the pronoun could stand for, with its mentions."""
    histories: dict[Entity, list[Mention]] = {}
    fitting, is_person = _FITTING[pronoun], pronoun in ("he", "she")
    for earlier in _within_reach(mention, seen):
        if (entity := earlier.entity).sort in fitting and earlier.end <= mention.start:
            is_contrary = entity.pronoun not in ("", pronoun) and {pronoun, entity.pronoun} != {"it", "they"}
            if not is_contrary and not (is_person and entity.sort == "thing" and entity.kind != "name"):
                histories.setdefault(entity, []).append(earlier)
    return histories


def _abstaining(mention: Mention, pronoun: str, seen: Sequence[Mention]) -> Candidate:
    record = mention.record
    last = next((one for one in _within_reach(mention, seen) if PRONOUNS.get(one.text.lower()) == pronoun), None)
    lost = f"{last.entity.kind == 'pronoun'} {min(mention.sentence - last.sentence, 2)}" if last else "none"
    empty = pronoun == "it" and _EMPTY_IT.match(record["sentence"], mention.end - record["offsets"]["sentence"][0])
    speaks = any(earlier.entity.sort == "speaker" for earlier in seen[-12:])
    cues = ["", mention.role, f"lost {lost}", f"empty {empty[1] if empty else None}", f"speech {speaks}"]
    return Candidate(None, [f"none {cue}" for cue in (*cues, f"quoted {bool(record['context'])}")])


def _antecedents(
    mention: Mention,
    pronoun: str,
    histories: dict[Entity, list[Mention]],
    counts: Mapping[Entity, int],
    named: Mapping[Entity, Mention],
) -> Iterator[Candidate]:
    record = mention.record
    commonest = max(histories, key=counts.__getitem__, default=None)
    first_subject = next((one for one, some in histories.items() if any(m.role == "subject" for m in some)), None)
    rival = first_subject and (first_subject.kind, first_subject.sort in ("male", "female"))
    before = record["sentence"][: mention.start - record["offsets"]["sentence"][0]]
    in_quotation = (before.count('"') + before.count("“") + before.count("”")) % 2 == 1
    link = before.rstrip().rpartition(" ")[2].lower()
    link = link if link in _LINKS else "start" if not before.strip() else "other"
    for rank, (entity, history) in enumerate(histories.items()):
        latest = history[0]
        distance = min(mention.sentence - latest.sentence, 3)
        subject = next((earlier for earlier in history if earlier.role == "subject"), None)
        own = latest.record["offsets"]
        cues = [
            f"{entity.kind} {entity.sort}",
            f"rank {min(rank, 4)}",
            f"{latest.role} at {distance}",
            f"subject at {subject and min(mention.sentence - subject.sentence, 3)}",
            f"count {min(counts[entity].bit_length(), 4)}",
            f"was {entity.pronoun == pronoun}",
            f"pronoun {bool(latest.antecedent)} at {min(distance, 2)}",
            f"for {mention.role} {latest.role == 'subject'} at {min(distance, 2)}",
            f"same clause {mention.role} {latest.role == 'subject' and own['subject'] == record['offsets']['subject']}",
            f"commonest {entity is commonest} {entity.kind == 'name'}",
            "nearest subject" if entity is first_subject else f"passes over {rival}",
            f"after {link} {latest.role == 'subject'} {distance == 0}",
            f"lately {min(len(history), 4)}",
            f"rivals {min(len(histories), 5)}",
            f"speaks {in_quotation} {bool(_SAYING.search(latest.record['relation'])) and latest.role == 'subject'}",
            f"begins {first if (first := latest.text.partition(' ')[0].lower()) in _DETERMINERS else ''}",
            f"same verb {latest.role == mention.role and latest.record['relation'] == record['relation']}",
            f"opens {latest.start - own['sentence'][0] < 2}",
        ]
        # GUM's biographies teach a return to the main person, even past another's name. Elsewhere that is a guess.
        yield Candidate(named[entity], cues, entity is not first_subject and rival == ("name", True))


def group_of(pronoun: Mention) -> str:
    return {"he": "person", "she": "person"}.get(form := PRONOUNS[pronoun.text.lower()], form)


def chooser(weights: Weights, threshold: float) -> Chooser:
    tables = {group: defaultdict(float, own) for group, own in weights.items()}

    def choose(pronoun: Mention, candidates: list[Candidate]) -> Mention | None:
        weight_of = tables[group_of(pronoun)].__getitem__
        odds = [math.exp(sum(map(weight_of, cues))) for _, cues, _ in candidates]
        best = candidates[odds.index(max(odds))]
        return best.mention if max(odds) >= threshold * sum(odds) and not best.is_guess else None

    return choose


@cache
def shipped_chooser() -> Chooser:
    settings: dict[str, Any] = json.loads(FILE.read_bytes())
    return chooser(settings["weights"], settings["threshold"])
