"""One fact for each finite verb or participle."""

from modeling_oie.datasets_scripts.labeller.clauses import (
    OBJECTS,
    SUBJECTS,
    antecedent,
    chain,
    first_conjunct,
    follows_preposition,
    has_relative_pronoun,
    is_chained,
    is_finite,
    is_infinitive,
    resolved,
    shares_subject,
    subject_of,
    verb_group,
)
from modeling_oie.datasets_scripts.labeller.contexts import gives_context, is_reported, is_speaker_aside
from modeling_oie.datasets_scripts.labeller.facts import Fact
from modeling_oie.datasets_scripts.labeller.phrases import (
    is_bracketed,
    is_plural,
    is_set_off,
    names_companion,
    phrase,
    trimmed,
)
from modeling_oie.datasets_scripts.trees import Token, in_order

_MODIFIERS = ("prep", "agent", "dative", "npadvmod", "advmod", "advcl", "xcomp", "ccomp")
_CONTRASTS = {"although", "though", "whereas", "while", "whilst"}
_TIME_OR_CAUSE = {"when", "after", "before", "until", "because", "if"}
_CONNECTIVES = set(
    "however,also,thus,therefore,moreover,furthermore,nevertheless,nonetheless,hence,indeed,meanwhile,additionally,"
    "consequently,besides,so,yet,too,anyway,likewise,similarly,accordingly,for example,for instance,in addition,"
    "in fact,of course,in turn,in particular,as well,in contrast,by contrast,on the other hand,in other words,"
    "as a result".split(",")
)
_LIKE_PREPOSITIONS = set(
    "beginning starting ending resulting depending compared based given according following assuming supposing "
    "provided providing considering regarding concerning including excluding".split()
)
_LOCATING = {
    "in",
    "on",
    "at",
    "near",
    "between",
    "among",
    "within",
    "across",
    "throughout",
    "inside",
    "under",
    "around",
}
_ADVERBIAL_NOUNS = {"time", "day", "year", "moment", "way", "reason", "place"}


def verb_fact(verb: Token) -> Fact | None:
    verbs = chain(verb)
    if not _states_something(verbs[0]) or any(map(is_chained, verb.each("xcomp"))) or _is_alternative(verb):
        return None
    alternatives = [other for other in verb.each("conj") if _is_alternative(other)]
    relation = [token for link in verbs for token in verb_group(link)] + verbs[0].each("expl")
    relation += [token for other in alternatives for token in (*verb.each("cc"), other)]
    fact = Fact(verb, subject_of(verbs[0]), relation, [])
    if not is_finite(verbs[0]):
        fact.added_words = _copula_for(verbs[0], fact.subject)
    whereabouts = _whereabouts(verbs[0])
    fact.subject = trimmed([word for word in fact.subject if not any(word in one.subtree() for one in whereabouts)])
    taken = {*relation, *fact.subject}
    dependents = [token for token in whereabouts + _dependents([*verbs, *alternatives]) if token not in taken]
    clause = first_conjunct(verbs[0])
    if any(token.tag == "WP" and token.word == "what" for token in dependents):
        return None  # "what she wrote" leaves the object open
    if _lacks_its_object(verb, clause, dependents) and not set(fact.subject) & set(antecedent(clause)):
        fact.object = antecedent(clause)
    elif chosen := _choose_object(verb, dependents):
        dependents.remove(chosen)
        _fill_object(fact, chosen, clause, dependents)
        if chosen.dep == "prep" and chosen.word in _LOCATING:
            fact.relation = [token for token in fact.relation if token.dep != "expl"]
    fact.arguments = [words for token in dependents if (words := _argument(token, clause))]
    if speech := is_speaker_aside(verb) and not fact.object and phrase(verb.head, [verb]):
        fact.object = speech
    is_empty_verb = (verb.tag == "MD" or verb.lemma in {"be", "do", "have"}) and not verbs[0].first("expl")
    says_nothing = (is_empty_verb or fact.added_words) and not fact.object and not fact.arguments
    return None if says_nothing else fact


def _whereabouts(verb: Token) -> list[Token]:
    """ "There are locks on the canal" says that locks are on the canal."""
    thing = verb.first("attr", *SUBJECTS)
    if not thing or not verb.first("expl") or thing.first("conj"):
        return []
    return [link for link in thing.each("prep") if link.word in _LOCATING and link.index > thing.index]


def _states_something(verb: Token) -> bool:
    role = first_conjunct(verb)
    if verb.dep == "ROOT" and is_infinitive(verb) and verb.first("nsubj"):
        return True  # a headline's "Mayor to open library"
    if verb.dep in {"aux", "auxpass", "amod", "compound", "prep"} or (is_infinitive(verb) and not is_finite(verb)):
        return False
    if role.dep in {"relcl", "acl"} and any(token.word in {"no", "any"} for token in role.head.each("det")):
        return False  # "no drug that cures it" says of no drug that it cures
    if role.dep in {"relcl", "acl"} and role.head.word.startswith(("any", "nothing", "nobody", "none")):
        return False
    if is_finite(verb):
        return True
    if role.dep == "ROOT":
        return bool(verb.first(*SUBJECTS)) or shares_subject(verb)  # a headline, or a wrong tag
    if role.dep == "advcl" and verb.word in _LIKE_PREPOSITIONS:
        return False
    is_participle = verb.tag in {"VBN", "VBG"}
    is_hedged = role.first("mark") or role.subtree()[0].tag == "WRB"  # "if heated", "when heated"
    return is_participle and (role.dep in {"acl", "advcl"} or follows_preposition(role)) and not is_hedged


