"""Turn a dependency tree into training tuples. docs/labeller.md gives the conventions, with examples.

`verbs` and `nouns` each propose facts, `phrases` decides what stays in an argument, and `contexts` and
`conditions` find what keeps a statement from being a plain fact.
"""

from collections.abc import Sequence

from modeling_oie.datasets_scripts.labeller.conditions import is_supposed
from modeling_oie.datasets_scripts.labeller.contexts import context_of, is_misparsed_report
from modeling_oie.datasets_scripts.labeller.facts import Fact
from modeling_oie.datasets_scripts.labeller.lists import is_misparsed_member
from modeling_oie.datasets_scripts.labeller.nouns import noun_fact
from modeling_oie.datasets_scripts.labeller.verbs import verb_fact
from modeling_oie.datasets_scripts.schema import Tuple
from modeling_oie.datasets_scripts.trees import Token


def label(sentence: str, tree: Sequence[Token]) -> list[Tuple]:
    """The sentence's tuples, at most one for each word, in the order of the words that head them."""
    for token in filter(is_misparsed_report, tree):
        token.dep = "ccomp"
    for token in filter(is_misparsed_member, tree):
        token.dep = "conj"
    facts: list[Fact] = []
    for token in tree:
        fact = verb_fact(token) if token.is_verb and token.dep != "prep" else noun_fact(token, tree)
        if fact and not (token.is_verb and is_supposed(token)):
            fact.context = context_of(token)
            facts.append(fact)
    return [found for fact in facts if (found := fact.as_tuple(sentence))]
