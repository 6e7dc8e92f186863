"""The nonogram census, the cost of a random sample, and how often a mean's interval is right.

scripts/python benchmarks/bench_nonogram_mathematics.py
"""

import time
from collections import Counter

from harness import loshu, machine, table

from loshu import nonogram
from loshu.nonogram.maths import intervals, isolated
from loshu.nonogram.maths.sampling import Setting

SAMPLES = {5: 1000, 10: 200, 30: 50, 100: 10, 500: 2}  # by side
DENSITIES = (0.2, 0.5, 0.8)
COVERAGE = [(10, 0.2, 100), (20, 0.5, 100), (20, 0.3, 30)]  # side, density, samples
REPEATS = 400


def census() -> None:
    usages = {jobs: loshu("nonogram", "census", 5, "--jobs", jobs) for jobs in (1, 2)}
    rows = [(jobs, f"{u.seconds:.1f}", f"{u.megabytes:.0f}") for jobs, u in usages.items()]
    table(["`census 5`, jobs", "Seconds", "MB"], rows)


def sampling() -> None:
    def cost(side: int, density: float) -> str:
        start = time.process_time()
        result = nonogram.experiment(
            [side], [density], samples=SAMPLES[side], seed=1, jobs=1, timeout=10
        )
        milliseconds = 1000 * (time.process_time() - start) / SAMPLES[side]
        return f"{milliseconds:.2f}" + " (some out of time)" * result.timed_out

    rows = [(f"{side}×{side}", *(cost(side, p) for p in DENSITIES)) for side in SAMPLES]
    table(["Processor ms a sample", *(f"Density {p}" for p in DENSITIES)], rows)


def coverage() -> None:
    """Student's interval is approximate, but the true mean of the components is known."""
    rows = []
    for side, density, samples in COVERAGE:
        setting, truth = Setting(side, side, density), isolated.expected(side, side, density)
        covered = []
        for seed in range(REPEATS):
            pictures = (setting.picture(seed, index) for index in range(samples))
            _, low, high = intervals.mean(Counter(len(isolated.places(p, side)) for p in pictures))
            if low is not None and high is not None:
                covered.append(low <= truth <= high)
        share = f"{sum(covered) / len(covered):.1%}"
        rows.append((f"{side}×{side}", density, samples, len(covered), share))
    table(["Size", "Density", "Samples", f"Intervals in {REPEATS} runs", "Right"], rows)


if __name__ == "__main__":
    print(machine(), end="\n\n")
    census()
    sampling()
    coverage()
