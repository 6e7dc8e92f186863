"""The keys that turn on a rule for the whole grid."""

from collections.abc import Iterator, Sequence

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.grid import rules
from loshu.grid.formats.fpuzzles.entry import require_list
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import Frame

# The sign in a diagonal's key is that of its slope.
_RULES: dict[str, Rule] = {
    "diagonal+": rules.Diagonals("anti"),
    "diagonal-": rules.Diagonals("main"),
    "antiknight": rules.AntiKnight(),
    "antiking": rules.AntiKing(),
    "disjointgroups": rules.DisjointGroups(),
    "nonconsecutive": rules.NonConsecutive(),
}
_DIAGONALS = ["diagonal+", "diagonal-"]
_NEGATIVE = {"ratio": rules.Unmarked("ratio"), "xv": rules.Unmarked("xv")}
NAMES = (*_RULES, "negative")


def read(record: Record, frame: Frame) -> Iterator[Rule]:
    """Yield the rules that are turned on. The frame has the puzzle's other rules."""
    on = [key for key in _RULES if _is_on(key, record.get(key))]
    if {*_DIAGONALS} <= {*on}:
        yield rules.Diagonals()
        on = [key for key in on if key not in _DIAGONALS]
    for key in on:
        if key == "nonconsecutive" and _has_dots(frame):
            yield rules.Unmarked("difference")
        elif key == "disjointgroups" and frame.each(rules.Regions):
            yield from _disjoint_groups(frame)
        else:
            yield _RULES[key]
    negative = require_list(record.get("negative") or [], "negative")
    for name in dict.fromkeys(map(str, negative)):
        if name not in _NEGATIVE or (name == "ratio" and _has_other_ratios(frame)):
            cause = (
                _("the `negative` rule {name} beside a ratio other than 2 is not supported")
                if name in _NEGATIVE
                else _("the `negative` rule {name} is not supported")
            )
            raise UnsupportedError(cause.format(name=quoted(name)))
        yield _NEGATIVE[name]


def write(rule: Rule, frame: Frame, record: Record) -> bool:
    """Turn on the key that means just this rule in this puzzle. Return False if there is none."""
    if rule in _NEGATIVE.values():
        if rule == _NEGATIVE["ratio"] and _has_other_ratios(frame):
            return False
        record.setdefault("negative", []).append(vars(rule)["not_"])
        return True
    if rule == rules.Unmarked("difference"):
        rule = rules.NonConsecutive()
    elif rule == rules.NonConsecutive() and _has_dots(frame):
        return False
    is_both = rule == rules.Diagonals()
    keys = _DIAGONALS if is_both else [key for key, own in _RULES.items() if own == rule]
    record.update(dict.fromkeys(keys, True))
    return bool(keys)


def _is_on(key: str, value: object) -> bool:
    if value and value != 1:
        cause = _("`{key}` must be true or false, not {value}")
        raise UnreadableError(cause.format(key=key, value=quoted(value)))
    return bool(value)


def _has_dots(frame: Frame) -> bool:
    """Return True if there is a dot, of any value, which `nonconsecutive` would spare."""
    return bool(frame.each(rules.Difference) or frame.each(rules.Ratio))


def _has_other_ratios(frame: Frame) -> bool:
    """Return True if `negative` would forbid a ratio other than 2: it takes those of the dots."""
    return any(dot.value != 2 for dot in frame.each(rules.Ratio))


def _disjoint_groups(frame: Frame) -> Sequence[Rule]:
    """In a jigsaw, a group has each region's first cell in reading order, or second, and so on."""
    regions = (unit.cells for unit in frame.each(rules.Regions)[0].units(frame))
    groups = zip(*regions, strict=True)
    return [rules.ExtraRegion(tuple(frame.cells[at] for at in sorted(group))) for group in groups]
