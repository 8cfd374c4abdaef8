"""The parts of a clause: its subject and the words of its verb group, inherited where the clause lacks them."""

from modeling_oie.datasets_scripts.labeller.phrases import bare_phrase, is_set_off, phrase
from modeling_oie.datasets_scripts.trees import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
OBJECTS = ("dobj", "attr", "acomp", "oprd")
RELATIVE_PRONOUNS = {"who", "whom", "which", "that"}
_FINITE_TAGS = {"VBD", "VBP", "VBZ", "MD"}


def first_conjunct(token: Token) -> Token:
    while token.dep == "conj":
        token = token.head
    return token


def shares_subject(verb: Token) -> bool:
    return verb.dep == "conj" and verb.head.is_verb and not verb.first(*SUBJECTS, "expl")


def is_chained(verb: Token) -> bool:
    """Whether a verb completes the relation of the one above it, as in "failed to stop"."""
    verb = first_conjunct(verb) if shares_subject(verb) else verb
    above = verb.head
    return (
        verb.dep == "xcomp"
        and verb.is_verb
        and above.is_verb
        and verb.index > above.index
        and not verb.first(*SUBJECTS)
        and not any(child.index > above.index for child in above.each(*OBJECTS, "dative", "ccomp"))
        and not any(above.index < child.index < verb.index for child in above.each("prep", "agent", "xcomp", "punct"))
    )


def follows_preposition(verb: Token) -> bool:
    """The "leaving" of "She taught after leaving Lyon", which is as sure as a plain past clause above it."""
    link, above = verb.head, verb.head.head
    return (
        verb.dep == "pcomp"
        and link.word in {"after", "since", "upon", "despite", "by", "besides"}
        and above.is_verb
        and any(token.tag == "VBD" for token in (above, *above.each("auxpass")))
        and not above.first("neg")
    )


def chain(verb: Token) -> list[Token]:
    """The verbs of one relation, outermost first."""
    return [*chain(first_conjunct(verb).head), verb] if is_chained(verb) else [verb]


def is_finite(verb: Token) -> bool:
    return any(token.tag in _FINITE_TAGS for token in verb_group(verb)) or bool(
        verb.tag == "VB" and verb.first(*SUBJECTS) and verb.first("mark") and not is_infinitive(verb)
    )


def is_infinitive(verb: Token) -> bool:
    return any(token.tag == "TO" for token in _helpers(verb))


def _helpers(verb: Token) -> list[Token]:
    """Auxiliaries and negations. In "did not eat or drink", both verbs have them."""
    own = verb.each("aux", "auxpass", "neg")
    if not shares_subject(verb) or any(token.tag in {*_FINITE_TAGS, "TO"} for token in own):
        return own
    link = verb.head.first("cc")
    inherited = _helpers(verb.head)
    if verb.tag in _FINITE_TAGS or (verb.tag == "VBN" == verb.head.tag and not inherited):
        return own + [token for token in inherited if token.dep == "neg" and link and link.word == "or"]
    if link and link.word in {"but", "nor"}:
        inherited = [token for token in inherited if token.dep != "neg"]
    if verb.tag == "VB" or verb.first("aux", "auxpass"):
        inherited = [token for token in inherited if token.lemma != "be"]
    return own + inherited


def verb_group(verb: Token) -> list[Token]:
    """The verb with its auxiliaries, negations, particle and the adverbs just before it."""
    words = [verb, *_helpers(verb), *verb.each("prt")]
    words += [token for token in verb.each("preconj") if token.word == "neither"]
    words += [token for token in verb.each("cc") if token.word == "nor" and token.index < verb.index]
    if verb.dep == "conj":
        words += [token for token in verb.head.each("cc") if token.word == "nor"]
    opening = max((token.index for token in verb.each(*SUBJECTS, "expl") if token.index < verb.index), default=None)
    for adverb in verb.each("advmod"):
        inside = opening < adverb.index < verb.index if opening is not None else adverb is verb.previous
        follows_copula = verb.lemma == "be" and adverb.subtree()[0].previous in words and verb.first(*OBJECTS)
        if (inside or follows_copula) and adverb.tag != "WRB" and not is_set_off(adverb):
            words += phrase(adverb)
    # "no longer" and "not only" are parsed as one word under the other.
    return words + [child for token in words if token.dep == "neg" for child in token.each("advmod")]


def antecedent(clause: Token) -> list[Token]:
    """The noun that a relative clause or a participle describes."""
    noun = clause.head
    if noun.dep == "appos" and is_set_off(clause) and noun.head.is_name and not noun.is_name:
        return bare_phrase(noun.head, [noun])
    return bare_phrase(noun, noun.children_from(clause))


def subject_of(verb: Token) -> list[Token]:
    if verb.first("expl") and (thing := verb.first("attr", *SUBJECTS)):
        return phrase(thing)
    if subject := next((token for token in reversed(verb.each(*SUBJECTS))), None):
        return resolved(subject, first_conjunct(verb))
    if shares_subject(verb):
        return subject_of(verb.head)
    if verb.dep in {"relcl", "acl"} and not verb.head.is_verb:
        return antecedent(verb)
    if verb.dep == "advcl" and verb.head.is_verb:
        return subject_of(chain(verb.head)[0])
    if follows_preposition(verb):
        return subject_of(chain(verb.head.head)[0])
    return []


def resolved(head: Token, clause: Token) -> list[Token]:
    """A phrase, with the antecedent in place of its relative pronoun."""
    words = phrase(head)
    if clause.dep != "relcl" or clause.head.is_verb:
        return [] if head.tag in {"WDT", "WP"} else words
    if head.word in RELATIVE_PRONOUNS:
        return antecedent(clause)
    # "a firm whose staff" and "the crew, two of whom" need both parts to say who is meant.
    is_relative = any(token.word == "whose" for token in words[:1]) or any(map(has_relative_pronoun, head.each("prep")))
    return antecedent(clause) + words if is_relative else words


def has_relative_pronoun(preposition: Token) -> bool:
    return any(token.tag in {"WDT", "WP"} and token.word in RELATIVE_PRONOUNS for token in preposition.each("pobj"))
