"""Find the names in an argument, by letter case, and tell which are forms of one name."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from modeling_oie.english import MONTHS, WEEKDAYS, YEAR
from modeling_oie.graph.word_classes import words_of

_MONTH, _WEEKDAY = ("|".join(names).title() for names in (MONTHS, WEEKDAYS))
_DATE = (
    rf"(?:\d{{1,2}} )?(?:{_MONTH})(?: \d{{1,2}}(?!\d))?(?: ?,? \d{{4}})?(?! [A-Z])"
    rf"|{YEAR}(?![,.]\d)"
    rf"|(?:{_WEEKDAY})(?! [A-Z])"
)
_WORD = r"(?:(?:[A-Z]\.)+|(?:Mrs?|Ms|Dr|St|Mt|Prof|Sen|Gen|Inc|Ltd|Corp|Co|Jr|Sr)\.|[a-z]{0,2}-?[A-ZÀ-ÖØ-ÞĀ-ſ][\w]*"
_WORD += r"(?:(?:[-&.]| - (?=[A-Z])|['’](?!s\b))\w*\w)*)"
_LINK = r"(?:of the|of|de la|de|da|di|du|del|van der|van|von|der|la|le|bin|ibn|al|upon|&)"
_MENTION = re.compile(
    rf"(?<![\w-])(?:(?P<date>{_DATE})\b"
    rf"|{_WORD}(?: (?:{_LINK} )?{_WORD}){{0,12}}(?: \d{{1,3}}\b(?![,.]\d| \w))?)"
)
_FUNCTION_WORDS = set(
    "the a an this that these those his her its their our my your he she it they we i you some many most all both each "
    "every no one two three four five several other another such in on at by for from with as if when while after "
    "before but and or there here what who which former only even also".split()
)
_TITLES = set(
    "mr mrs ms miss dr prof professor sir dame lord lady president vice senator sen governor mayor judge justice chief "
    "general gen colonel captain lieutenant admiral minister prime chancellor chairman secretary "
    "director ceo rev".split()
)
_LEGAL_FORMS = set("inc ltd corp corporation co llc plc gmbh ag sa limited".split())
_FIRM_WORDS = set("group holdings systems industries technologies motors airlines bank company partners labs".split())
_DIGIT = re.compile(r"\d")
_DEFINITION = re.compile(r"\( ?[\"“]?([A-Z][A-Za-z&.]{0,8}[A-Z])s?[\"”]? ?[),;]")


class Name(NamedTuple):
    start: int  # within its argument
    end: int
    words: tuple[str, ...]  # in lower case, without titles and legal forms
    label: str
    is_date: bool
    title: str


def key_words(name: str) -> tuple[str, ...]:
    return tuple(name.casefold().replace(".", "").replace(" - ", "-").replace("’", "'").split())


@lru_cache(maxsize=2**16)
def names_in(argument: str, opens_sentence: bool, is_headline: bool) -> tuple[Name, ...]:
    if argument.islower() and not _DIGIT.search(argument):
        return ()
    common = words_of("common")
    searched = argument
    if is_headline:  # every word has a capital, so only uncommon ones count
        searched = re.sub(r"[A-Za-z]+", lambda word: low if (low := word[0].lower()) in common else word[0], argument)
    found = []
    for match in _MENTION.finditer(searched):
        if match["date"]:
            found.append(Name(*match.span(), key_words(match[0].replace(",", " ")), match[0], True, ""))
        else:
            found += _names_of_run(match[0].split(" "), match.start(), opens_sentence and not match.start())
    return tuple(found)


def _names_of_run(typed: list[str], start: int, opens_sentence: bool) -> Iterator[Name]:
    common = words_of("common")
    words = [word.casefold().replace(".", "") for word in typed]
    if words[0] in _FUNCTION_WORDS and not (typed[0].isupper() and len(typed[0]) > 1 and len(words) == 1):
        skipped = 1
    elif "of" in words and (words[words.index("of") - 1] in _TITLES or is_personal(words[: words.index("of")], True)):
        skipped = words.index("of") + 1  # "President of France", "Mara Lind of Altrix"
        if words[skipped - 2] not in _TITLES:
            yield from _names_of_run(typed[: skipped - 1], start, opens_sentence)
    else:
        skipped = int(opens_sentence and words[0] in common and len(words) == 1)
    if skipped:
        if rest := typed[skipped:]:
            lead = 1 if rest[0].islower() else 0
            if rest[lead:]:
                yield from _names_of_run(rest[lead:], start + len(" ".join(typed[: skipped + lead])) + 1, False)
        return
    titled = max((at + 1 for at, word in enumerate(words[:-1]) if word in _TITLES), default=0)
    if titled and (words[-1] in common and words[-1] not in words_of("surname")):
        titled = 0  # "General Motors"
    own = len(words) - (len(words) > titled + 1 and words[-1] in _LEGAL_FORMS)
    label, title = " ".join(typed[titled:]), words[titled - 1] if titled else ""
    key = key_words(" ".join(words[titled:own]))
    if title in ("mrs", "ms", "miss") and len(key) == 1:  # she is not "Mr Lind"
        key, label = ("ms", *key), " ".join(typed[titled - 1 :])
    yield Name(start, start + len(" ".join(typed)), key, label, False, title)


def is_personal(words: tuple[str, ...] | list[str], surely: bool = False) -> bool:
    """Whether a name of several words looks like a person's."""
    common, places = words_of("common"), words_of("place")
    if not 2 <= len(words) <= 5 or "of" in words or not words[-1].replace("-", "").replace("'", "").isalpha():
        return False
    if words[0] in words_of("male") or words[0] in words_of("female"):
        return words[-1] not in common or len(words) == 2 or words[-1] in words_of("surname")
    odd = (word in places or word in words_of("adjective") or _is_ordinary(word) for word in words)
    return (
        not surely
        and not any(odd)
        and words[0] not in ("new", "san", "los", "las", "st", "fc", "el", "fort", "port", "mount", "ms")
    )


