"""Builds Loshu for Windows or for Arm, and checks it under Wine or qemu, on Debian for x86-64.

scripts/python --dev scripts/check_platform.py windows|arm [PYTEST-ARGUMENTS...]
With no further argument, it requires the same output as here, and then runs some of the tests.
"""

import difflib
import json
import os
import sys
from itertools import islice

from platforms.systems import ROOT, SYSTEMS, System, call

TRANSCRIPT = "scripts/platforms/transcript.py"
TESTS = ["tests/cli/test_platforms.py", "tests/cli/test_process.py", "tests/test_released.py"]


def differences(system: System) -> int:
    """Print where the system's output differs from this machine's, and count those commands."""
    here, there = (system.folder.relative_to(ROOT) / f"{each}.json" for each in ("here", "there"))
    call(sys.executable, TRANSCRIPT, here)
    if system.run(TRANSCRIPT, str(there)):
        sys.exit("A command failed.")
    ours, theirs = (json.loads(path.read_bytes()) for path in (here, there))
    unlike = [(line, one, theirs[line]) for line, one in ours.items() if one != theirs[line]]
    for line, one, other in unlike:
        lines = difflib.unified_diff(one.splitlines(), other.splitlines(), line, system.name, n=0)
        print(*(text.rstrip()[:300] for text in islice(lines, 8)), sep="\n")
    print(f"{len(ours) - len(unlike)} of {len(ours)} commands wrote the same bytes.", flush=True)
    return len(unlike)


def main(name: str, *arguments: str) -> bool:
    os.chdir(ROOT)
    (system := SYSTEMS[name]()).install()
    is_alike = bool(arguments) or not differences(system)
    return not system.run("-m", "pytest", "-pno:cacheprovider", *(arguments or TESTS)) and is_alike


if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1] not in SYSTEMS:
        sys.exit(__doc__)
    sys.exit(not main(*sys.argv[1:]))
