"""95% confidence intervals. They are rounded, so that every platform prints the same digits."""

import math
from collections import Counter
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import NamedTuple

DIGITS = 6
_TAIL = 0.025
_Z = 1.959964
# With fewer, a mean is too far from normal for Student's interval.
LEAST_SAMPLES, LEAST_UNUSUAL = 30, 10


def rounded(value: float) -> float:
    return float(f"{value:.{DIGITS}g}")


def rounded_down(value: float, digits: int = DIGITS) -> float:
    return float(Context(digits, ROUND_FLOOR).create_decimal(repr(value)))


def rounded_up(value: float, digits: int = DIGITS) -> float:
    return float(Context(digits, ROUND_CEILING).create_decimal(repr(value)))


class Interval(NamedTuple):
    """An estimate, with the limits for its true value if there are any."""

    value: float
    low: float | None
    high: float | None


def share(hits: int, samples: int, unknown: int = 0) -> Interval:
    """Return Clopper and Pearson's exact interval, widened to allow for the unknown samples."""
    low, high = _least_share(hits, samples), 1 - _least_share(samples - hits - unknown, samples)
    return Interval(rounded(hits / samples), rounded_down(low), rounded_up(high))


def _least_share(hits: int, samples: int) -> float:
    """Find by bisection the share below which so many hits would be too surprising."""
    low, high = 0.0, hits / samples
    for _step in range(50 if hits else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if _at_least(hits, samples, middle) < _TAIL else (low, middle)
    return low


def _at_least(hits: int, samples: int, p: float) -> float:
    """Return the binomial tail. `p` is below hits/samples, so the terms only shrink."""
    ways = math.lgamma(samples + 1) - math.lgamma(hits + 1) - math.lgamma(samples - hits + 1)
    term = math.exp(ways + hits * math.log(p) + (samples - hits) * math.log1p(-p))
    total = 0.0
    while total + term > total:
        total += term
        term *= (samples - hits) / (hits + 1) * p / (1 - p)
        hits += 1
    return total


def mean(values: Counter[float]) -> Interval:
    """Return the mean of values from 0 up, with Student's interval, which is approximate.

    Few or nearly equal values get no limits, since their spread would claim a false certainty.
    """
    samples = values.total()
    middle = math.fsum(value * times for value, times in values.items()) / samples
    if samples < LEAST_SAMPLES or samples - max(values.values()) < LEAST_UNUSUAL:
        return Interval(rounded(middle), None, None)
    squares = math.fsum((value - middle) ** 2 * times for value, times in values.items())
    reach = _student(samples - 1) * math.sqrt(squares / (samples - 1) / samples)
    low, high = max(middle - reach, 0.0), middle + reach
    return Interval(rounded(middle), rounded_down(low), rounded_up(high))


def _student(freedom: int) -> float:
    """Return Student's 97.5% point by Fisher's series: right to 3 decimals from 29 degrees up."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
