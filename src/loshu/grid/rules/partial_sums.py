"""A running sum of different values, as part of a machine's state."""

Owed = tuple[int, int]
"""The sum that is still owed, and the mask of the values used."""

# Knowing the values used makes a machine see much more, and doubles its states with each value.
_LARGEST_REMEMBERED = 9


def paid(owed: Owed, value: int, size: int) -> Owed | None:
    """Return what is owed after this value, or None if it is too large or has been used."""
    left, used = owed
    if value > left or used >> value & 1:
        return None
    return left - value, used | 1 << value if size <= _LARGEST_REMEMBERED else 0
