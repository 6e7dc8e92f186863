import json
import pickle
import re

import pytest
import sudoku_oracle as oracle
from sudoku_puzzles import in_position, is_true, minimal
from support import EXAMPLES, ROOT, loshu as command

import loshu
from loshu import sudoku
from loshu.core.deadline import Deadline
from loshu.grid.explaining import rating
from loshu.grid.explaining.step import words_for
from loshu.grid.explaining.techniques import TECHNIQUES
from loshu.grid.explaining.techniques.deduction import length_bonus
from loshu.grid.explaining.techniques.position import Position

# Their minimal puzzles are far harder than the classic ones.
HARD = [pytest.param(name, marks=pytest.mark.long) for name in ("jigsaw", "diagonal")]
GEOMETRIES = ["2x2", "2x3", "2x4", "3x3", *HARD]


def accepts(puzzle, earlier, step):
    record = puzzle.to_json() | {"steps": [s.to_json() for s in (*earlier, step)]}
    return sudoku.verify(record)


@pytest.mark.parametrize("name", GEOMETRIES)
def test_unique_puzzles_are_explained_to_the_end(name):
    for seed in range(8):
        puzzle, solution = minimal(name, seed)
        explanation = sudoku.explain(puzzle)
        assert list(map(list, explanation.grid)) == solution
        assert all(is_true(step, solution) for step in explanation)
        assert sudoku.verify(json.loads(json.dumps(explanation.to_json()))).ok


@pytest.mark.parametrize(
    "name", [*(pytest.param(box, marks=pytest.mark.long) for box in ("2x4", "3x3")), *HARD]
)
def test_every_available_step_is_true_checks_and_can_be_told(name):
    seen = set()
    for seed in range(6):
        puzzle, solution = minimal(name, seed)
        steps = sudoku.explain(puzzle).steps
        at = max(range(len(steps)), key=lambda index: steps[index].rating)
        results = sudoku.hint(in_position(puzzle, steps[at]), all=True).steps
        assert all(is_true(step, solution) and str(step) for step in results)
        for step in {step.technique: step for step in results}.values():
            seen.add(step.technique)
            assert accepts(puzzle, steps[:at], step).ok, step
            assert "<svg" in step.to_svg()
    assert len(seen) > 10


@pytest.mark.parametrize(
    "row",
    [
        row
        for row in TECHNIQUES
        if ("nets" in row.groups or "forcing" in row.id) and "variants" not in row.groups
    ],
    ids=lambda row: row.id,
)
def test_each_kind_of_forcing_chain_is_true_and_checks(row):
    used = 0
    for name in ("3x3", "jigsaw", "diagonal"):
        for seed in range(3):
            puzzle, solution = minimal(name, seed)
            singles = sudoku.explain(puzzle, only="singles")
            stalled = sudoku.Puzzle(puzzle.givens, puzzle.rules, entries=singles.grid)
            steps = sudoku.hint(stalled, all=True, only=row.id).steps
            assert all(is_true(step, solution) for step in steps)
            assert all(accepts(puzzle, singles, step).ok and step.text for step in steps[::8])
            used += len(steps)
    assert used


def fails_by_singles(step, cell, value):
    """Whether placing it, and then singles alone, empty a cell or leave a value no place."""
    units = oracle.units(9, (3, 3))
    marks = [set(m) for row in step.before.marks for m in row]
    groups = [{(c, v) for v in marks[c]} for c in range(81)]
    groups += [{(c, v) for c in unit if v in marks[c]} for unit in units for v in range(1, 10)]
    groups = [group for group in groups if group]
    forced, done = {(cell, value)}, set()
    while forced - done:
        done.add(true := min(forced - done))
        rivals = set().union(*(group for group in groups if true in group)) - {true}
        groups = [group - rivals for group in groups]
        forced |= {min(group) for group in groups if len(group) == 1}
    return not all(groups)


