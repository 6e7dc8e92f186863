"""The commands that make a Sudoku."""

from collections.abc import Iterator
from dataclasses import replace

from loshu import sudoku
from loshu.io import columns
from loshu.sudoku.formats import line
from loshu.sudoku.generating.minimising import Minimised
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs import making
from loshu.verbs.family import Family
from loshu.verbs.sequence import Drafts
from loshu.verbs.verb import Bulk, Display, Purpose, Verb, Written


def verbs(family: Family[Puzzle]) -> Iterator[Verb]:
    generate = making.generate(family, "--count 20 --grade hard --symmetry half-turn")
    yield replace(generate, bulk=lambda given: Bulk(_write))
    display = Display[Minimised](
        line=lambda answer: line.spell_or_link(answer.puzzle),
        writers=family.formats.writers_of(lambda answer: answer.puzzle),
    )
    summary = "Remove redundant clues, until each one left is needed."
    yield Verb("minimise", summary, "draft.sdk", sudoku.minimise, display, purpose=Purpose.MAKE)


def _write(pack: Drafts, first_index: int, as_json: bool) -> Written:
    """Write a pack of new classic puzzles, without building a `Puzzle` for each."""
    ids, puzzles, solutions, ratings = zip(*pack.drafts, strict=True)
    if not as_json:
        return Written(b"".join([each.translate(columns.DIGITS) + b"\n" for each in puzzles]))
    grades = {rating: pack[ratings.index(rating)].grade for rating in {*ratings}}
    fields = pack[0].to_json() | {
        "puzzle": columns.of_digits(b"".join(puzzles), 9, 9),
        "solution": columns.of_digits(b"".join(solutions), 9, 9),
        "id": columns.of_values(ids),
        "rating": columns.of_values(ratings),
        "grade": columns.of_values(map(grades.get, ratings)),
    }
    return Written(columns.json_lines(first_index, len(pack), fields))
