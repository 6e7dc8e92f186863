import random
from dataclasses import replace

import nonogram_oracle as oracle
import pytest
from support import EXAMPLES

import loshu
from loshu import nonogram
from loshu.io.source import Source
from loshu.nonogram.formats import answers

(TURTLE,), (TULIP,) = (nonogram.read(EXAMPLES / name) for name in ("turtle.non", "tulip.xml"))


def entered(puzzle, cells):
    grid = [[cells.get((r, c)) for c in range(puzzle.width)] for r in range(puzzle.height)]
    return replace(puzzle, entries=grid)


def test_three_strengths():
    texts = [nonogram.hint(TURTLE, strength=strength).text for strength in (1, 2, 3)]
    assert texts[:2] == ["Look at row 5.", "Look at row 5. The technique is: Overlap."]
    assert "r5c6–r5c9" in texts[2]
    assert "█" not in str(nonogram.hint(TURTLE, strength=2))
    with pytest.raises(loshu.IllegalError, match="1, 2 or 3"):
        nonogram.hint(TURTLE, strength=4)


def test_a_mistake_comes_first():
    puzzle = entered(TURTLE, {(5, 2): 0, (0, 0): 1, (4, 0): 1})
    assert nonogram.hint(puzzle, strength=1).text.endswith("Look at row 1.\nLook at row 6.")
    assert nonogram.hint(puzzle, strength=2).text.endswith("Look at r1c1.\nLook at r6c3.")
    hint = nonogram.hint(puzzle)
    assert (hint.mistakes, hint.steps) == ((((0, 0), "entry", 1), ((5, 2), "entry", 0)), ())
    assert "r6c3 can't be blank. Row 6 has the clue 15. But with r6c3 blank" in hint.text
    assert "[█]" in str(hint)
    two = nonogram.hint(entered(TURTLE, {(5, 2): 0, (5, 4): 0})).text
    assert "r6c5 can't be blank. Row 6 has the clue 15. But with r6c5 blank" in two
    given = replace(entered(TURTLE, {(0, 0): 1}), givens=entered(TURTLE, {(0, 0): 0}).entries)
    assert "That cell is given." in nonogram.hint(given).text


@pytest.mark.parametrize("colours", [1, 2])
def test_hints_against_every_solution(colours):
    rng, seen = random.Random(colours), set()
    for _ in range(250):
        picture = oracle.random_picture(rng, 5, 5, colours, 0.35)
        solutions = oracle.solutions(*oracle.clues_of(picture))
        cells = {(r, c): picture[r][c] for r in range(5) for c in range(5) if rng.random() < 0.1}
        cells |= {(rng.randrange(5), rng.randrange(5)): 0 for _ in range(rng.randrange(3))}
        puzzle = entered(nonogram.Puzzle(*oracle.clues_of(picture)), cells)
        hint = nonogram.hint(puzzle, all=rng.random() < 0.5)

        def having(marks, solutions=solutions):
            return [s for s in solutions if all(s[r][c] == v for (r, c), v in marks.items())]

        assert bool(hint.mistakes) == (not having(cells))
        kept = {cell: v for cell, v in cells.items() if (cell, "entry", v) not in hint.mistakes}
        assert having(kept)
        assert not any(having(kept | {cell: value}) for cell, _kind, value in hint.mistakes)
        for step in hint.steps:
            assert having(cells | dict(step.place)) == having(cells)
            assert not any(having(cells | {cell: value}) for cell, value in step.remove)
        seen.add((hint.verdict, bool(hint.mistakes)))
    assert len(seen) == 4


@pytest.mark.parametrize("puzzle", [TURTLE, TULIP, nonogram.Puzzle(*oracle.staircase(3))])
def test_following_the_hints_solves_it(puzzle):
    cells = {}
    while (hint := nonogram.hint(entered(puzzle, cells))).steps:
        assert hint.steps[-1].place
        cells |= dict(hint.steps[-1].place)
    assert hint.solved
    solution = nonogram.solve(puzzle).solution
    assert all(solution[r][c] == value for (r, c), value in cells.items())


def test_all_names_each_cell_by_its_simplest_technique():
    cells = dict(cell for step in nonogram.explain(TURTLE).steps[:6] for cell in step.place)
    named = {}
    for step in nonogram.hint(entered(TURTLE, cells), all=True).steps:
        for cell, _value in step.place:
            assert named.setdefault(cell, step.technique) == step.technique
    assert len(set(named.values())) > 2
    complete = nonogram.hint(entered(TURTLE, cells), all=True, only="line-logic").steps
    assert {cell for step in complete for cell, _value in step.place} == set(named)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("#x./...", ((1, 0, None), (None,) * 3)),
        ("#.?/???", ((1, 0, None), (None,) * 3)),
        ("█ × ·\n· · ·", ((1, 0, None), (None,) * 3)),
        ("# x ?\n? ? ?", ((1, 0, None), (None,) * 3)),
        ("#,x,\n,,#", ((1, 0, None), (None, None, 1))),
        ("[[1,0,null],[null,null,1]]", ((1, 0, None), (None, None, 1))),
        ("x../..X", ((0, None, None), (None, None, 0))),
    ],
)
def test_entries_as_players_type_them(text, grid):
    puzzle = nonogram.Puzzle.from_picture([[1, 0, 1], [0, 1, 1]])
    assert answers.read(Source.from_text(text), puzzle, in_play=True) == grid
