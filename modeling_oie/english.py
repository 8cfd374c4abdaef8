"""English's closed classes of words, for the rules that run without a parser. All are in lower case."""

import re
from collections.abc import Sequence

PREPOSITIONS = set(
    "about above across after against along alongside amid among around as at before behind below beneath beside "
    "between beyond by despite during for from in inside into like near of off on onto outside over per since through "
    "throughout to toward towards under until upon via with within without".split()
)
RELATIVES = {"who", "whom", "whose", "which", "that", "where", "when"}
COORDINATORS = {"and", "or", "nor", "but"}
COPULAS = {"is", "are", "was", "were", "been", "became", "remains"}
PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "is in": "are in"}
ARTICLES = {"a", "an", "the"}
POSSESSIVES = {"his", "her", "its", "their", "our", "my", "your"}
MONTHS = "january february march april may june july august september october november december".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
YEAR = r"(?:1\d{3}|20\d\d)s?"
TIME = re.compile(
    rf"\b(?:{YEAR}|{'|'.join(name for name in MONTHS + WEEKDAYS if name != 'may')}|may \d+|\d+ may|yesterday|today"
    r"|tomorrow|tonight|century|ago|(?:last|next|this) (?:year|month|week|spring|summer|autumn|fall|winter|night))\b"
    r"|^may$"
)

_PLURAL_WORDS = {"they", "we", "these", "those", "people", "men", "women", "children", "many", "both", "several"}
_SINGULAR_WORDS = {"he", "she", "it", "this", "a", "an", "each", "one"}
_PLURAL_NOUN = re.compile(r"(?!species|series|news|means)[a-z-]{2,}(?<![sui])(?<!ic)s")


def is_plural(phrase: Sequence[str]) -> bool | None:
    """None where the words, as typed, do not tell: "Mars" and "Greeks" look alike."""
    first = phrase[0].lower()
    if first in _SINGULAR_WORDS or first in _PLURAL_WORDS:
        return first in _PLURAL_WORDS
    head = next((phrase[at - 1] for at in range(1, len(phrase)) if phrase[at] in PREPOSITIONS), phrase[-1])
    return True if head in _PLURAL_WORDS or _PLURAL_NOUN.fullmatch(head) else None
