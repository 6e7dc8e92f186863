"""The rules that a puzzle may add to its rows and columns. A new one is a file, named in RULES."""

from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.grid.rules.allowed import Allowed as Allowed
from loshu.grid.rules.boxes import Boxes as Boxes
from loshu.grid.rules.diagonals import Diagonals as Diagonals
from loshu.grid.rules.regions import Regions as Regions
from loshu.grid.rules.rule import Rule as Rule

RULES: tuple[type[Rule], ...] = (Boxes, Regions, Diagonals, Allowed)


def rule_from_json(record: object) -> Rule:
    if not isinstance(record, dict) or "type" not in record:
        raise UnreadableError(f"a rule must be an object with a `type`, not {quoted(record)}")
    for rule in RULES:
        if record["type"] == rule.type:
            # A field that we passed over could change the rule's meaning.
            if unknown := record.keys() - {"type", *rule.__annotations__}:
                raise UnsupportedError(
                    f"the rule {rule.type!r} has no field {quoted(min(unknown))}"
                )
            return rule.from_json(record)
    raise UnsupportedError(f"the rule {quoted(record['type'])} is not supported")
