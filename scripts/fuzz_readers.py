"""Feeds some of the readers with mutated input. Anything but a LoshuError is a finding.

scripts/python -m pip install atheris
scripts/python scripts/fuzz_readers.py TARGET [-max_total_time=60]
TARGET is a family, or another key of TARGETS. Findings are saved in build/fuzz/.
"""

import gc
import io
import json
import random
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from types import FunctionType
from typing import Any

import atheris
import openpyxl
from openpyxl.styles import Border, PatternFill, Side

from loshu import LoshuError, book, games, latin, magic, nonogram, sudoku
from loshu.book.design import Design
from loshu.book.markdown import Markdown
from loshu.book.own_pages import Insert
from loshu.book.trim import trim_of
from loshu.core import stored
from loshu.draw.fonts import fonts_of
from loshu.draw.look import Look
from loshu.families import MODULES, AnyFamily, family_named
from loshu.games import files
from loshu.games.catalogue import GAMES
from loshu.games.setup import Start
from loshu.grid.alphabet import stated_symbols
from loshu.grid.formats.fpuzzles.writing import to_record
from loshu.grid.rules.stored import rule_from_json
from loshu.io import json_stream, share
from loshu.io.source import Source
from loshu.magic.options import parse_numbers
from loshu.nonogram.editing import retyped
from loshu.nonogram.generating.request import crop_of
from loshu.nonogram.maths.inputs import parse_densities, parse_sizes, settings_of
from loshu.steps.rating import as_bands
from loshu.sudoku.formats.options import ReadOptions
from loshu.sudoku.generating.layouts import read_pattern
from loshu.verbs.ranges import clue_range

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES, FOLDER = ROOT / "examples", ROOT / "build" / "fuzz"

IDS = {
    "sudoku": ["2x2k:p,_a________babaaa,7_3a5a8_6a3b8d", "4jx:1o,cccc_____________"],
    "latin": [
        "4:__a__a_ab_a_a3_,a5d2m48s2a5m4s1",
        "3:0R,0,0,0,2D,0,0,0,0,",
        "3a:0R,0L,0,0,0,0,0,0,0,",
        "3:1//2////3/////,d2d",
    ],
}
ARRAYS = [
    "grid = np.array([[1, 0, 0, 0],\n [0, None, 2, 0],\n [0, 3, 0, 0], [0, 0, 0, 4.]])",
    "> [code]{{1,0,1},{0,1,0},{1,1,0}};[/code]",
    "\\begin{array}{cc}\n1 & \\cdot \\\\\n2 & 1\n\\end{array}",
    "|   | A | B |\n|---|---|---|\n| 1 | 1 | . |\n| 2 | . | 1 |",
]
# Forms that are read and never written.
UNWRITTEN = {
    "sudoku": [
        "https://puzz.link/p?sudoku/4/4/1k2h3k4",
        f":0000:x:1+2{'.' * 79}:313 414::",
        "title,puzzle,solution\nOne,2x2:1b4l,1234341221434321",
    ],
    "nonogram": [
        "4x3:1.1/2/1/2/2.1/3/1",
        "rows: 1r 1g/2r columns: 2r/1r/1g",
        ",,1,\n,1,1,2\n1,,#,\n3,,,.",
        "1.0,0.0\n1.0,1.0",
        "Title\n#d\n a:* #ff0000 red\n: rows\n1a\n: columns\n1a\n: end",
    ],
    "latin": ["red blue . / . . red / . . ."],
    "magic": [
        "2 1/4 1 1/2\n¾ . 1¾\n1 9/4 \\frac{1}{2}",
        "0,8;0,1;0,6\n0,3;;0,7\n-0,4;9e-1;1\xa0000",
    ],
}
PAIR, LINE, ROW = "r1c1 r1c2", "r1c1 r1c2 r2c3", "r2c1 r2c2 r2c3 r2c4"
RULES = [
    rule_from_json({"type": type, "cells": cells} | fields)
    for type, cells, fields in [
        ("cage", LINE, {"sum": 7}),
        ("total", "r1c2 r2c1", {"sum": 5}),
        ("arrow", "r2c2 r3c3", {"bulb": "r1c1"}),
        ("thermo", LINE, {"slow": True}),
        ("whisper", LINE, {"difference": 2}),
        ("entropic", LINE, {}),
        ("ratio", PAIR, {"value": 2}),
        ("greater", PAIR, {}),
        ("minimum", PAIR, {}),
        ("clone", PAIR, {"copy": "r3c3 r3c4"}),
        ("quadruple", "r1c1 r1c2 r2c1 r2c2", {"values": [1, 2]}),
        ("x-sum", ROW, {"sum": 6}),
        ("index", PAIR, {"of": "row"}),
    ]
]


