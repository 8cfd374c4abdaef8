"""Training examples: a sentence's words with its statements, in a form that suits any model family."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from modeling_oie.datasets_scripts.user_data import Located
from modeling_oie.decoding import MINOR_WORDS
from modeling_oie.linear_form import END, Written, written_form
from modeling_oie.statements import Coordination, Statement
from modeling_oie.syntax import Syntax
from modeling_oie.train_scripts.alignment import Unaligned, WordLabels, align, align_lists, align_parse
from modeling_oie.words import Piece, WordEncoder

# For each word of a piece, how likely a trained model finds it to head a predicate.
AnchorHints = Callable[[Piece], list[float]]


@dataclass
class Example:
    piece: Piece
    statements: list[Statement] = field(default_factory=list)
    unsure_words: list[int] = field(default_factory=list)  # may head a tuple that could not be aligned
    lists: list[Coordination] | None = None  # None where the data does not label them
    parse: list[WordLabels] = field(default_factory=list)  # empty where the data has none
    pos: list[str] | None = None  # parts of speech, kept from their first use
    syntax: Syntax | None = None  # likewise

    @property
    def length(self) -> int:
        return len(self.piece.token_ids)

    @property
    def targets(self) -> int:
        return len(self.statements)

    @property
    def weight(self) -> int:
        return len(self.piece.words)

    @property
    def content(self) -> object:
        return self.piece.token_ids, self.statements


def written_tuples(examples: Sequence[Example], triples_only: bool) -> list[tuple[int, Written]]:
    """What a generator should write, each with its example's number. With no statement, it ends at once."""
    return [
        (row, written)
        for row, example in enumerate(examples)
        for written in [written_form(one, example.piece, triples_only) for one in example.statements] or [[END]]
    ]


# Raises Unaligned for a statement that a family cannot learn, given those that the example already has.
Check = Callable[[Statement, Example], None]


def one_per_predicate(statement: Statement, example: Example) -> None:
    if any(other.anchor == statement.anchor for other in example.statements):
        predicate = example.piece.words[statement.anchor]
        raise Unaligned(f"another tuple has the predicate {predicate!r}, and the model gives one tuple for each")


@dataclass(frozen=True)
class Problem:
    place: str
    sentence: str
    subject: str
    relation: str
    object: str
    reason: str


def make_examples(
    rows: Iterable[Located],
    encoder: WordEncoder,
    templates: Sequence[str] | None,
    hints: AnchorHints | None = None,
    check: Check = one_per_predicate,
) -> tuple[list[Example], list[Problem]]:
    examples, problems = [], []
    for place, row in rows:
        parts = [Example(piece) for piece in encoder.pieces(row["sentence"])]
        for part in parts:
            part.lists = align_lists(part.piece, row["lists"]) if "lists" in row else None
            part.parse = align_parse(part.piece, row["parse"]) if "parse" in row else []
        for found in row["tuples"]:
            failures = []
            for part in parts:
                try:
                    statement = _anchored(align(row["sentence"], part.piece, found, templates), part, hints)
                    check(statement, part)
                    part.statements.append(statement)
                    break
                except Unaligned as failure:
                    failures.append(failure)
            else:
                for part, unaligned in zip(parts, failures, strict=True):
                    part.unsure_words += unaligned.relation
                reason = str(failures[0]) if len(failures) == 1 else "the sentence is too long to be read in one piece"
                problems.append(
                    Problem(place, row["sentence"], found["subject"], found["relation"], found["object"], reason)
                )
        # A sentence whose every tuple failed would teach that it holds none.
        examples += [part for part in parts if part.statements or not row["tuples"]]
    return examples, problems


def _anchored(statement: Statement, example: Example, hints: AnchorHints | None) -> Statement:
    words, anchor = example.piece.words, statement.anchor
    if anchor < 0:
        candidates = statement.relation or [
            *statement.object,
            *(index for index in statement.subject if statement.added_words in ("is", "are")),
            *(index for index in [statement.subject[-1] + 1] if words[index : index + 1] in (["'s"], ["'"])),
        ]
        likelihood = hints(example.piece) if hints and len(candidates) > 1 else [0.0] * len(words)
        anchor = max(candidates, key=lambda i: (round(likelihood[i], 1), words[i].lower() not in MINOR_WORDS, i))
    return statement._replace(anchor=anchor)