def test_dynamic_chains_refute_whatever_plain_singles_refute():
    puzzle = next(p for seed in range(99) if sudoku.rate(p := minimal("3x3", seed)[0]).rating > 7)
    step = max(sudoku.explain(puzzle), key=lambda step: step.rating)
    steps = sudoku.hint(in_position(puzzle, step), all=True, only="dynamic-chain").steps
    removed = {(r * 9 + c, value) for s in steps for (r, c), value in s.remove}
    marks = [m for row in step.before.marks for m in row]
    refuted = {(c, v) for c in range(81) for v in marks[c] if fails_by_singles(step, c, v)}
    assert refuted
    assert refuted <= removed


def test_contradiction_alone_solves_a_puzzle():
    puzzle, solution = minimal("2x3", 0)
    explanation = sudoku.explain(puzzle, only="nested-chain")
    assert list(map(list, explanation.grid)) == solution
    assert sudoku.verify(explanation).ok


def test_a_puzzle_with_several_solutions_is_taken_as_far_as_logic_goes():
    puzzle = sudoku.parse(oracle.MISCOPIED)
    explanation = sudoku.explain(puzzle)
    solutions = oracle.solutions(oracle.flat(puzzle.givens), oracle.units(9, (3, 3)))
    possible = [sorted({grid[cell] for grid in solutions}) for cell in range(81)]
    marks = [list(m) for row in explanation.after.marks for m in row]
    assert marks == [values if len(values) > 1 else [] for values in possible]
    assert explanation.open == sudoku.check(puzzle).open
    assert not any(step.assumes_unique for step in explanation)
    assert not explanation.stuck


@pytest.mark.parametrize(
    ("text", "clash"), [(oracle.HIDDEN_TYPO, "no candidate left"), (oracle.CLASHING, "both hold 9")]
)
def test_a_puzzle_with_no_solution_ends_in_its_clash(text, clash):
    explanation = sudoku.explain(sudoku.parse(text))
    assert (explanation.verdict, explanation.solved) == ("none", False)
    assert clash in explanation.clash()
    assert sudoku.verify(explanation).ok
    assert sudoku.rate(sudoku.parse(text)).to_json()["rating"] is None


def test_binding_marks_are_no_part_of_a_deadly_pattern():
    marks = [[None] * 9 for _ in range(9)]
    marks[1][7] = [2]
    puzzle = sudoku.Puzzle(sudoku.parse(oracle.TWO).givens, [sudoku.Allowed(marks)])
    assert not sudoku.hint(puzzle, all=True, only="uniqueness").steps
    assert sudoku.explain(puzzle).solved


def test_switching_techniques_off():
    puzzle = sudoku.parse(oracle.SEVENTEEN)
    assert sudoku.explain(puzzle, only="singles").stuck
    explanation = sudoku.explain(puzzle, without="Pointing, direct")
    assert explanation.solved
    assert not {"pointing", "direct-pointing"} & {step.technique for step in explanation}
    with pytest.raises(loshu.UnsupportedError, match="is it x-wing"):
        sudoku.explain(puzzle, without="xwing")


def test_out_of_time_is_no_guess():
    (puzzle,) = sudoku.read(EXAMPLES / "hexadoku.txt")
    explanation = sudoku.explain(puzzle, timeout=0)
    assert explanation.timed_out
    assert not explanation.solved
    assert sudoku.rate(puzzle, timeout=0).grade is None
    assert sudoku.hint(puzzle, timeout=0).timed_out


def test_results_are_values():
    puzzle = next(sudoku.read(EXAMPLES / "branching.txt"))
    for result in (sudoku.explain(puzzle), sudoku.hint(puzzle), sudoku.rate(puzzle)):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy), str(copy)) == (result, hash(result), str(result))