def source_of(data: bytes) -> Source:
    return Source(io.BytesIO(data), None)


def puzzle_samples(name: str) -> Iterator[str]:
    """Our examples, in every format that can hold them."""
    puzzles = {
        "sudoku": [*sudoku.read(EXAMPLES / "six.txt"), *sudoku.read(EXAMPLES / "jigsaw.json")],
        "nonogram": [*nonogram.read(EXAMPLES / "tulip.xml"), nonogram.parse("##./.##")],
        "latin": [latin.parse("A B . / . . A / . . .")],
        "magic": [magic.parse("8 1 6 / 3 . 7 / 4 9 2", sum=15)],
    }[name] + [*sudoku.read(EXAMPLES / "classic.txt")] * (name == "sudoku")
    family = family_named(name)
    yield from (*IDS.get(name, ()), *UNWRITTEN[name], *ARRAYS)
    if name in IDS:
        variant = family.formats.puzzle([[0] * 4] * 4, RULES)
        yield stored.to_line(to_record(variant))  # unpacked, so that a change reaches the keys
        puzzles.append(variant)
    for puzzle in puzzles:
        yield f"/#/{name}/play/{share.token_of(stored.to_line(puzzle.to_json()))}"
        for writer in family.formats.writers:
            with suppress(LoshuError):
                yield family.library.convert(puzzle, writer.names[0])


def read_puzzles(name: str, data: bytes) -> None:
    family = family_named(name)
    for _line, puzzle in islice(family.formats.reader()(source_of(data)), 5):
        if not isinstance(puzzle, LoshuError):
            text = stored.to_line(puzzle.to_json())
            assert stored.to_line(reread(family, text).to_json()) == text


def reread(family: AnyFamily, text: str) -> Any:
    try:
        return family.library.parse(text)
    except LoshuError as error:
        raise AssertionError(f"what was stored can't be read: {error}") from None


def read_games(data: bytes) -> None:
    for _line, start in islice(files.positions(source_of(data)), 5):
        assert isinstance(start, LoshuError) or Start.read(start.spelt()) == start


@cache
def positions() -> list[games.Position]:
    texts = [f"{game.name} {game.example}" for game in GAMES]
    return [games.parse(text) for text in (*texts, "nim 3 4 + kayles 5")]


def read_move(data: bytes) -> None:
    for position in positions():
        with suppress(LoshuError):
            assert position.after(data.decode(errors="replace")) in position.options()


def read_clue(data: bytes) -> None:
    texts = (data.decode(errors="replace") + "\n").split("\n")
    retyped(nonogram.Puzzle.from_picture([[1, 0], [2, 1]]), texts[:2], None)[0].to_json()


OPTIONS: list[Callable[[str], object]] = [
    lambda text: clue_range(text, 81, 17, ""),
    lambda text: settings_of(parse_sizes([text]), [0.5]),
    lambda text: settings_of([5], parse_densities([text])),
    lambda text: ReadOptions.of(box=text),
    lambda text: ReadOptions.of(regions=text),
    lambda text: read_pattern(text, ReadOptions()),
    *(parse_numbers, stated_symbols, as_bands, crop_of, trim_of),
]
VALUES = "24-28 2,4,...,18 -4..4 1/2,1½,2.5 10,20x15,5:30:5 0.1:0.9:0.2 0-F 1.5,2.5,4,7 6x9 2x3"


def read_option(data: bytes) -> None:
    for parse in OPTIONS:
        with suppress(LoshuError):
            parse(data.decode(errors="surrogateescape"))  # as Python decodes an argument


def explanations() -> Iterator[str]:
    for explanation in (
        sudoku.explain("12.4/3.12/2.43/4321"),
        sudoku.explain(sudoku.Puzzle([[0] * 4] * 4, RULES[:3])),
        latin.explain(IDS["latin"][0]),
        magic.explain("8 . . / . . . / . 9 ."),
        nonogram.explain("#.r/#rr"),
    ):
        yield stored.to_line(explanation.to_json())


def read_explanation(data: bytes) -> None:
    record = json_stream.parse(source_of(data).text())
    if isinstance(record, dict) and (name := stored.family_of(record)) in MODULES:
        family_named(name).library.verify(record | {"verdict": "unknown"})  # with no search


