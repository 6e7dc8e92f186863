"""Tells description (titles, ids, ratings, statistics) from text that may state a rule.

Stock text has only figures and known words, or restates the usual rules. It passes, and so does a
title or a note that names no variant and no part of the grid. Readers report any other text as
unread.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from loshu.core.credits import CREDIT_FIELDS, Credits
from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.stored import Doubtful, Record
from loshu.core.text import plain

MOST_DIGITS = 60  # more could be a grid; lines.cpp has the same bound
_TITLE_WORDS = 4

# The words of keys and columns that say something about a puzzle, and nothing of its rules.
_ABOUT = """
    name id uid uuid hash index no nr num number count n unnamed file line page section by creator
    setter publisher license note notes remark remarks comments link created updated published at
    on year issue difficulty rating ratings grade score rank ranking stars se er ep ed size width
    height clue clues givens hints empty symmetry seed time milliseconds seconds verdict report
    techniques duplicate of singles hidden naked pairs pointing triples guesses backtracks puzzle
    sudoku nonogram solution solutions solved answer format schema length timestamp
"""
# What Loshu's own results put beside a stored puzzle.
_OWN_KEYS = """
    version family unread doubtful rests_on verdict_as_read timed_out answer_page steps open
    verified confirmed flaw removed changed symmetry automorphisms conjugates solutions properties
"""
_LABELS = """
    a an the my our mine this is it has in for from and with new first second third last one two
    three four five six seven eight nine puzzles sudokus nonograms picross square squares latin
    magic grid grids board game games position positions heaps set list collection book example
    sample test draft original start daily today simple beginner easy mild gentle medium moderate
    intermediate tricky tough hard difficult expert extreme evil fiendish diabolical unknown unique
    multiple minimal generated monday tuesday wednesday thursday friday saturday sunday january
    february march april may june july august september october november december http https www
    com org htm html sudokuwiki sudokuexchange play bd s coach en code select
"""
# With no negation and no other region, these can only state the rules that go without saying.
_USUAL_RULES = """
    normal standard classic regular usual plain apply applies fill place put so that each every all
    contain contains hold holds have must appear appears exactly once to through into a an the in
    from and or with grid sudoku nonogram puzzle
"""
_OF_THE_GRID = "rule rules row rows column columns box boxes digit digits numbers cell cells"
_LEVELS = "beginner easy medium intermediate hard expert extreme"
_PLAIN = "normal standard classic regular usual plain none"
_VARIANTS = """
    diagonals? regions? sums? constant moves? mis[eè]re x variants? anti\\w* killer cages? jigsaw
    irregular hyper windoku thermo\\w* arrows? sandwich kropki whispers? renban samurai disjoint
    (non)?consecutive odd greater inequalit\\w* sukaku semi\\w* pan(magic|diagonal) symmetric
    associative idempotent orthogonal perfect ultramagic bimagic primes? r\\d+c\\d+
"""
_FREE_TEXT = "title name note notes remark remarks comment comments description hints"
FREE_TEXT = frozenset(_FREE_TEXT.split())
"""The keys and columns of description in which a rule is sometimes written."""

KEY_WORDS = frozenset([*_ABOUT.split(), *CREDIT_FIELDS])
WORDS = KEY_WORDS | {*f"{_LABELS} {_PLAIN} all to".split()}
_RULE_WORDS = frozenset(f"{_USUAL_RULES} {_OF_THE_GRID}".split())

_FIGURE = regex(r"(?!r\d+c\d)[^\W_]*\d[^\W_]*")  # an id or a number, but no cell's name
_PUNCTUATION = regex(r"[^\w\s.,;:!?'’\"“”()\[\]/|=+*#&%×©~`-]|\.\.|\] ?= ?\d")
# A title that speaks of the grid, or says what kind of puzzle it is, is more than a name.
_VARIANT = regex(rf"\b({'|'.join(_VARIANTS.split())})\b")
_ABOUT_THE_GRID = regex(rf"doku|\b({_OF_THE_GRID.replace(' ', '|')})\b|{_VARIANT.pattern}")
_GOES_WITHOUT_SAYING = regex(
    r"\b1 ?(-|–|to|through) ?\d\d?\b|\b\d ?[x×] ?\d\b|\b(may|must|can|do) ?not repeat"
    r"|\b(latin|magic) square(?= rules)"
)
_NO_FACTS = frozenset(["", "index", "size", "width", "height", "solution", *CREDIT_FIELDS])
_NOTHING = ("", "0", "0.0", "false", "no", "n", "none", "null", "nan", "n/a", "-")


@lru_cache  # a long file repeats its remarks, and the names of its columns
def _words(text: str) -> list[str]:
    """Return the words in lower case, without figures. camelCase and snake_case are split."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z](?!\w*\d))|_", " ", plain(text)).lower()
    words = re.findall(r"\w+", text.replace("box/line intersections", ""))  # as qqwing counts
    return [word for word in words if not _FIGURE.fullmatch(word)]