def played(entries=(), marks=()):
    grid, notes = [[None] * 9 for _ in range(9)], [[None] * 9 for _ in range(9)]
    for table, items in ((grid, entries), (notes, marks)):
        for r, c, value in items:
            table[r][c] = value
    return sudoku.Puzzle(sudoku.parse(oracle.CLASSIC).givens, entries=grid, candidates=notes)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (played([(0, 4, 9)]), "r1c5 can't be 9: r1c1 has that already, in row 1."),
        (played([(0, 4, 7)]), "r1c5 is not 7: that leads to no solution."),
        (played([(0, 0, 2)]), "r1c1 is a clue, and must stay 9."),
        (played(marks=[(0, 4, [7])]), "The pencil marks of r1c5 should still include 2."),
    ],
)
def test_a_hint_points_out_a_mistake_first(puzzle, text):
    assert text in sudoku.hint(puzzle).text
    assert not sudoku.hint(puzzle).steps
    assert sudoku.hint(puzzle, strength=1).text == "There is 1 mistake.\nLook in row 1."


def test_the_three_strengths():
    texts = [sudoku.hint(played([(2, 1, 3)]), strength=n).text for n in (1, 2, 3)]
    assert texts[0] == "Look in box 1."
    assert texts[1] == "Look in box 1. The technique is: Hidden single in a box."
    assert texts[2].endswith("So r2c2 is 2.")


def test_a_hint_reads_the_players_pencil_marks():
    (step,) = sudoku.hint(played(marks=[(0, 4, [2])]), without="hidden-single").steps
    assert (step.technique, step.place) == ("naked-single", (((0, 4), 2),))


def test_a_hint_can_go_on_to_a_filled_cell():
    puzzle = sudoku.parse(oracle.SEVENTEEN)
    stalled = sudoku.Puzzle(
        puzzle.givens, entries=sudoku.explain(puzzle, only="singles,direct").grid
    )
    assert "--onward" not in sudoku.hint(stalled).text
    assert "--onward" in command("sudoku", "hint", sudoku.convert(stalled, "json")).stdout
    *removals, last = sudoku.hint(stalled, onward=True).steps
    assert removals
    assert last.place


def test_with_several_solutions_a_mistake_is_an_entry_that_leaves_none():
    entries = [[None] * 9 for _ in range(9)]
    for value in (2, 7):
        entries[1][7], entries[8][7] = value, None
        assert sudoku.hint(sudoku.Puzzle(sudoku.parse(oracle.TWO).givens, entries=entries)).steps
    entries[8][7] = 7
    hint = sudoku.hint(sudoku.Puzzle(sudoku.parse(oracle.TWO).givens, entries=entries))
    assert [str(mistake.cell) for mistake in hint.mistakes] == ["r9c8"]


@pytest.mark.parametrize("name", GEOMETRIES)
def test_the_native_rating_takes_the_steps_of_the_python_ladder(name):
    for seed in range(25):
        board = minimal(name, seed)[0].board
        assert rating.native_steps(board, Deadline()) == rating.plain_steps(board, Deadline())


def test_grades_and_bands():
    puzzle = sudoku.parse(oracle.SEVENTEEN)
    result = sudoku.rate(puzzle)
    assert (result.rating, result.grade, result.techniques[-1]) == (2.6, "hard", "pointing")
    assert sudoku.rate(puzzle, bands=[1, 2.6, 3, 4]).grade == "medium"
    for bands in ("1,2,3", "4,3,2,1", "a,b,c,d", "1,2,nan,4"):
        with pytest.raises(loshu.IllegalError, match="rising order"):
            sudoku.rate(puzzle, bands=bands)


def test_a_chains_length_adds_tenths():
    assert [length_bonus(nodes) for nodes in (6, 7, 8, 9, 10, 11, 15, 19)] == [
        0,
        1,
        1,
        2,
        2,
        3,
        4,
        5,
    ]


def test_the_manuals_worked_technique_is_confirmed():
    page = (ROOT / "docs" / "adding-a-technique.md").read_text(encoding="utf-8")
    module = {}
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], module)
    singles = sudoku.explain(re.search(r'PUZZLE = "(.*)"', page)[1], only="singles")
    p = Position(singles.puzzle.board.with_values(enumerate(singles.after.values)), Deadline())
    deduction = next(module["find"](p))
    (text,) = module["describe"](deduction, words_for(singles.after))
    assert text in " ".join(page.split())
    record = singles.to_json()
    record["steps"].append(deduction.to_json() | {"assumes_unique": False})
    assert sudoku.verify(record).ok
