import pickle
import random
import threading
from dataclasses import replace

import nonogram_oracle as oracle
import pytest
from support import EXAMPLES

import loshu
from loshu import nonogram
from loshu.core.deadline import Cancelled, watching
from loshu.nonogram.explaining.techniques import TECHNIQUES, contradiction

(TURTLE,), (TULIP,) = (nonogram.read(EXAMPLES / name) for name in ("turtle.non", "tulip.xml"))
RANKS = {technique.id: rank for rank, technique in enumerate(TECHNIQUES)}


def staircase(steps):
    return nonogram.Puzzle(*oracle.staircase(steps))


def agreed(solutions):
    rows = zip(*solutions, strict=True)
    return tuple(
        tuple(cell[0] if len(set(cell)) == 1 else None for cell in zip(*row, strict=True))
        for row in rows
    )


def depth(step):
    return 1 + max(map(depth, step.steps), default=0) if hasattr(step, "assume") else 0


def assert_explains(rows, columns):
    solutions = oracle.solutions(rows, columns)
    explanation = nonogram.explain(nonogram.Puzzle(rows, columns))
    assert explanation.verdict == ("none", "unique", "multiple")[min(len(solutions), 2)]
    assert nonogram.verify(explanation).ok
    assert explanation.solved == (len(solutions) == 1)
    assert bool(explanation.clash()) == (not solutions)
    assert not explanation.stuck
    if solutions:
        assert explanation.grid == agreed(solutions)
    return explanation


@pytest.mark.parametrize("colours", [1, 2, 3])
def test_it_settles_just_what_all_solutions_agree_on(colours):
    rng = random.Random(colours)
    found = [assert_explains(*oracle.random_clues(rng, colours, most=6)) for _ in range(200)]
    assert {explanation.verdict for explanation in found} == {"none", "unique", "multiple"}
    assert any(step.technique == "contradiction" for steps in found for step in steps)


def test_blind_nesting_still_gives_sound_proofs(monkeypatch):
    """Badly chosen assumptions nest deeply, and some turn out not to matter."""
    rng = random.Random(4)

    def any_wrong(position, wrong, deadline):
        facts = [
            (cell, colour)
            for cell, mask in enumerate(position.cells)
            for colour in range(3)
            if mask.bit_count() > 1 and (mask & wrong[cell]) >> colour & 1
        ]
        return rng.choice(facts) if facts else None

    monkeypatch.setattr(contradiction, "_refuted", lambda *arguments: [])
    monkeypatch.setattr(contradiction, "_worth_nesting", any_wrong)
    pictures = [oracle.random_picture(rng, 6, 6, 1 + n % 2, 0.3) for n in range(60)]
    found = [assert_explains(*oracle.clues_of(picture)) for picture in pictures]
    assert max(depth(step) for steps in found for step in steps) > 2


@pytest.mark.long
def test_a_proof_that_grows_long_is_made_again_by_looking_ahead(monkeypatch):
    monkeypatch.setattr(contradiction, "_QUICK_CHOICES", 0)
    explanation = nonogram.explain(nonogram.Puzzle(*oracle.staircase(7)))
    assert explanation.solved
    assert max(map(depth, explanation)) > 2
    assert nonogram.verify(explanation).ok


@pytest.mark.parametrize("colours", [1, 2])
def test_looking_ahead_alone_gives_sound_proofs(colours, monkeypatch):
    monkeypatch.setattr(contradiction, "_refuted", lambda *arguments: [])
    monkeypatch.setattr(contradiction, "_QUICK_CHOICES", 0)
    rng = random.Random(colours)
    pictures = [oracle.random_picture(rng, 6, 6, colours, 0.3) for _ in range(40)]
    for picture in pictures:
        assert_explains(*oracle.clues_of(picture))


def test_a_nested_contradiction_is_indented_and_numbered():
    explanation = nonogram.explain(staircase(5))
    assert explanation.solved
    assert nonogram.verify(explanation).ok
    step = next(step for step in explanation if step.technique == "nested-contradiction")
    first, *middle, last = step.sentences()
    assert first.startswith(f"Suppose that {step.assume.cell} is ")
    assert last.startswith("That is impossible.")
    assert {len(text) - len(text.lstrip()) for text in middle} == {2, 4}
    number = next(n for n, inner in enumerate(step.steps, 1) if depth(inner))
    assert any(text.startswith(f"    ({number}.1) ") for text in middle)


def test_a_contradiction_keeps_only_what_is_used():
    steps = [step for step in nonogram.explain(staircase(4)) if depth(step)]
    assert steps
    for step in steps:
        lines = [*(inner.line for inner in step.steps), step.clash.line]
        for later, inner in enumerate(step.steps, 1):
            for (row, column), _value in inner.place:
                assert {("row", row), ("column", column)} & set(lines[later:])


def test_no_easier_technique_is_available_at_any_step():
    rng = random.Random(5)
    for _ in range(12):
        puzzle = nonogram.Puzzle.from_picture(oracle.random_picture(rng, 8, 8, density=0.45))
        grid = [[None] * 8 for _ in range(8)]
        for step in nonogram.explain(puzzle):
            easier = [technique.id for technique in TECHNIQUES[: RANKS[step.technique]]]
            assert not nonogram.hint(replace(puzzle, entries=grid), only=easier, all=True).steps
            for (row, column), value in step.place:
                grid[row][column] = value