def _copula_for(participle: Token, subject: list[Token]) -> str:
    if first_conjunct(participle).dep == "ROOT" or participle.first("aux", "auxpass"):
        return ""
    root = [participle, *participle.ancestors()][-1]
    present, past = ("are", "were") if is_plural(subject) else ("is", "was")
    is_dated = participle.tag == "VBN" and any(token.entity == "DATE" for token in participle.subtree())
    return past if is_dated or any(token.tag == "VBD" for token in verb_group(root)) else present


def _is_alternative(verb: Token) -> bool:
    """The second verb of "buys or sells": neither is true alone, so they stay one relation."""
    link = verb.previous
    return shares_subject(verb) and link is not None and link.word == "or" and link.previous is verb.head


def _dependents(verbs: list[Token]) -> list[Token]:
    found = [token for verb in verbs for token in verb.each(*OBJECTS, *_MODIFIERS) if not is_chained(token)]
    found += [link for subject in verbs[0].each(*SUBJECTS) for link in subject.children if names_companion(link)]
    last = verbs[-1]
    for other in last.each("conj"):  # "designed and built the ferry"
        if shares_subject(other) and other.index - last.index <= 2 and other.tag == last.tag:
            later = [token for token in _dependents([other]) if token.index > other.index]
            found += later if any(token.dep in {"dobj", "agent", "prep"} for token in later) else []
    if shares_subject(verbs[0]):  # "In 1962 she won a seat and joined the cabinet"
        leader = first_conjunct(verbs[0])
        if not any(token.entity == "DATE" for token in verbs[0].subtree()):
            found += [token for token in leader.each("prep", "npadvmod") if token.index < leader.index]
        if leader.dep == "relcl":
            found += [token for token in leader.each("advmod") if token.tag == "WRB"]
    return [token for token in in_order(found) if _belongs(token)]


def _belongs(token: Token) -> bool:
    if gives_context(token) or is_bracketed(token):
        return False
    if token.dep in {"advmod", "prep"}:
        return " ".join(word.word for word in phrase(token)) not in _CONNECTIVES
    if token.dep == "ccomp":
        return is_reported(token) or not is_finite(token)
    if token.dep == "advcl":
        if any(mark.word in _CONTRASTS for mark in token.each("mark")):
            return False
        if token.index < token.head.index or is_set_off(token):
            return is_infinitive(token) or any(word.word in _TIME_OR_CAUSE for word in token.each("mark", "advmod"))
    return True


def _choose_object(verb: Token, dependents: list[Token]) -> Token | None:
    for deps in (("dobj", "attr", "acomp"), ("ccomp",), ("oprd",)):
        if found := [token for token in dependents if token.dep in deps]:
            return found[0]
    following = [token for token in dependents if token.index > verb.index]
    stranded = [token for token in dependents if token.dep == "prep" and has_relative_pronoun(token)]
    return next((token for token in following if token.dep != "advmod"), None) or next(iter(stranded), None)


def _lacks_its_object(verb: Token, clause: Token, dependents: list[Token]) -> bool:
    """The "wrote" of "the book she wrote in 1990", whose object is the noun before it."""
    return (
        clause.dep == "relcl"
        and clause.head.lemma not in _ADVERBIAL_NOUNS
        and not verb.first("auxpass")
        and any(token.tag[0] != "W" and token.subtree()[0].tag[0] != "W" for token in clause.each("nsubj"))
        and not any(token.tag == "WRB" or token.dep in {*OBJECTS, "ccomp"} for token in dependents)
        and not any(
            has_relative_pronoun(token) or not token.children for token in clause.each("prep") + verb.each("prep")
        )
    )


def _fill_object(fact: Fact, chosen: Token, clause: Token, dependents: list[Token]) -> None:
    """An object's leading preposition ends the relation: "cycled to", "is similar to"."""
    if chosen.dep == "acomp" and not chosen.first("conj"):
        completion = next((token for token in chosen.each("prep") if token.index == chosen.index + 1), None)
        if completion and completion.first("pobj", "pcomp"):
            others = [token for token in chosen.children if token.index > completion.index]
            fact.relation += phrase(chosen, [completion, *others])
            dependents += [token for token in others if token.dep in _MODIFIERS and _belongs(token)]
            chosen = completion
    if chosen.dep in {"prep", "agent", "dative"} and not chosen.first("conj"):
        inner = chosen.first("prep") if not chosen.first("pobj", "pcomp") else None  # "out of"
        target = (inner or chosen).first("pobj", "pcomp")
        if target:
            whole = phrase(chosen)
            lead = [token for token in whole if token.index <= (inner or chosen).index]
            fact.relation += lead
            fact.object = (
                resolved(target, clause) if has_relative_pronoun(chosen) else [t for t in whole if t not in lead]
            )
            return
        if not chosen.children and chosen.dep == "prep":  # "the house she lives in"
            fact.relation.append(chosen)
            fact.object = antecedent(clause) if clause.dep == "relcl" else []
            return
    if chosen.dep == "ccomp":
        fact.object = phrase(chosen, [mark for mark in chosen.each("mark") if mark.word == "that"])
    else:
        fact.object = resolved(chosen, clause) if chosen.dep in OBJECTS else phrase(chosen)


def _argument(token: Token, clause: Token) -> list[Token]:
    if token.tag == "WRB" or (token.dep == "prep" and has_relative_pronoun(token)):
        return antecedent(clause) if clause.dep == "relcl" and not clause.head.is_verb else []
    return phrase(token)
