"""Rules that a record states outside its `rules`. To pass over one would make another puzzle."""

import re

from loshu.core.errors import UnsupportedError, quoted
from loshu.core.stored import Record

_RULE_WORD = re.compile(
    r"(anti|non)?(rule|ruleset|constraint|variant|box|block|region|jigsaw|irregular|diag|diagonal"
    r"|allowed|cage|killer|killercage|thermo|thermometer|arrow|knight|king|kropki|sandwich|xv"
    r"|consecutive|windoku|hyper|disjoint|renban|whisper|palindrome|inequality|inequalitie"
    r"|odd|even|parity)(s|es)?"
)
_KINDS = ("type", "kind")  # keys that are a rule only by their value
_NO_RULE = ("", "classic", "standard", "normal", "none", "sudoku")


def _names_a_rule(text: str) -> bool:
    """By whole words, of snake_case or camelCase, so that `ranking` is not `king`."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)
    return any(_RULE_WORD.fullmatch(word.lower()) for word in words)


def refuse_loose_rules(record: Record) -> None:
    for key, value in record.items():
        if key == "rules" or not value or (isinstance(value, str) and value.lower() in _NO_RULE):
            continue
        if _names_a_rule(key) or (key.lower() in _KINDS and _names_a_rule(str(value))):
            raise UnsupportedError(
                f"the key {quoted(key)} looks like a rule, and rules are read only from `rules`"
            )
