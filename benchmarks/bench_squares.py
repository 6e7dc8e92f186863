"""Magic and Latin squares: constructions beside R's `magic`, completion, censuses and estimates."""

import argparse
import random
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

import harness
import numpy as np

from loshu import latin, magic

PUBLISHED = {4: 880, 5: 275_305_224, 6: 17_753_889_197_660_635_632}


def in_r(rscript: Path, order: int) -> float:
    program = f"library(magic); cat(min(replicate(3, system.time(magic({order}))[['elapsed']])))"
    return float(subprocess.check_output([rscript, "-e", program], stderr=subprocess.DEVNULL))


def constructions(rscript: Path | None) -> None:
    def ours(order: int, **options: object) -> float:
        return min(harness.seconds(partial(magic.build, order, **options)) for _ in range(3))

    rows = []
    for order in (1000, 1001, 1002):
        kinds = ("magic",) if order == 1002 else ("magic", "pandiagonal", "associative")
        slowest = max(ours(order, kind=kind, seed=seed) for kind in kinds for seed in (None, 1))
        own, peer = ours(order), in_r(rscript, order) if rscript else None
        beside = [f"{1000 * peer:.0f}", f"{peer / own:.1f}"] if peer else ["absent", ""]
        rows.append([order, f"{1000 * own:.1f}", *beside, f"{1000 * slowest:.1f}"])
    harness.table(["Order", "Loshu, ms", "R, ms", "Ratio", "Slowest kind or seed, ms"], rows)


def half_filled(order: int, seed: int) -> list[list[int | None]]:
    """Of a square that the search found, since a constructed one is too regular to be typical."""
    rng, cells = random.Random(seed), order * order
    start = np.full(cells, np.nan)
    start[rng.sample(range(cells), 3)] = rng.sample(range(1, cells + 1), 3)
    full = np.array(magic.solve(start.reshape(order, order)).solutions[0], object).ravel()
    full[rng.sample(range(cells), (cells + 1) // 2)] = None
    return full.reshape(order, order).tolist()


def random_latin() -> None:
    for order in range(1, 201):
        array = latin.build(order, seed=order).array
        assert all((np.sort(side) == np.arange(1, order + 1)).all() for side in (array, array.T))


def times() -> None:
    rows = []
    for order in (7, 8):
        puzzles = [half_filled(order, seed) for seed in range(30 if order == 7 else 10)]
        spent = [harness.seconds(partial(magic.solve, puzzle, timeout=10)) for puzzle in puzzles]
        worst = f"{max(spent):.2f}" if max(spent) < 10 else f"{sum(s >= 10 for s in spent)} over 10"
        name = f"{len(puzzles)} half-filled magic squares of order {order}: median, worst"
        rows.append([name, f"{statistics.median(spent):.2f}, {worst}"])
    commands = [
        f"magic census 5{kind}" for kind in ("", " --kind pandiagonal", " --kind associative")
    ]
    for command in (*commands, "latin census 9"):
        usage = harness.loshu(*command.split())
        rows.append([f"`{command}`", f"{usage.seconds:.1f}"])
    rows.append(
        [
            "A random Latin square of each order to 200, checked",
            f"{harness.seconds(random_latin):.1f}",
        ]
    )
    harness.table(["Job", "Seconds"], rows)


def estimates() -> None:
    rows = []
    for order, seeds, samples in ((4, 400, 20_000), (5, 400, 4000), (6, 3, None)):
        start = time.perf_counter()
        found = [magic.estimate(order, samples=samples, seed=seed) for seed in range(seeds)]
        each = (time.perf_counter() - start) / seeds
        scores = np.array([abs(e.distinct - PUBLISHED[order]) / e.standard_error for e in found])
        rows.append(
            [
                f"{order}: {seeds} seeds of {found[0].samples:,} samples",
                f"{each:.2f}",
                f"{statistics.mean(e.standard_error / e.distinct for e in found):.2%}",
                f"{max(abs(e.distinct / PUBLISHED[order] - 1) for e in found):.2%}",
                *(f"{np.mean(scores < width):.0%}" for width in (1, 2)),
            ]
        )
    heading = [
        "Order",
        "Seconds each",
        "Standard error",
        "Worst error",
        "Within 1 s.e.",
        "Within 2",
    ]
    harness.table(heading, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rscript", type=Path, help="an Rscript that has the package `magic`")
    options = parser.parse_args()
    print(harness.machine(), end="\n\n")
    constructions(options.rscript)
    times()
    estimates()


if __name__ == "__main__":
    main()
