"""What each argument of one document stands for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from modeling_oie.english import COPULAS
from modeling_oie.graph.names import Name, defined_acronyms, is_personal, key_words, names_in, short_forms
from modeling_oie.graph.word_classes import words_of

PRONOUNS = {
    word: forms.split()[0]
    for forms in ("he him his himself", "she her hers herself", "it its itself", "they them their theirs themselves")
    for word in forms.split()
}
_POINTING = set("this that these those which who one some others both all each many most there here".split())
_POSSESSIVE = re.compile(r"\b(?:[Hh]is|[Hh]er|[Ii]ts|[Tt]heir)\b(?= \w)")
_LANGUAGE = re.compile(r"[ -]+(?:language|word|dialect|translation|speak)")
_WRAPPING = re.compile(r"(?:(?:[Tt]he|THE|[Aa]n?) )?[\"“`' ]*")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{2}")
_HEAD_END = re.compile(r" (?:of|in|on|at|for|from|with|by|to|that|who|which)\b| ?[,(]")
_PLURAL = re.compile(r"[^su'’i]s")
_TITLE_SORTS = dict.fromkeys(("mr", "sir", "lord"), "male") | dict.fromkeys(
    ("mrs", "ms", "miss", "dame", "lady"), "female"
)
_NOUN_SORTS = {
    noun: sort
    for sort, nouns in {
        "male": "man boy father son husband brother uncle nephew king prince emperor duke spokesman "
        "grandfather dad guy",
        "female": "woman girl mother daughter wife sister aunt niece queen princess actress spokeswoman widow mum mom",
    }.items()
    for noun in nouns.split()
}


@dataclass(eq=False, slots=True)
class Entity:
    label: str
    kind: str  # name, time, phrase or pronoun
    sort: str  # what pronoun may stand for it: male, female, person, place, group, plural, thing and so on
    words: tuple[str, ...] = ()
    sentence: str = ""  # of its first mention
    forms: dict[str, None] = field(default_factory=dict)
    pronoun: str = ""  # the one that has stood for it
    node: str = ""  # its id, once it is in a graph


@dataclass(eq=False, slots=True)
class Mention:
    start: int
    end: int
    text: str
    sentence: int  # its number, among those with facts
    role: str  # subject, object, attribute, possessor or inner
    entity: Entity
    record: Any  # the first that has it
    parts: list["Mention"] = field(default_factory=list)  # names and possessive pronouns within it
    antecedent: "Mention | None" = None


def find_mentions(records: Sequence[Any]) -> list[tuple[Mention, Mention | None]]:
    """The subject and the object of each triple of one document. Pronouns are not yet resolved."""
    arguments: dict[tuple[int, str], tuple[Any, str, int, tuple[Name, ...]]] = {}
    acronyms: dict[str, str] = {}
    number, latest, is_headline = -1, None, False
    for record in records:
        if (opening := record["offsets"]["sentence"][0]) != latest:
            number, latest, is_headline = number + 1, opening, not _LOWER_CASE_WORD.search(record["sentence"])
            acronyms.update(defined_acronyms(record["sentence"]))
        for slot in ("subject", "object"):
            if (pieces := record["offsets"][slot]) and (key := (pieces[0][0], record[slot])) not in arguments:
                opens = not record["sentence"][: key[0] - opening].strip("\"“‘'`( ")
                arguments[key] = record, slot, number, names_in(key[1], opens, is_headline)
    # A headline may use a surname before the text gives the full name.
    in_prose = [name for record, *_, found in arguments.values() if record["sentence"][-1] == "." for name in found]
    names = _Names([name for *_, found in arguments.values() for name in found], in_prose, acronyms)
    mentions = {key: names.mention(key[1], *argument) for key, argument in arguments.items()}
    return [
        (
            mentions[record["offsets"]["subject"][0][0], record["subject"]],
            mentions[record["offsets"]["object"][0][0], record["object"]] if record["object"] else None,
        )
        for record in records
    ]


def in_text_order(ends: Sequence[tuple[Mention, Mention | None]]) -> list[Mention]:
    """Each mention once, with those inside it."""
    wholes = {end: None for pair in ends for end in pair if end}
    return sorted([*wholes, *(part for end in wholes for part in end.parts)], key=lambda one: (one.start, -one.end))


class _Names:
    """One entity for a name, its unambiguous short forms and its acronym; and one for each other spelling."""

    def __init__(self, names: Sequence[Name], in_prose: Sequence[Name], acronyms: dict[str, str]) -> None:
        self.entities: dict[tuple[str, ...], Entity] = {}
        self.phrases: dict[str, Entity] = {}
        for short, full in acronyms.items():
            words = key_words(full)
            entity = self.entities.setdefault(words, Entity(full, "name", _sort_of_name(words, ""), words))
            self.entities[key_words(short)] = entity
        titles = defaultdict(set)
        for name in names:
            titles[name.words].add(_TITLE_SORTS.get(name.title, "person") if name.title else "")
        first = {name.words: place for place, name in reversed(list(enumerate(in_prose)))}
        longer: dict[tuple[str, ...], set[Entity]] = defaultdict(set)
        for name in sorted({name.words: name for name in reversed(names)}.values(), key=lambda name: -len(name.words)):
            titled = min(titles[name.words] - {""}, default="")
            sort = "time" if name.is_date else _sort_of_name(name.words, titled)
            fuller = list(longer.get(name.words, ()))
            # "Mrs Lind" is not Tom Lind, and "Paris" is not always Paris Hilton.
            differs = fuller and {sort, fuller[0].sort} == {"male", "female"}
            own = Entity(name.label, "time" if name.is_date else "name", sort, name.words)
            # A text gives a name in full first: "Quenu and his wife, Lisa Quenu" are two people.
            is_early = fuller and first.get(name.words, len(in_prose)) < first.get(fuller[0].words, 0)
            is_short = len(fuller) == 1 and not differs and not is_early and sort != "place"
            entity = self.entities.setdefault(name.words, fuller[0] if is_short else own)
            if entity.sort == "unknown" and titled:
                entity.sort = titled
            for form in () if name.is_date else short_forms(name):
                longer[form].add(entity)

    def mention(self, text: str, record: Any, slot: str, sentence: int, names: tuple[Name, ...]) -> Mention:
        pieces = record["offsets"][slot]
        is_attribute = slot == "object" and record["relation"] in COPULAS

        def part(start: int, end: int, role: str, entity: Entity) -> Mention:
            at = _in_document(start, pieces)
            entity.sentence = entity.sentence or record["sentence"]
            return Mention(at, _in_document(end - 1, pieces) + 1, text[start:end], sentence, role, entity, record)

        role, lower = "attribute" if is_attribute else slot, text.lower()
        if (lower in PRONOUNS and text != "IT") or lower in _POINTING:
            return part(0, len(text), role, Entity(text, "pronoun", "pronoun"))
        bare = text[_WRAPPING.match(text).end() :].rstrip("\"”' ")  # type: ignore[union-attr]
        is_one_name = len(names) == 1 and names[0].end - names[0].start >= len(bare.rstrip(".!"))
        known = self.entities.get(names[0].words if is_one_name else key_words(bare))
        if known and (is_one_name or not bare.islower() or len(known.words) > 1):
            if known.sort == "adjective" and text == bare and not is_attribute:
                known = self._language(known)
            known.forms[names[0].label if is_one_name else bare] = None
            return part(0, len(text), role, known)
        owners = list(_POSSESSIVE.finditer(text))
        # Whose "his mill" is depends on the place, so such a phrase is shared by no other.
        if owners or not (entity := self.phrases.get(bare.lower())):
            entity = self.phrases[bare.lower()] = Entity(text, "phrase", _sort_of_phrase(lower))
        whole = part(0, len(text), role, entity)
        for name in names:
            owns = text[name.end : name.end + 3].lstrip().startswith(("'", "’"))
            inner = self.entities[name.words]
            if inner.sort == "adjective" and _LANGUAGE.match(text, name.end):
                inner = self._language(inner)
            inner.forms[name.label] = None
            whole.parts.append(part(name.start, name.end, "possessor" if owns else "inner", inner))
        whole.parts += [part(*match.span(), "possessor", Entity(match[0], "pronoun", "pronoun")) for match in owners]
        return whole

    def _language(self, nationality: Entity) -> Entity:
        """The "French" of "sang in French" is not that of "a French singer"."""
        words = (*nationality.words, "language")
        return self.entities.setdefault(words, Entity(nationality.label, "name", "thing", words))


def _in_document(index: int, pieces: Sequence[Sequence[int]]) -> int:
    """The offset of a character of a slot, whose pieces are joined by one space."""
    for start, end in pieces:
        if index <= end - start:
            return start + index
        index -= end - start + 1
    return pieces[-1][1] - 1


@lru_cache(maxsize=2**16)
def _sort_of_name(words: tuple[str, ...], titled: str) -> str:
    if titled in ("male", "female"):
        return titled
    if len(words) == 1 or is_personal(words):
        for sort in ("male", "female"):
            if words[0] in words_of(sort):
                return sort
        if titled or words[-1] in words_of("surname"):
            return "person"
    if words[0] in _NOUN_SORTS and len(words) > 1 and words[1] not in words_of("common"):
        return _NOUN_SORTS[words[0]]
    for kind, sort in (("place", "place"), ("adjective", "adjective"), ("organisation", "group"), ("group", "group")):
        if words[-1] in words_of(kind):
            return "plural" if sort == "adjective" and words[-1].endswith("ns") else sort
    if words[-1] in words_of("common") or "of" in words:
        return "plural" if words[-1].endswith("s") and "of" not in words else "thing"
    return "unknown"


def _sort_of_phrase(phrase: str) -> str:
    if phrase in ("i", "me", "we", "us", "you"):
        return "speaker"
    opening = _HEAD_END.split(phrase, 1)[0]
    head = opening.rpartition(" ")[2]
    if " and " in opening or head in ("people", "men", "women", "children") or _PLURAL.fullmatch(head[-2:]):
        return "people" if head in words_of("person") else "plural"
    if head in _NOUN_SORTS or head in words_of("person"):
        return _NOUN_SORTS.get(head, "person")
    return "group" if head in words_of("group") else "thing" if phrase.count(" ") < 8 else "long"
