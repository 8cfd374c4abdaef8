"""Which words stay in an argument. Appositions, comma-bound clauses and asides leave it."""

from collections.abc import Collection

from modeling_oie.datasets_scripts.trees import Token, in_order

_SEPARATORS = {",", ";", ":", "-", "--", "—", "–", "(", "[", "-lrb-"}
_OPENING_BRACKETS = {"(", "[", "-lrb-"}
_PAIRED_TAGS = (("``", "''"), ("-LRB-", "-RRB-"))
_QUOTE_TAGS = {"``", "''"}
_PLACES = {"GPE", "LOC", "FAC"}
_NAME_SUFFIXES = {"jr", "sr", "inc", "ltd", "corp", "co", "llc", "ii", "iii"}


def is_set_off(token: Token) -> bool:
    """Whether a comma, dash or bracket parts a phrase from the head that it follows."""
    first = next((word for word in token.subtree() if word.tag not in _QUOTE_TAGS), token)
    before = first.previous
    while before and before.tag in _QUOTE_TAGS:
        before = before.previous
    return first.word in _SEPARATORS or (before is not None and before.word in _SEPARATORS and before.tag != "HYPH")


def is_bracketed(token: Token) -> bool:
    first = token.subtree()[0]
    return token.index > token.head.index and any(
        word and word.word in _OPENING_BRACKETS for word in (first, first.previous)
    )


def is_enclosing_place(token: Token) -> bool:
    """The "Texas" of "Austin, Texas"."""
    return (
        token.dep == "appos"
        and token.entity in _PLACES
        and token.head.is_name
        and token.head.entity != "PERSON"
        and not token.first("conj")
        and not is_bracketed(token)
        and is_set_off(token)
    )


def continues_name(token: Token) -> bool:
    """The "Jr." of a name, or the year of a date."""
    return token.word.rstrip(".") in _NAME_SUFFIXES or (
        token.entity == token.head.entity == "DATE" and not is_bracketed(token)
    )


def opens_examples(link: Token) -> bool:
    is_such_as = link.word == "as" and any(word.word == "such" for word in link.children)
    return is_such_as or link.word == "including" or (link.word == "like" and link.head.tag == "NNS")


def names_companion(link: Token) -> bool:
    """The "along with Roos" of "Hart, along with Roos, left"."""
    is_in_subject = link.dep == "prep" and link.head.dep in {"nsubj", "nsubjpass"}
    return is_in_subject and is_set_off(link) and link.subtree()[0].word in {"along", "together", "alongside"}


def _leaves(token: Token) -> bool:
    if token.index < token.head.index or token.is_punctuation:
        return False
    if is_bracketed(token):
        return token.dep not in {"pobj", "dobj", "attr"} and not any(word.word == "not" for word in token.children)
    if token.dep == "appos":
        return is_set_off(token) and not is_enclosing_place(token) and not continues_name(token)
    if token.dep == "prep" and not token.head.is_verb and is_set_off(token):
        is_aside = token.word == "for" and any(word.word in {"example", "instance"} for word in token.children)
        return is_aside or opens_examples(token) or names_companion(token)
    return token.dep in {"relcl", "acl", "advcl", "parataxis"} and token.is_verb and is_set_off(token)


def phrase(head: Token, without: Collection[Token] = ()) -> list[Token]:
    """The head with its dependents, less those that leave it and those in `without`."""
    tokens = [head]
    for token in tokens:
        tokens.extend(child for child in token.children if child not in without and not _leaves(child))
    return trimmed(tokens)


def bare_phrase(head: Token, without: Collection[Token] = ()) -> list[Token]:
    """A noun as the subject of a fact that hangs from it: no other conjuncts and no clauses."""
    return phrase(head, [*without, *head.each("cc", "conj", "preconj", "relcl", "case")])


def is_plural(words: list[Token]) -> bool:
    """Whether the head of a phrase is plural."""
    return any(
        token.tag in {"NNS", "NNPS"}
        or token.word in {"they", "we", "you", "these", "those"}
        or any(link.word == "and" and link in words and not link.entity for link in token.each("cc"))
        for token in words
        if token.head not in words or token.head is token
    )


def trimmed(tokens: list[Token]) -> list[Token]:
    """Drop the punctuation that is left at the edges of a phrase and of the gaps in it."""
    runs: list[list[Token]] = []
    for token in in_order(tokens):
        if runs and runs[-1][-1] is token.previous:
            runs[-1].append(token)
        else:
            runs.append([token])
    return [token for run in runs for token in _trim_run(run)]


def _trim_run(run: list[Token]) -> list[Token]:
    words = [token for token in run if not token.is_punctuation]
    if not words:
        return []
    run = [token for token in run if words[0].index <= token.index <= words[-1].index]
    # A quotation mark or bracket that stays inside gets its partner back.
    for opening, closing in _PAIRED_TAGS:
        surplus = sum((token.tag == opening) - (token.tag == closing) for token in run)
        before, after = run[0].previous, run[-1].following
        if surplus < 0 and before and before.tag == opening:
            run = [before, *run]
        elif surplus > 0 and after and after.tag == closing:
            run = [*run, after]
        elif surplus > 0 and after and after.is_punctuation and after.following and after.following.tag == closing:
            run = [*run, after, after.following]
    return run
