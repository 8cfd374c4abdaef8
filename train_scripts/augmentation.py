"""Respell an example as people also write: other letter case, headlines, spaced hyphens, citations, odd names."""

import re
from random import Random

from modeling_oie.english import ARTICLES
from modeling_oie.statements import Coordination, Statement
from modeling_oie.train_scripts.alignment import UNPARSED
from modeling_oie.train_scripts.examples import Example
from modeling_oie.words import WordEncoder

_HEADLINE_WORDS = 16
_ODD_NAMES = (".{}", ".{}", "{}.io", "{}.js", "{} !", "{} + +", "{} #", "@ {}", "# {}", "{}-3", "{}_2", "e{}", "{} ®")
_CONTRACTED = {"not": ["n't"], "are": ["'re"], "have": ["'ve"], "will": ["'ll"]}


def respelled(example: Example, encoder: WordEncoder, random: Random, rate: float) -> Example:
    """Each change is made to a share of the examples between `rate` and three times that."""
    # What each word becomes, and what is put after it without a label.
    forms = [[word] for word in example.piece.words]
    insertions: dict[int, list[str]] = {}
    is_headline = len(forms) <= _HEADLINE_WORDS and random.random() < 3 * rate
    for change_case in (str.lower, str.upper):
        if random.random() < rate:
            forms = [[change_case(form[0])] for form in forms]
    if is_headline:
        forms = [[word[0].upper() + word[1:] if len(word) > 2 else word] for (word,) in forms]
    if random.random() < 2 * rate:
        forms = [list(filter(None, re.split(r"(?<=\w)(-)(?=\w)", form[0]))) for form in forms]
    stops = [index - 1 for index, form in enumerate(forms) if index and form in (["."], [","])]
    if stops and random.random() < rate:
        insertions[random.choice(stops)] = _citation(random)
    if random.random() < rate and (nouns := _plain_nouns(example)):
        index = random.choice(nouns)
        forms[index] = random.choice(_ODD_NAMES).format("".join(forms[index])).split()
    if random.random() < rate:
        forms = [_CONTRACTED.get(form[0], form) if len(form) == 1 else form for form in forms]
    for statement in example.statements:
        link = statement.subject[0] - 1
        if link - 1 in statement.context and forms[link] == ["that"] and random.random() < 3 * rate:
            forms[link] = []  # "They allege [that] he lied"
    if len(forms) > 1 and forms[-1] == ["."] and (is_headline or random.random() < 3 * rate):
        forms[-1] = []
    if is_headline:
        forms = [[] if form and form[0].lower() in ARTICLES and len(form) == 1 else form for form in forms]

    words: list[str] = []
    moved = []
    for index, form in enumerate(forms):
        moved.append(range(len(words), len(words) + len(form)))
        words += form + insertions.get(index, [])
    pieces = list(encoder.pieces_of_words(words, [(0, 0)] * len(words)))
    if len(pieces) != 1 or not all(moved[statement.anchor] for statement in example.statements):
        return example

    def move(indices: list[int]) -> list[int]:
        return [new for index in indices for new in moved[index]]

    statements = [
        Statement(
            move(old.subject),
            move(old.relation),
            move(old.object),
            list(map(move, old.arguments)),
            move(old.context),
            old.added_words,
            moved[old.anchor][0],
            old.score,
        )
        for old in example.statements
    ]
    lists = example.lists and [
        Coordination(moved[old.coordinator][0], list(map(move, old.conjuncts)))
        for old in example.lists
        if moved[old.coordinator]
    ]
    parse = [UNPARSED] * len(words) if example.parse else []
    for places, (tag, dependency, head) in zip(moved, example.parse, strict=False):
        if places and head >= 0 and moved[head]:
            parse[places[-1]] = tag, dependency, moved[head][-1]
    return Example(pieces[0], statements, move(example.unsure_words), lists, parse)


def _citation(random: Random) -> list[str]:
    if random.random() < 0.3:
        authors = random.choice(["Ito et al.", "Berg and Okoro", "Marsh", "see Duval", "Li & Novak"])
        return f"( {authors} , {random.randint(1970, 2025)} )".split()
    forms = random.choices(["{}", "{}", "{}-{}", "{} – {}"], k=random.choice((1, 1, 2, 3)))
    return f"[ {' , '.join(form.format(*sorted(random.sample(range(1, 60), 2))) for form in forms)} ]".split()


def _plain_nouns(example: Example) -> list[int]:
    """The words of short subjects and objects, which are seldom anything but nouns and adjectives."""
    slots = [slot for one in example.statements for slot in (one.subject, one.object) if len(slot) <= 3]
    words = example.piece.words
    return [index for slot in slots for index in slot if len(words[index]) > 4 and words[index].isalpha()]
