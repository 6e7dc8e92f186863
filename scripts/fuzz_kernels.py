"""Calls each entry point of the kernels with extreme arguments, and with spoilt ones.

scripts/sanitize scripts/fuzz_kernels.py [ENTRY-POINT...] [--cases 1000] [--first 0]
A finding is a crash, a hang, the refusal of sound arguments, or any error but ValueError and
TypeError. A case's number is its seed, so `--first N --cases 1` repeats it.
"""

import argparse
import faulthandler
import multiprocessing
import sys
from typing import Any

from kernel_cases import FUZZERS, SOON, Dice

from loshu import _native
from loshu.core.deadline import Deadline

HANG_SECONDS = 60


def run_case(name: str, case: int) -> None:
    d = Dice(f"{name} {case}")
    arguments = FUZZERS[name](d)
    faults = d.pick(0, 1, 1, 2) if arguments else 0
    for _ in range(faults):
        at = d.randrange(len(arguments))
        arguments[at] = d.spoilt(arguments[at])
    deadline = Deadline(d.pick(0, 0.002, 0.002, 0.03))
    try:
        getattr(_native, name)(*(deadline if each is SOON else each for each in arguments))
    except (ValueError, TypeError):
        if not faults:
            raise


def run_cases(name: str, cases: range, current: Any) -> None:
    for current.value in cases:
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        run_case(name, current.value)


def survives(name: str, cases: range) -> bool:
    """In a process of its own, so that a crash leaves someone to name the case."""
    current = multiprocessing.RawValue("q")
    process = multiprocessing.Process(target=run_cases, args=(name, cases, current))
    process.start()
    process.join()
    outcome = f"FAILED at case {current.value}" if process.exitcode else f"{len(cases):,} cases"
    print(f"{name}: {outcome}", flush=True)
    return not process.exitcode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ENTRY-POINT", default=list(FUZZERS))
    parser.add_argument("--cases", type=int, default=1000, help="for each entry point")
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args()
    entry_points = {name for name in dir(_native) if not name.startswith("_")}
    if unmatched := (entry_points | set(options.names)) - set(FUZZERS):
        sys.exit(f"There is no fuzzer for {', '.join(sorted(unmatched))}.")
    cases = range(options.first, options.first + options.cases)
    sys.exit(sum(not survives(name, cases) for name in options.names))


if __name__ == "__main__":
    main()
