import random
from dataclasses import replace

import pytest
import sudoku_oracle as oracle
from sudoku_oracle import flat, square

from loshu import sudoku
from loshu.core.deadline import OutOfTime
from loshu.grid import checker


def names(cells):
    return [str(cell) for cell in cells]


def report_on(text, **options):
    return sudoku.check(sudoku.parse(text), **options)


@pytest.mark.parametrize(("box", "clues"), [((2, 3), (11, 20)), ((3, 3), (34, 44))])
def test_reports_agree_with_the_oracle(box, clues):
    size = box[0] * box[1]
    rng, units, seen = random.Random(5), oracle.units(size, box), set()

    def indices(cells):
        return [cell.row * size + cell.column for cell in cells]

    def count(cells, changes, limit=2):
        return len(oracle.solutions([changes.get(i, v) for i, v in enumerate(cells)], units, limit))

    for _ in range(30):
        cells = oracle.random_cells(rng, units, rng.randint(*clues))
        given = [cell for cell, value in enumerate(cells) if value]
        report, found = sudoku.check(sudoku.Puzzle(square(cells))), oracle.solutions(cells, units)
        assert report.verdict == oracle.verdict(found)
        seen.add(report.verdict)
        if len(found) == 1:
            assert indices(report.redundant) == [c for c in given if count(cells, {c: 0}) == 1]
        elif found:
            varying = [c for c, values in enumerate(zip(*found, strict=True)) if len({*values}) > 1]
            assert indices(report.open) == varying
            added = {indices([cell])[0]: value for cell, value in report.add}
            assert count(cells, added) == 1
            assert all(count(cells, added | {cell: 0}) == 2 for cell in added)
        else:
            mending = {c: n for c in given if (n := count(cells, {c: 0}))}
            assert {indices([c])[0]: 1 if v else 2 for c, v in report.repairs} == mending
            # Plain search stalls on a few clues, so the integer program is the witness here.
            core = [v if c in indices(report.conflict) else 0 for c, v in enumerate(cells)]
            assert sudoku.solve(sudoku.Puzzle(square(core)), method="ip").verdict == "none"
            for cell in indices(report.conflict):
                fewer = [0 if c == cell else v for c, v in enumerate(core)]
                grid = sudoku.solve(sudoku.Puzzle(square(fewer))).solutions[0]
                assert oracle.is_solution(fewer, flat(grid), units)
    assert len(seen) == 3


def test_two_solutions():
    report = report_on(oracle.TWO)
    assert names(report.open) == ["r2c8", "r2c9", "r9c8", "r9c9"]
    assert len(report.add) == 1


def test_clashing_clues():
    report = report_on(oracle.CLASHING)
    assert names(report.conflict) == ["r1c1", "r1c9"]
    assert "r1c1 and r1c9 both hold 9, in row 1." in str(report)


def test_a_hidden_typo_is_among_the_repairs():
    report = report_on(oracle.HIDDEN_TYPO)
    assert "r1c7" in names(report.conflict)
    assert {"cell": "r1c7", "verdict": "unique", "value": 7} in report.to_json()["repairs"]


def test_regions_with_no_solution_need_no_clue_to_fail():
    report = sudoku.check(
        sudoku.parse("1" + "." * 15, regions="AAAB CBBA CBDD CCDD", diagonal=True)
    )
    assert (report.verdict, report.conflict) == ("none", ())


def test_an_empty_grid_gets_clues_that_make_it_unique():
    report = report_on("." * 81)
    cells = [0] * 81
    for (row, column), value in report.add:
        cells[9 * row + column] = value
    assert len(report.open) == 81
    assert sudoku.check(sudoku.Puzzle(square(cells))).redundant == ()


def test_added_clues_lead_to_the_stated_solution():
    for solution in sudoku.solve(puzzle := sudoku.parse(oracle.MISCOPIED)).solutions:
        report = sudoku.check(replace(puzzle, solution=solution))
        assert all(solution[row][column] == value for (row, column), value in report.add)


@pytest.mark.parametrize(
    ("text", "symmetry"),
    [
        (oracle.SECOND, ("half-turn",)),
        (oracle.CLASSIC, ()),
        ("1..2............", ("left-right",)),
        ("1...........2...", ("top-bottom",)),
        (".1..2...........", ("diagonal",)),
        ("..1....2........", ("antidiagonal",)),
        (".1.....23.....4.", ("half-turn", "quarter-turn")),
    ],
)
def test_symmetry(text, symmetry):
    assert report_on(text).symmetry == symmetry


def test_answers():
    right = sudoku.parse(oracle.SOLVED).givens
    wrong = sudoku.parse(oracle.SOLVED[:4] + "7" + oracle.SOLVED[5:79] + ".1").givens
    assert report_on(oracle.CLASSIC, answer=right).ok
    report = report_on(oracle.CLASSIC, answer=wrong)
    assert report.answer.to_json() == {
        "right": False,
        "wrong": ["r1c5"],
        "empty": ["r9c8"],
        "lost": [],
    }
    assert not report_on(oracle.SECOND, answer=right).ok  # a grid, but not this puzzle's
    for solution in report_on(oracle.TWO).solutions:
        assert report_on(oracle.TWO, answer=solution).ok


def test_a_files_solution_and_a_players_work():
    puzzle = sudoku.parse(oracle.CLASSIC)
    assert not report_on(f"{oracle.CLASSIC} {oracle.SOLVED[::-1]}").stated_solution.right
    assert report_on(f"{oracle.CLASSIC} {oracle.SOLVED}").stated_solution.right
    for value, wrong in ((2, []), (7, ["r1c5"])):
        report = sudoku.check(replace(puzzle, entries=square([0] * 4 + [value] + [0] * 76)))
        assert (names(report.entries.wrong), report.ok) == (wrong, not wrong)
    report = sudoku.check(replace(puzzle, candidates=square([None] * 4 + [[7]] + [None] * 76)))
    assert (report.verdict, names(report.entries.lost)) == ("unique", ["r1c5"])


def test_a_timeout_keeps_what_was_found(monkeypatch):
    def stall(*_):
        raise OutOfTime

    monkeypatch.setattr(checker, "clues_to_add", stall)
    report = report_on(oracle.TWO)
    assert (report.verdict, len(report.open), report.add) == ("multiple", 4, None)
    assert report.timed_out


def test_an_answer_may_be_text_or_a_puzzle():
    puzzle = sudoku.parse("W.../..R./.O../...D", symbols="WORD")
    for text, right in [("WRDOODRWDOWRRWOD", True), ("WRDOODRWDOWRWROD", False)]:
        for answer in (text, sudoku.parse(text)):
            assert sudoku.check(puzzle, answer=answer).answer.right is right