@lru_cache
def is_description(text: str) -> bool:
    """Return True for stock text, or a credit such as `Author: Ann`."""
    key, colon, value = text.partition(":")
    if colon and key.strip().lower() in (*CREDIT_FIELDS, "by", "name", "difficulty"):
        return not (key.strip().lower() in FREE_TEXT and may_be_rule(value))
    return is_stock(text)


def is_stock(text: str) -> bool:
    """Return True if the text has only figures and known words, or restates the usual rules."""
    if sum(map(str.isdigit, text)) > MOST_DIGITS or _PUNCTUATION.search(plain(text)):
        return False
    if WORDS.issuperset(_words(text)):
        return True
    return _RULE_WORDS.issuperset(re.findall(r"\w+", _GOES_WITHOUT_SAYING.sub("", text.lower())))


def may_be_rule(text: str) -> bool:
    """Return True if a title or a note names a variant, or says something new about the grid."""
    words = text.lower().replace("sudoku", "")
    return bool(_ABOUT_THE_GRID.search(words)) and not is_stock(text)


def is_name(text: str) -> bool:
    """Return True if the text only names a puzzle, as a short title or a declaration does."""
    words = _words(text)
    if _ABOUT_THE_GRID.search(" ".join(words)) and not re.fullmatch(r"\w\s*=", text):
        return False
    is_short = len(words) <= _TITLE_WORDS and any(len(word) > 1 for word in words)
    is_phrase = re.search(r"[.?!]$|[^\W\d]-[^\W\d]|[^\W\d] ?[:=] ?\w", text) or text[0].islower()
    return text.endswith("=") or (is_short and not is_phrase and not _PUNCTUATION.search(text))


def is_sentence(text: str) -> bool:
    return text.rstrip().endswith((".", "?", "!", ":")) or len(_words(text)) > _TITLE_WORDS


def is_descriptive(name: str) -> bool:
    """Return True if a key, a column or a tag of this name holds description."""
    return KEY_WORDS.issuperset(_words(name))


def unread_field(kind: str, name: str, value: object) -> list[str]:
    """Return what to report of an unused key, column or tag: nothing, if it can hold no rule."""
    text = str(value).strip()
    is_denial = value is False and name.lower() in _OF_THE_GRID.split()  # as in `boxes: false`
    if (not value or text.lower() in _NOTHING) and not is_denial:
        return []
    if isinstance(value, list | dict) or re.fullmatch(r"(?=.*[.0])[\d.]{41,}", text):
        return [f"the {kind} {quoted(name)}"]
    if name.strip().lower() in FREE_TEXT:
        is_known = not may_be_rule(text)
    elif not (is_known := is_descriptive(name) if name.strip() else is_description(text)):
        # As in `variant: classic`, where `diagonals: all` says more.
        words = {*_words(text)}
        is_known = bool(words & {*_PLAIN.split(), "sudoku", "nonogram", "each"}) and is_stock(text)
        is_known &= words <= _RULE_WORDS | {"may", "not", "repeat"}
        is_known |= text.lower() in _LEVELS.split()
    return [] if is_known else [f"the {kind} {quoted(name)}, with {quoted(text, 120)}"]


def unread_fields(kind: str, fields: Iterable[tuple[str, object]]) -> list[str]:
    return [part for name, value in fields for part in unread_field(kind, name, value)]


def with_facts(credits: Credits, fields: Iterable[tuple[str, object]]) -> Credits:
    """Return the credits, with those of the unused keys or columns that are description."""
    facts = {
        name: value
        for name, value in fields
        if isinstance(value, str | int | float) and value != "" and name not in _NO_FACTS
        if is_descriptive(name) and not unread_field("key", name, value)
    }
    return replace(credits, facts=facts) if facts else credits


def about(record: Record, credits: Credits, *used: str) -> dict[str, Any]:
    """Return a stored puzzle's `credits` and `unread`, given the keys that its family uses."""
    stated: list[str] = []
    for key, kind in (("unread", str), ("doubtful", Doubtful)):
        if not isinstance(parts := record.get(key) or [], list | tuple):
            raise UnreadableError(_("`{key}` must be a list").format(key=key))
        stated += map(kind, parts)
    # A stored puzzle states its own rules, so none can hide in its credits.
    known = {*_OWN_KEYS.split(), *(CREDIT_FIELDS if "version" in record else ["title"])}
    known.add("" if isinstance(record.get("hints"), str) else "hints")
    known.add("grid" if "steps" in record or record.get("grid") == record.get("puzzle") else "")
    others = [(key, value) for key, value in record.items() if key not in used]
    unread = unread_fields("key", (item for item in others if item[0] not in known))
    return {"credits": with_facts(credits, others), "unread": (*stated, *unread)}
