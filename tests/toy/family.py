import toy
from loshu.verbs import making, solving
from loshu.verbs.family import Family, Pages
from toy.puzzle import FORMATS, Puzzle

FAMILY = Family(
    summary="Rows that go up and down.",
    sample="'zigzag 1 . 2 4'",
    library=toy,
    formats=FORMATS,
    pages=Pages(
        heading=lambda: "Zigzags",
        example="zigzag 1 . 2 4",
        how_to_play=lambda puzzles: ["Go up and down in turn.", "Start beside the least number."],
        answer=Puzzle.scene,
    ),
    verbs=lambda family: [*solving.verbs(family), making.generate(family)],
    extensions=(".zig",),
)
