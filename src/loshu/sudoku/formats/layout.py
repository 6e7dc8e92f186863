"""The lines around a puzzle: comments, rules between boxes, and titles."""

import re

from loshu.core.text import plain

BARS = "|!¦│┃║┆┊"

_RULE = re.compile(r"[\s\-=+*.:'`|!~_#\u2500-\u257f]*")
_STROKE = re.compile(r"[-=~─━═┄┈]{2}|- -|\+-|:-:")
_WORD = re.compile(r"[^\W\d_xX]{2}[^\W\d_]")


def is_rule(line: str) -> bool:
    """Such as `------+------`. A row of empty cells written as dashes looks the same."""
    text = plain(line)
    return bool(_RULE.fullmatch(text) and _STROKE.search(text))


def has_word(line: str) -> bool:
    return bool(_WORD.search(line))
