"""Heap sequences beside tczajka/octal-games, and the closed forms on huge positions.

scripts/python benchmarks/bench_games.py --octal-games PATH [heaps] [periods] [scale] [closed]
"""

import argparse
import math
import random
import subprocess
import threading
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import harness

from loshu import games
from loshu.games.heap_values import values_of

CAP = 20  # seconds for the peer
PERIODS = {"0.16": 2**19, "0.56": 2**20, "0.376": 4_600_000, "0.354": 20_200_000}


def ours(code: str, heaps: int) -> tuple[float, games.Sequence]:
    values_of.cache_clear()
    start = time.perf_counter()
    sequence = games.sequence(code, heaps)
    return time.perf_counter() - start, sequence


def theirs(peer: Path, code: str, last_line: str) -> float:
    """The peer reports at each power of two, and never stops unless it finds a period."""
    start = time.perf_counter()
    with subprocess.Popen([peer, code], stdout=subprocess.PIPE, text=True) as child:
        (cap := threading.Timer(CAP, child.kill)).start()
        finished = any(line.startswith(last_line) for line in child.stdout)
        cap.cancel()
        child.kill()
    return time.perf_counter() - start if finished else math.inf


def sequences(jobs: list[tuple[str, str, int, str]], peer: Path | None, rounds: int) -> None:
    if not peer:
        print("octal-games is absent, so there is no ratio. Give it with --octal-games.\n")
    rows = []
    for name, code, heaps, last_line in jobs:
        own = other = math.inf
        for _ in range(rounds):
            seconds, sequence = ours(code, heaps)
            assert bool(sequence.period) == (code in PERIODS)
            own = min(own, seconds)
            other = min(other, theirs(peer, code, last_line)) if peer else other
        beside = [f"> {CAP}" if peer else "absent", ""]
        if other < math.inf:
            beside = [f"{other:.2f}", f"{other / own:.1f}"]
            if code == "0.6":
                harness.score(name, other / own, 8)
        rows.append([name, f"{own:.2f}", *beside])
    harness.table(["Seconds, one thread", "Loshu", "octal-games", "Ratio"], rows)


def scale() -> None:
    rows = []
    for heap in (2**20, 10 * 2**20):
        usage = harness.loshu("game", "solve", "0.6", heap, "--limit", 1)
        rows.append([f"{heap:,}", f"{usage.seconds:.1f}", f"{usage.megabytes:.0f}"])
    harness.table(["The command on a heap of 0.6, which needs all below", "Seconds", "MB"], rows)


def closed_forms() -> None:
    rng, million = random.Random(1), range(10**6)
    heaps = [rng.randrange(10**9) for _ in million]
    row = "".join(rng.choices("UD", k=10**6))
    lines = [rng.choice(["W...B", ".W.B.", "WB...", "W..B."]) for _ in million]
    lines[-1] = "W...B" if games.Northcott(*lines[:-1]).value() != 3 else "WB..."  # a win
    long = [rng.randrange(10**999, 10**1000) for _ in range(3)]
    cases = {
        "Nim, a million heaps": partial(games.Nim, *heaps),
        "Poker Nim, a million heaps": partial(games.Poker, *heaps, reserves=(2, 6)),
        "Turning Turtles, a million turtles": partial(games.Turtles, row),
        "Northcott, a million rows": partial(games.Northcott, *lines),
        "Nim, three heaps of 1,000 digits": partial(games.Nim, *long),
        "Fibonacci Nim, 1,000 digits": partial(games.Fibonacci, long[0]),
        "Fibonacci Nim, the values up to 10,000": partial(games.Fibonacci, 10_000, 20),
    }
    rows = []
    for name, build in cases.items():
        rounds = 1 if "values" in name else 5  # the table is kept once it is made
        spent = min(harness.seconds(lambda b=build: b().winning_moves()) for _ in range(rounds))
        rows.append([name, f"{len(build().winning_moves()):,}", f"{spent:.3f}"])
    with TemporaryDirectory() as folder:
        path = Path(folder, "heaps.txt")
        path.write_text(" ".join(map(str, heaps)))
        for name, options in (("text", []), ("JSON", ["--json"])):
            runs = (harness.loshu("game", "solve", "nim", path, *options) for _ in range(5))
            spent = min(usage.seconds for usage in runs)
            rows.append([f"The command on the million heaps, {name}", "", f"{spent:.3f}"])
    harness.table(["Position", "Winning moves", "Seconds"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["heaps", "periods", "scale", "closed"])
    parser.add_argument("--octal-games", type=Path, help="the peer's built `analyze` program")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print(harness.machine(), end="\n\n")
    if "heaps" in options.parts:
        jobs = [(f"2²⁰ heaps of {code}", code, 2**20, "n=2^20") for code in ("0.6", "grundy")]
        sequences(jobs, options.octal_games, options.rounds)
    if "periods" in options.parts:
        jobs = [(f"The period of {code}", code, n, "Found") for code, n in PERIODS.items()]
        sequences(jobs, options.octal_games, 1)
    if "scale" in options.parts:
        scale()
    if "closed" in options.parts:
        closed_forms()


if __name__ == "__main__":
    main()