def _is_ordinary(word: str) -> bool:
    return word in words_of("common") and len(word) > 2 and not re.fullmatch(_LINK, word)


def short_forms(name: Name) -> Iterable[tuple[str, ...]]:
    words = name.words
    has_capitals = any(len(word) > 1 and word.isupper() and word.isalpha() for word in name.label.split())
    if is_personal(words) and (name.label.isupper() or not has_capitals):
        surname = words[-2:] if len(words) > 2 and re.fullmatch(_LINK, words[-2]) else words[-1:]
        given = words[:1] if words[0] in words_of("male") or words[0] in words_of("female") else words
        return {words[-1:], surname, given, ("ms", words[-1]), (words[0], words[-1]), words[-2:]} - {words}
    if len(words) > 1 and words[-1] in _FIRM_WORDS and words[0] not in words_of("adjective"):
        # Neither "Panama" nor "the Suez Canal" is its company.
        return [] if words[0] in words_of("place") or _is_ordinary(words[-2]) else [words[:-1]]
    return []


def defined_acronyms(sentence: str) -> Iterator[tuple[str, str]]:
    """Each acronym in brackets, with the words before it whose initials it is."""
    for match in _DEFINITION.finditer(sentence) if "(" in sentence else ():
        letters = [letter.lower() for letter in match[1] if letter.isupper()]
        before = sentence[: match.start()].rstrip()
        for word in reversed(list(re.finditer(r"[^\s-]+", before))):
            if word[0][0].lower() == letters[-1] and (word[0] not in ("of", "and", "for", "the") or len(letters) > 2):
                letters.pop()
            elif word[0].lower() not in ("of", "and", "for", "the", "on", "in", "to", "&"):
                break
            if not letters:
                yield match[1], before[word.start() :]
                break
