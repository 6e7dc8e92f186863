"""Subtract a square: take 1, 4, 9... beans from the heap."""

from math import isqrt


def options(heap):
    return [heap - root * root for root in range(1, isqrt(heap) + 1)]
