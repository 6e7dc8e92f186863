"""Finds a rule's class by its `type`, and reads a stored puzzle's rules."""

from collections.abc import Iterator
from functools import cache

from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError, quoted, suggestion
from loshu.core.messages import _
from loshu.grid import rules
from loshu.grid.rules.rule import Rule


def kinds() -> list[type[Rule]]:
    """Return the class of every rule that can be stored."""
    classes = (getattr(rules, name) for name in rules.__all__)  # type: ignore[attr-defined]
    return [kind for kind in classes if hasattr(kind, "type")]


def variants() -> dict[str, type[Rule]]:
    """Return the rules that can be generated, by their variants' names."""
    return {kind.variant: kind for kind in kinds() if kind.variant}


@cache
def _kind(name: str) -> type[Rule]:
    kind: type[Rule] | None = getattr(rules, name.title().replace("-", ""), None)
    if kind is None or getattr(kind, "type", None) != name:
        near = suggestion(name, [kind.type for kind in kinds()])
        cause = _("the rule {name} is not supported{suggestion}")
        raise UnsupportedError(cause.format(name=quoted(name), suggestion=near))
    return kind


def rule_from_json(record: object) -> Rule:
    if not isinstance(record, dict) or "type" not in record:
        cause = _("a rule must be an object with a `type`, not {value}")
        raise UnreadableError(cause.format(value=quoted(record)))
    return _kind(str(record["type"])).from_json(record)


def rules_from_json(records: list[object]) -> Iterator[Rule]:
    """Yield the rules of a list. An error says which it is, where there are several."""
    for number, record in enumerate(records, 1):
        try:
            yield rule_from_json(record)
        except LoshuError as error:
            raise error.unplaced(
                _("rule {number}").format(number=number) * (len(records) > 1)
            ) from None
