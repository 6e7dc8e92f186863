"""Feeds one family's readers with mutated files. Anything but a LoshuError is a finding.

scripts/python -m pip install atheris
scripts/python scripts/fuzz_readers.py FAMILY [-max_total_time=60]
FAMILY is sudoku, nonogram, latin, magic, game or recipe. Findings are saved in build/fuzz/.
"""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import FunctionType
from typing import Any

import atheris

from loshu import LoshuError, book, games, latin, magic, nonogram, sudoku
from loshu.core import stored
from loshu.families import AnyFamily, family_named
from loshu.games.catalogue import GAMES
from loshu.grid.formats.fpuzzles.writing import to_record
from loshu.grid.rules.stored import rule_from_json
from loshu.io import share
from loshu.io.source import Source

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


def samples(name: str) -> Iterator[str]:
    """Our examples, in every format that can hold them."""
    if name == "game":
        yield from (f"{game.name} {game.example} + nim 1" for game in GAMES)
    elif name == "recipe":
        yield (EXAMPLES / "book.toml").read_text(encoding="utf-8")
    else:
        puzzles = {
            "sudoku": [*sudoku.read(EXAMPLES / "six.txt"), *sudoku.read(EXAMPLES / "jigsaw.json")],
            "nonogram": [*nonogram.read(EXAMPLES / "tulip.xml"), nonogram.parse("##./.##")],
            "latin": [latin.parse("A B . / . . A / . . .")],
            "magic": [magic.parse("8 1 6 / 3 . 7 / 4 9 2", sum=15)],
        }[name] + [*sudoku.read(EXAMPLES / "classic.txt")] * (name == "sudoku")
        family = family_named(name)
        yield from IDS.get(name, ())
        if name in IDS:
            variant = family.formats.puzzle([[0] * 4] * 4, RULES)
            yield stored.to_line(to_record(variant))  # unpacked, so that a change reaches the keys
            puzzles.append(variant)
        for puzzle in puzzles:
            yield f"/#/{name}/play/{share.token_of(stored.to_line(puzzle.to_json()))}"
            for writer in family.formats.writers:
                with suppress(LoshuError):
                    yield family.library.convert(puzzle, writer.names[0])


def read(name: str, data: bytes) -> None:
    with suppress(LoshuError):
        if name == "game":
            position = games.parse(Source(io.BytesIO(data), None).text())
            assert games.parse(position.spelt()) == position
        elif name == "recipe":
            (FOLDER / "recipe.toml").write_bytes(data)
            book.read_recipe(FOLDER / "recipe.toml")
        else:
            family = family_named(name)
            for _line, puzzle in islice(family.formats.reader()(Source(io.BytesIO(data), None)), 5):
                if not isinstance(puzzle, LoshuError):
                    text = stored.to_line(puzzle.to_json())
                    assert stored.to_line(reread(family, text).to_json()) == text


def reread(family: AnyFamily, text: str) -> Any:
    try:
        return family.library.parse(text)
    except LoshuError as error:
        raise AssertionError(f"what was stored can't be read: {error}") from None


if __name__ == "__main__":
    name, *options = sys.argv[1:]
    (corpus := FOLDER / name).mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(samples(name)):
        (corpus / f"sample-{number}").write_text(text, encoding="utf-8")
    for data in corpus.glob("sample-*"):  # which also loads what is imported on first use
        read(name, data.read_bytes())
    # Function by function, since atheris's import hook does not see an editable install.
    for each in gc.get_objects():
        if type(each) is FunctionType and "loshu" in Path(each.__code__.co_filename).parts:
            atheris.instrument_func(each)
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", "-timeout=20", *options]
    atheris.Setup(arguments, lambda data: read(name, data))
    atheris.Fuzz()
