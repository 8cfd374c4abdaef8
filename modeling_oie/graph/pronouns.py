"""Resolve third-person pronouns with a linear ranker, and abstain when it is unsure."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from modeling_oie.graph.entities import PRONOUNS, Entity, Mention

FILE = Path(__file__).with_name("pronoun_weights.json")  # train_scripts/pronoun_weights.py makes it

Candidate = tuple[Mention | None, list[str]]  # an entity's latest mention by name or noun, or none; and its cues
Weights = Mapping[str, Mapping[str, float]]  # for each group of pronouns, of each cue
Chooser = Callable[[Mention, list[Candidate]], Mention | None]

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
# GUM's biographies teach a return to the main person, even past another's name. Elsewhere that is a guess.
_PASSES_OVER_RIVAL = "passes over ('name', True)"
_EMPTY_IT = re.compile(
    r"(?:\s*(?:is|was|'s|’s|has|would|will|may|can|seems?|appears?|takes|took))(?: \S+){0,5}? (to|"
    r"that|whether|if|for)\b"
)


def resolve_pronouns(mentions: Iterable[Mention], choose: Chooser | None = None) -> None:
    """A resolved pronoun takes its antecedent's entity."""
    flat = {part: None for mention in mentions for part in (mention, *mention.parts)}
    seen: list[Mention] = []
    counts: Counter[Entity] = Counter()
    named: dict[Entity, Mention] = {}
    for mention in sorted(flat, key=lambda mention: (mention.start, -mention.end)):
        if mention.entity.kind != "pronoun":
            named[mention.entity] = mention
        elif pronoun := PRONOUNS.get(mention.text.lower()):
            candidates = list(_candidates(mention, pronoun, seen[-_MOST_MENTIONS:], counts, named))
            if antecedent := (choose or shipped_chooser())(mention, candidates):
                mention.antecedent, mention.entity = antecedent, antecedent.entity
                mention.entity.pronoun = pronoun
        seen.append(mention)
        counts[mention.entity] += 1


def _candidates(
    mention: Mention, pronoun: str, seen: Sequence[Mention], counts: Counter[Entity], named: Mapping[Entity, Mention]
) -> Iterator[Candidate]:
    group = group_of(mention)
    histories: dict[Entity, list[Mention]] = {}
    lost = "none"
    for earlier in reversed(seen):
        entity = earlier.entity
        if mention.sentence - earlier.sentence > _REACH[group]:
            break
        if lost == "none" and len(earlier.text) <= 10 and PRONOUNS.get(earlier.text.lower()) == pronoun:
            lost = f"{entity.kind == 'pronoun'} {min(mention.sentence - earlier.sentence, 2)}"
        if entity.sort not in _FITTING[pronoun]:
            continue
        is_contrary = entity.pronoun not in ("", pronoun) and {pronoun, entity.pronoun} != {"it", "they"}
        is_thing = group == "person" and entity.sort == "thing" and entity.kind != "name"
        if earlier.end <= mention.start and not is_contrary and not is_thing:
            histories.setdefault(entity, []).append(earlier)
    record = mention.record
    following = record["sentence"][mention.end - record["offsets"]["sentence"][0] :]
    empty = _EMPTY_IT.match(following) if pronoun == "it" else None
    is_quoted = bool(record["context"])
    cues = ["", mention.role, f"lost {lost}", f"empty {empty and empty[1]}", f"quoted {is_quoted}"]
    speaks = any(earlier.entity.sort == "speaker" for earlier in seen[-12:])
    yield None, [f"none {cue}" for cue in (*cues, f"speech {speaks}")]
    commonest = max(histories, key=counts.__getitem__, default=None)
    first_subject = next((one for one, some in histories.items() if any(m.role == "subject" for m in some)), None)
    passes_over = f"passes over {first_subject and (first_subject.kind, first_subject.sort in ('male', 'female'))}"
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
            "nearest subject" if entity is first_subject else passes_over,
            f"after {link} {latest.role == 'subject'} {distance == 0}",
            f"lately {min(len(history), 4)}",
            f"rivals {min(len(histories), 5)}",
            f"speaks {in_quotation} {bool(_SAYING.search(latest.record['relation'])) and latest.role == 'subject'}",
            f"begins {first if (first := latest.text.partition(' ')[0].lower()) in _DETERMINERS else ''}",
            f"same verb {latest.role == mention.role and latest.record['relation'] == record['relation']}",
            f"opens {latest.start - own['sentence'][0] < 2}",
        ]
        yield named[entity], cues


def group_of(pronoun: Mention) -> str:
    return {"he": "person", "she": "person"}.get(form := PRONOUNS[pronoun.text.lower()], form)


def chooser(weights: Weights, threshold: float) -> Chooser:
    tables = {group: defaultdict(float, own) for group, own in weights.items()}

    def choose(pronoun: Mention, candidates: list[Candidate]) -> Mention | None:
        weight_of = tables[group_of(pronoun)].__getitem__
        odds = [math.exp(sum(map(weight_of, cues))) for _, cues in candidates]
        best, cues = candidates[odds.index(max(odds))]
        return best if max(odds) >= threshold * sum(odds) and _PASSES_OVER_RIVAL not in cues else None

    return choose


@cache
def shipped_chooser() -> Chooser:
    settings: dict[str, Any] = json.loads(FILE.read_bytes())
    return chooser(settings["weights"], settings["threshold"])
