"""The techniques of the group `extended`, against true solutions and the checker."""

from random import Random

import pytest
from sudoku_puzzles import confirm, is_true, minimal

from loshu import latin, sudoku
from loshu.steps.verification import Flaw

AVOIDABLE = "avoidable-rectangle-1,avoidable-rectangle-2"


def confirmed(family, puzzle, solution, every):
    """Check the steps on offer along the way, and return the techniques that had any."""
    steps, seen = family.explain(puzzle, without="extended").steps, set()
    for at in range(len(steps) // 4, len(steps), every):
        before = steps[at].before
        played = type(puzzle)(
            puzzle.givens, puzzle.rules, entries=before.grid, candidates=before.marks
        )
        found = family.hint(played, all=True, only="extended").steps
        assert all(is_true(step, solution) and step.text for step in found)
        for step in {step.technique: step for step in found}.values():
            record = puzzle.to_json() | {"steps": [s.to_json() for s in (*steps[:at], step)]}
            assert family.verify(record).ok, step
            assert "<svg" in step.to_svg()
            seen.add(step.technique)
    return seen


@pytest.mark.parametrize(
    ("name", "seeds"), [("2x3", 4), ("2x4", 2), ("3x3", 2), ("jigsaw", 1), ("diagonal", 1)]
)
@pytest.mark.long
def test_steps_are_true_and_confirmed_in_every_geometry(name, seeds):
    found = [confirmed(sudoku, *minimal(name, seed), 16) for seed in range(seeds)]
    assert len(set().union(*found)) >= 6


@pytest.mark.parametrize("variant", ["killer", "anti-knight", "thermo"])
@pytest.mark.long
def test_steps_are_true_and_confirmed_in_variants(variant):
    (made,) = sudoku.generate(variant=variant, size=6, minimal=True, seed=1)
    assert confirmed(sudoku, made.puzzle, sudoku.solve(made.puzzle).solution, 12)


def test_steps_are_true_and_confirmed_in_latin_squares():
    (made,) = latin.generate(size=6, minimal=True, seed=1)
    assert confirmed(latin, made.puzzle, latin.solve(made.puzzle).solution, 8)


@pytest.mark.long
def test_the_generator_takes_them_only_by_name():
    (made,) = sudoku.generate(technique="grouped-chain", seed=1)
    assert "grouped-chain" in {step.technique for step in sudoku.explain(made.puzzle)}
    by_group, by_id = (
        sudoku.generate(technique=names, seed=1, count=2)
        for names in ("colouring", "colour-trap,colour-wrap")
    )
    assert [made.puzzle.givens for made in by_group] == [made.puzzle.givens for made in by_id]


def avoidable_steps(name):
    """Yield the steps of both types, with the solution, after random right entries."""
    chance = Random(name)
    for seed in range(8):
        puzzle, solution = minimal(name, seed)
        for _try in range(40):
            entries = [[v if chance.random() < 0.5 else None for v in row] for row in solution]
            played = sudoku.Puzzle(puzzle.givens, puzzle.rules, entries=entries)
            for step in sudoku.hint(played, all=True, only=AVOIDABLE).steps:
                yield step, solution


@pytest.mark.parametrize("name", ["2x3", "2x4", "3x3", "jigsaw", "diagonal"])
def test_avoidable_rectangles_are_true_and_confirmed(name):
    found = list(avoidable_steps(name))
    assert found
    for step, solution in found:
        assert is_true(step, solution)
        assert step.assumes_unique
        confirm(step)


def test_a_clue_is_no_corner_of_an_avoidable_rectangle():
    step, _solution = next(avoidable_steps("3x3"))
    as_clues = sudoku.Puzzle(step.before.grid)
    assert not sudoku.hint(as_clues, all=True, only=AVOIDABLE).steps
    with pytest.raises(Flaw, match="not deadly"):
        confirm(step, as_clues)
