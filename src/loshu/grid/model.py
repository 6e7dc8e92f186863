"""A puzzle's model, as a file for other solvers."""

from loshu.core.deadline import Deadline
from loshu.core.errors import unknown_name
from loshu.core.messages import _
from loshu.grid import ip, sat
from loshu.grid.puzzle import Puzzle, numbers

FORMATS = ("lp", "mps", "dimacs")


def model_of(puzzle: Puzzle, format: str = "lp") -> str:
    """Return the whole model, with no deduction made, as "lp", "mps" or "dimacs" text."""
    if format not in FORMATS:
        raise unknown_name(_("model format"), format, list(FORMATS))
    board, size = puzzle.board, puzzle.size
    comments = [f"A {size}x{size} puzzle. x_r3c2_4 = 1 says that row 3, column 2 holds value 4."]
    if puzzle.symbols != numbers(size):
        symbols = ascii(list(puzzle.symbols))[1:-1].split(", ")
        comments += [f"Value {value} is the symbol {s}." for value, s in enumerate(symbols, 1)]
    if board.geometry.constraints:
        comments.append("Any other variable serves a further rule, and follows from those.")
    if format != "dimacs":
        program = ip.program(board, Deadline())
        return program.lp(comments) if format == "lp" else program.mps(comments)
    stated = [constraint for _rule, constraint in board.geometry.constraints]
    formula, _rest = sat.encode(board.geometry, stated, [(1 << size) - 1] * size**2, Deadline())
    for variable, value in ip.fixed_variables(board).items():
        formula.add([variable + 1 if value else -variable - 1])
    comments += [f"{number} {name}" for number, name in enumerate(ip.variable_names(size), 1)]
    return formula.dimacs(comments)