def test_switching_techniques_off():
    few = nonogram.explain(TURTLE, only="overlap, Completed line")
    assert {step.technique for step in few} == {"overlap", "completed-line"}
    assert few.stuck
    assert "switched on go no further" in str(few)
    assert nonogram.explain(staircase(3), without="contradiction").stuck
    assert nonogram.explain(staircase(5), without="nested-contradiction").stuck
    alone = nonogram.explain(staircase(3), only="contradiction")
    assert alone.solved
    assert all(map(depth, alone))
    assert nonogram.verify(alone).ok
    with pytest.raises(loshu.UnsupportedError, match="is it glue"):
        nonogram.explain(TURTLE, without="glu")


def test_invalid_puzzles_end_with_what_is_open_or_with_the_clash():
    four = nonogram.explain(nonogram.Puzzle([[1, 1, 1], [1]], [[1], [], [1], [], [1], [], [1]]))
    assert (len(four.open), four.stuck) == (8, False)
    assert "differs among the solutions" in str(four)
    assert "too short" in nonogram.explain(nonogram.Puzzle([[1, 1]], [[1], [1]])).clash()
    uneven = nonogram.explain(nonogram.Puzzle([[1]] * 12, [[1]] * 11))
    assert uneven.clash() == "The rows add up to 12 and the columns to 11."


def test_it_starts_from_the_givens_and_ignores_entries():
    given, entered = [[1, None], [None, None]], [[None, 1], [None, None]]
    puzzle = nonogram.Puzzle([[1], [1]], [[1], [1]], givens=given, entries=entered)
    explanation = nonogram.explain(puzzle)
    assert explanation.grid == ((1, 0), (0, 1))
    assert explanation.puzzle.entries is None
    assert nonogram.verify(explanation).ok
    assert nonogram.explain(TULIP).puzzle.solution is None
    stray = nonogram.Puzzle([[(1, 1)], [(1, 2)]], [[(1, 1), (1, 2)]], givens=[[2], [None]])
    assert nonogram.explain(stray).clash()
    assert nonogram.verify(nonogram.explain(stray)).ok


def test_out_of_time_progress_and_cancelling():
    late = nonogram.explain(staircase(5), timeout=0)
    assert late.timed_out
    assert not late.solved
    assert nonogram.rate(staircase(5), timeout=0).timed_out
    assert nonogram.hint(staircase(5), timeout=0).timed_out
    seen, stop = [], threading.Event()
    with watching(progress=seen.append):
        steps = len(nonogram.explain(TURTLE))
    assert seen == list(range(1, steps + 1))
    with watching(cancel=stop, progress=lambda done: stop.set()), pytest.raises(Cancelled):
        nonogram.explain(TURTLE)


@pytest.mark.parametrize("verb", [nonogram.explain, nonogram.hint, nonogram.rate])
def test_answers_are_values(verb):
    answer = verb(TULIP)
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy, hash(copy), str(copy)) == (answer, hash(answer), str(answer))
    assert answer == verb(TULIP) != verb(TURTLE)


def test_every_step_draws_itself_with_its_result_ringed():
    wide = nonogram.Puzzle.from_picture([[1] * 65 + [0] * 5, [0] * 69 + [1]])
    rows, columns = oracle.staircase(3)
    padded = nonogram.Puzzle(rows, columns + [[]] * 20)
    for puzzle in (TULIP, staircase(3), wide, padded):
        for step in {step.technique: step for step in nonogram.explain(puzzle)}.values():
            assert "<circle" in step.to_svg()
            for scene in (*step.scenes(), step.where_scene()):
                spots = [item[:2] for item in scene.items if hasattr(item, "row")]
                assert all(0 <= r < scene.height and 0 <= c < scene.width for r, c in spots)
    assert max(scene.height for step in nonogram.explain(padded) for scene in step.scenes()) < 10


def test_ratings_follow_the_explanation():
    puzzles = TURTLE, TULIP, staircase(4), staircase(5)
    ratings = [nonogram.rate(puzzle) for puzzle in puzzles]
    assert [rating.grade for rating in ratings] == ["easy", "expert", "expert", "extreme"]
    for puzzle, rating in zip(puzzles, ratings, strict=True):
        used = [step.technique for step in nonogram.explain(puzzle)]
        assert rating.to_json()["uses"] == {id: used.count(id) for id in used}
    assert nonogram.rate(TURTLE, bands=[0.5, 2, 3, 4]).grade == "medium"
    several = nonogram.rate(nonogram.Puzzle([[1], [1]], [[1], [1]]))
    assert (several.verdict, several.rating, several.timed_out) == ("multiple", None, False)


def test_up_to_hard_means_that_line_logic_is_enough():
    rng, grades = random.Random(6), set()
    for _ in range(120):
        puzzle = nonogram.Puzzle.from_picture(oracle.random_picture(rng, 14, 14, density=0.48))
        if grade := nonogram.rate(puzzle).grade:
            grades.add(grade)
            assert (grade in ("easy", "medium", "hard")) == (nonogram.check(puzzle).needs == "line")
    assert {"medium", "expert"} <= grades


@pytest.mark.long
def test_shorter_proofs_in_explanations_leave_the_rating_as_released():
    clues = [[3], *[[1], [1, 3]] * 7, [1], [1]]
    assert nonogram.rate(nonogram.Puzzle(clues, clues)).rating == 10.6
