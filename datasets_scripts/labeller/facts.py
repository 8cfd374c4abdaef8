"""A fact as groups of tokens, and its conversion to the data sets' tuple."""

from dataclasses import dataclass, field

from modeling_oie.datasets_scripts.labeller.phrases import trimmed
from modeling_oie.datasets_scripts.schema import Tuple
from modeling_oie.datasets_scripts.trees import Token
from modeling_oie.record import Pieces, SlotOffsets, slot_text, with_added_words


@dataclass
class Fact:
    anchor: Token
    subject: list[Token]
    relation: list[Token]
    object: list[Token]
    arguments: list[list[Token]] = field(default_factory=list)
    added_words: str = ""
    context: list[Token] = field(default_factory=list)

    def as_tuple(self, sentence: str) -> Tuple | None:
        taken: set[Token] = set()

        def pieces(tokens: list[Token]) -> Pieces:
            """A word belongs to the first slot that claims it."""
            spans: Pieces = []
            previous = None
            for token in trimmed([token for token in tokens if token not in taken]):
                if spans and token.previous is previous:
                    spans[-1][1] = token.end
                else:
                    spans.append([token.start, token.end])
                previous = token
                taken.add(token)
            return spans

        relation, subject, object_ = pieces(self.relation), pieces(self.subject), pieces(self.object)
        arguments = sorted(filter(None, map(pieces, self.arguments)))
        context = pieces(self.context)
        if not subject or not (relation or object_):
            return None
        return Tuple(
            subject=slot_text(sentence, subject),
            relation=with_added_words(self.added_words, slot_text(sentence, relation)),
            object=slot_text(sentence, object_),
            arguments=[slot_text(sentence, argument) for argument in arguments],
            context=slot_text(sentence, context) or None,
            anchor=self.anchor.start,
            offsets=SlotOffsets(
                subject=subject, relation=relation, object=object_, arguments=arguments, context=context
            ),
        )
