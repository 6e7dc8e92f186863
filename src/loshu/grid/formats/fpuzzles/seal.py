"""The key `loshu`, by which a link that Loshu wrote is read back whole.

It stores the rules that no key can state, which a player has as drawings and words. Its checksum
shows that nobody has edited the link since, so its drawings and words still say only what its rules
do, in whichever language and release they were written.
"""

import json
import zlib
from collections.abc import Iterable

from loshu.core.stored import Record
from loshu.grid.rules import Rule
from loshu.grid.rules.stored import rules_from_json

KEY = "loshu"
_FREE = (KEY, "title", "author", "solution")  # which may be edited


def _checksum(record: Record, stored: object) -> int:
    covered = {key: value for key, value in record.items() if key not in _FREE}
    return zlib.crc32(json.dumps([covered, stored], sort_keys=True).encode())


def sealed(record: Record, drawn: Iterable[Rule]) -> Record:
    """Return the record with its seal. `drawn` are the rules that none of its keys states."""
    stored = [rule.to_json() for rule in drawn]
    return record | {KEY: {"rules": stored, "checksum": _checksum(record, stored)}}


def drawn_rules(record: Record) -> list[Rule] | None:
    """Return the rules under the seal, or None if there is no seal or the record has changed."""
    if not isinstance(seal := record.get(KEY), dict) or not isinstance(seal.get("rules"), list):
        return None
    is_intact = seal.get("checksum") == _checksum(record, seal["rules"])
    return list(rules_from_json(seal["rules"])) if is_intact else None
