"""A puzzle's integer program, as a file for other solvers."""

from collections import Counter
from typing import Unpack

from loshu.core.cell import cell_at
from loshu.core.errors import LimitError, UnsupportedError, unknown_name
from loshu.core.limits import MAX_MAGIC_MODEL_ORDER
from loshu.core.messages import _
from loshu.engines.program import Equation, Program
from loshu.magic.formats import takes_puzzle, under
from loshu.magic.options import Rules
from loshu.magic.puzzle import Puzzle

_LARGEST = 10**9  # solvers compute in floating point, with tolerances


@takes_puzzle
def model(puzzle: Puzzle, to: str = "lp", **rules: Unpack[Rules]) -> str:
    """Return the puzzle's integer program as "lp" or "mps" text, with no deduction made.

    `numbers`, `sum` and `kind` replace the puzzle's own rules.

    >>> from loshu import magic
    >>> "x_r1c1_8" in magic.model("8 . . / . . . / . 9 .", "lp")
    True
    """
    if to not in ("lp", "mps"):
        raise unknown_name(_("model format"), to, ["lp", "mps"])
    puzzle = under(puzzle, rules)
    if puzzle.notation:
        raise UnsupportedError(_("a model holds only whole numbers"))
    if puzzle.size > MAX_MAGIC_MODEL_ORDER:
        cause = _("a model is over the limit of order {most}")
        raise LimitError(cause.format(most=MAX_MAGIC_MODEL_ORDER))
    stated = *puzzle.cells(), *(puzzle.numbers or ()), puzzle.total()
    if max(abs(number or 0) for number in stated) > _LARGEST:
        cause = _("a model's numbers are over the limit of 10^9, past which solvers round")
        raise LimitError(cause)
    comments = [f"A magic square of order {puzzle.size}."]
    if puzzle.allowed_numbers() is None:
        program, meaning = _of_integers(puzzle), "x_r3c2 is the number in row 3, column 2."
    else:
        program = _of_choices(puzzle)
        meaning = "x_r3c2_4 = 1 says that row 3, column 2 holds 4. A minus sign is written m."
    return (program.lp if to == "lp" else program.mps)([*comments, meaning])


def _of_choices(puzzle: Puzzle) -> Program:
    """Model given numbers, with a binary variable for each cell and each number or clue."""
    size, cells, total = puzzle.size, puzzle.cells(), puzzle.total() or 0
    wanted = Counter(puzzle.allowed_numbers())
    numbers = sorted({*wanted, *(value for value in cells if value is not None)})
    words, width = [str(number).replace("-", "m") for number in numbers], len(numbers)
    names = [f"x_{cell_at(at, size)}_{word}" for at in range(len(cells)) for word in words]
    variables = range(len(names))
    equations = [
        Equation(f"{cell_at(at, size)}", variables[at * width : (at + 1) * width])
        for at in range(len(cells))
    ]
    equations += [
        Equation(f"use_{word}", variables[place::width], total=wanted[numbers[place]])
        for place, word in enumerate(words)
    ]
    for name, line in puzzle.lines():
        scale = 1 if total * len(line) % size == 0 else size
        chosen = [at * width + place for at in line for place in range(width)]
        weights = [scale * number for number in numbers] * len(line)
        equations.append(Equation(name, chosen, weights, scale * total * len(line) // size))
    clues = {at * width + numbers.index(n): 1 for at, n in enumerate(cells) if n is not None}
    return Program(names, equations, clues)


def _of_integers(puzzle: Puzzle) -> Program:
    """Model any integers, with a variable for each cell and a last one for the magic sum."""
    size, cells = puzzle.size, [*puzzle.cells(), puzzle.total()]
    names = [*(f"x_{cell_at(at, size)}" for at in range(size * size)), "total"]
    equations = []
    for name, line in puzzle.lines():
        weights = [1] * size + [-1] if len(line) == size else [size] * len(line) + [-len(line)]
        equations.append(Equation(name, [*line, size * size], weights, 0))
    fixed = {at: value for at, value in enumerate(cells) if value is not None}
    return Program(names, equations, fixed, binary=False)