def read_recipe(data: bytes) -> None:
    (FOLDER / "recipe.toml").write_bytes(data)
    book.read_recipe(FOLDER / "recipe.toml")


PAGE = (
    "---\na: b\n---\n# A\n\n*b* [c](d)\n\n3. e\n   - f\n\n> g\n\n|h|i|\n|-|-|\n|j|k|\n\n***\n    l"
)


def read_markdown(data: bytes) -> None:
    page = Insert("", Markdown(source_of(data).text()))
    page.pages(Design(trim_of("6x9"), 27, fonts_of(Look()), is_large=False), is_numbered=False)


@cache
def workbook_parts() -> dict[str, bytes]:
    """The files in a workbook. The sheet and the styles come first, to be mutated unpacked."""
    sheet = (workbook := openpyxl.Workbook()).worksheets[0]
    for row in ([1, None, ".", 4], [None, 4.0, 1], [2, None, None, 3], [4, 3, None, 1]):
        sheet.append(row)
    sheet["A1"].fill, sheet["B2"].border = PatternFill("solid", "FF0000"), Border(Side("thick"))
    workbook.save(out := io.BytesIO())
    archive = zipfile.ZipFile(out)
    names = ["xl/worksheets/sheet1.xml", "xl/styles.xml", *archive.namelist()]
    return {name: archive.read(name) for name in names}


def read_workbook(data: bytes) -> None:
    parts = workbook_parts() | dict(zip(workbook_parts(), data.split(b"\n", 1), strict=False))
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    for name in MODULES:
        with suppress(LoshuError):
            read_puzzles(name, out.getvalue())


# Each has its reader, and what gives its samples.
TARGETS: dict[str, tuple[Callable[[bytes], None], Callable[[], Iterable[str]]]] = {
    **{name: (partial(read_puzzles, name), partial(puzzle_samples, name)) for name in MODULES},
    "game": (read_games, lambda: (f"{game.name} {game.example} + nim 1" for game in GAMES)),
    "move": (read_move, lambda: (m.typed() for p in positions() for m in islice(p.moves(), 3))),
    "clue": (read_clue, lambda: ["1 1\n0", "Row 2: 3r1g\n1, 2b"]),
    "option": (read_option, lambda: [*VALUES.split(), "AABB/AABB/CCDD/CCDD", "x..x" * 4]),
    "explanation": (read_explanation, explanations),
    "recipe": (read_recipe, lambda: [(EXAMPLES / "book.toml").read_text(encoding="utf-8")]),
    "markdown": (read_markdown, lambda: [PAGE]),
    "workbook": (read_workbook, lambda: [b"\n".join([*workbook_parts().values()][:2]).decode()]),
}
ODD: list[object] = [
    None,
    True,
    -1,
    0,
    2,
    0.5,
    1e999,
    10**30,
    "",
    "²",
    "r1c1",
    "R9C9",
    [],
    [[]],
    {},
]


def mutated(data: bytes, most: int, seed: int) -> bytes:
    """Change some bytes or, since that mostly breaks JSON, one of its values."""
    chance = random.Random(seed)
    with suppress(ValueError, RecursionError, IndexError):
        if data.startswith(b"{") and seed % 4:
            places = list(places_in(record := json.loads(data)))
            (parent, key), (other, other_key) = chance.choices(places, k=2)
            parent[key] = chance.choice(ODD) if seed % 3 else other[other_key]
            if not seed % 7:
                del parent[key]
            return json.dumps(record, separators=(",", ":")).encode()[:most]
    return bytes(atheris.Mutate(data, most))


def places_in(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


if __name__ == "__main__":
    name, *options = sys.argv[1:]
    reader, samples = TARGETS[name]

    def read(data: bytes) -> None:
        with suppress(LoshuError):
            reader(data)

    (corpus := FOLDER / name).mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(samples()):
        (corpus / f"sample-{number}").write_text(text, encoding="utf-8")
        read(text.encode())  # which also loads what is imported on first use
    # Function by function, since atheris's import hook does not see an editable install.
    for each in gc.get_objects():
        if type(each) is FunctionType and "loshu" in Path(each.__code__.co_filename).parts:
            atheris.instrument_func(each)
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", "-timeout=20", *options]
    atheris.Setup(arguments, read, custom_mutator=mutated)
    atheris.Fuzz()
