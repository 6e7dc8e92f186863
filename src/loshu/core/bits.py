"""Sets of small numbers, such as cells, kept as the bits of an int."""


def members(bits: int) -> tuple[int, ...]:
    """Return the indices of the bits that are set, in rising order."""
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(found)
