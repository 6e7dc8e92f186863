import random
import re
import shutil
import subprocess

import pytest
import sudoku_oracle as oracle
from support import EXAMPLES

from loshu import sudoku

glpk = pytest.mark.skipif(not shutil.which("glpsol"), reason="glpsol, of GLPK, is not installed")


def grid_from(names, size):
    cells = [0] * size * size
    for name in names:
        row, column, value = map(int, re.fullmatch(r"x_r(\d+)c(\d+)_(\d+)", name).groups())
        cells[(row - 1) * size + column - 1] = value
    return cells


@glpk
@pytest.mark.parametrize(
    ("example", "format", "flag"),
    [
        ("classic.txt", "lp", "--lp"),
        ("classic.txt", "mps", "--mps"),
        ("jigsaw.json", "mps", "--mps"),
        ("diagonal.json", "lp", "--lp"),
        ("killer.json", "lp", "--lp"),
        ("hexadoku.txt", "mps", "--freemps"),
    ],
)
def test_glpk_solves_the_program(example, format, flag, tmp_path):
    (puzzle,) = sudoku.read(EXAMPLES / example)
    (tmp_path / "model").write_text(sudoku.model(puzzle, format))
    log = subprocess.check_output(["glpsol", flag, "model", "-o", "out"], cwd=tmp_path, text=True)
    ones = re.findall(r"(x_\S+)\s+\*\s+1\s", (tmp_path / "out").read_text())
    assert grid_from(ones, puzzle.size) == oracle.flat(sudoku.solve(puzzle).solution)
    assert "warning" not in log.lower()


def test_the_program_has_the_textbook_size():
    text = sudoku.model(sudoku.parse(oracle.SECOND))
    assert len(set(re.findall(r"x_r\w+", text))) == 729
    assert len(re.findall(r"(?m)^ (?!zero)\w+:", text)) == 324


@glpk
def test_dimacs_names_its_variables_and_has_one_model(tmp_path):
    def minisat(text):
        (tmp_path / "model").write_text(text)
        command = ["glpsol", "--cnf", "model", "--minisat", "-o", "out"]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    text = sudoku.model(sudoku.parse(oracle.CLASSIC), "dimacs")
    names, clauses = dict(re.findall(r"(?m)^c (\d+) (x_\w+)$", text)), text.count(" 0\n")
    assert f"\np cnf 729 {clauses}\n" in text
    minisat(text)
    ones = re.findall(r"(?m)^ *(\d+) +\* +1 ", (tmp_path / "out").read_text())
    assert "".join(map(str, grid_from([names[n] for n in ones], 9))) == oracle.SOLVED
    text = text.replace(f"p cnf 729 {clauses}", f"p cnf 729 {clauses + 1}")
    assert "UNSATISFIABLE" in minisat(text + "".join(f"-{n} " for n in ones) + "0\n")


def test_the_worked_relaxation_is_integral():
    tree = sudoku.branch_and_bound(sudoku.parse(oracle.SECOND))
    assert [node.status for node in tree.nodes] == ["integral", "infeasible"]


def test_the_example_really_branches():
    (puzzle,) = sudoku.read(EXAMPLES / "branching.txt")
    tree = sudoku.branch_and_bound(puzzle)
    assert tree.result == sudoku.solve(puzzle)
    fractional = [node for node in tree.nodes if node.status == "fractional"]
    assert fractional
    for node in fractional:
        cell, value, _ = node.branch()
        children = [child.fixing for child in tree.nodes if child.parent == node.number]
        assert children == [(cell, value, 1), (cell, value, 0)]
        assert sum(s.amount for s in node.shares if s.cell == cell) == pytest.approx(1, abs=1e-4)


def test_branch_and_bound_agrees_with_the_oracle():
    rng, units = random.Random(6), oracle.units(6, (2, 3))
    for _ in range(40):
        cells = oracle.random_cells(rng, units, rng.randint(8, 18))
        tree = sudoku.branch_and_bound(sudoku.Puzzle(oracle.square(cells)))
        assert tree.result.verdict == oracle.verdict(oracle.solutions(cells, units, 2))
