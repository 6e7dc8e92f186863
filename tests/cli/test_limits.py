"""Input past a limit is refused with its cause, by a process that may use only 1 GB."""

import struct
import subprocess
import zipfile
import zlib

import pytest
from PIL import Image, ImageDraw
from support import COMMAND

from loshu.io import share

resource = pytest.importorskip("resource", reason="Windows can't cap a process's memory so")
MB = 1 << 20
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def png(side):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(MB)))
        + chunk(b"IEND", b"")
    )


def workbook(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(260):
            part.write(bytes(MB))


def xml(root):
    return f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><{root}>&e10;</{root}>'


CASES = {
    "a declared grid": ("nonogram solve", lambda: "width 999999999\nheight 999999999\nrows\n1\n"),
    "a declared grid in a link": (
        "nonogram solve",
        lambda: "https://puzz.link/p?nonogram/999999/999999/1",
    ),
    "a declared grid in numbers": ("nonogram solve --from nin", lambda: "99999 99999\n1\n"),
    "a declared image": ("nonogram from-image", lambda: png(60_000)),
    "a declared bitmap": ("nonogram from-image", lambda: "P1\n60000 60000\n0 1"),
    "entities in a nonogram": ("nonogram solve", lambda: xml("puzzleset")),
    "entities in a Sudoku": ("sudoku solve", lambda: xml("opensudoku")),
    "nested XML": ("sudoku solve", lambda: "<opensudoku>" + "<a>" * 100_000),
    "nested JSON": ("magic check", lambda: '{"puzzle": ' + "[" * 100_000),
    "a link that unpacks": (
        "sudoku solve",
        lambda: "http://localhost/#/sudoku/play/" + share.token_of(" " * 40 * MB),
    ),
    "a heap": ("game solve nim", lambda: "10^999999999"),
}


def limited(command, path, megabytes=1024):
    return subprocess.run(
        [*COMMAND, *command.split(), str(path)],
        capture_output=True,
        text=True,
        timeout=120,
        env={"OPENBLAS_NUM_THREADS": "1"},  # each would reserve memory
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB,) * 2),
    )


def refusal(command, path):
    done = limited(command, path)
    assert done.returncode == 2, done.stderr
    assert any(word in done.stderr for word in ("limit", "entit", "too deep", "digits")), (
        done.stderr
    )
    return done.stderr


@pytest.mark.parametrize("case", CASES)
def test_a_file(case, tmp_path):
    command, content = CASES[case][0], CASES[case][1]()
    (path := tmp_path / "input").write_bytes(content.encode() if type(content) is str else content)
    assert "input" in refusal(command, path)


@pytest.mark.parametrize(
    "command", ["sudoku solve", "nonogram solve", "magic check", "latin check"]
)
def test_a_line_with_no_end(command, tmp_path):
    (path := tmp_path / "input").write_bytes(b"1" * 20 * MB)
    assert "16 MB" in refusal(command, path)


def test_a_workbook_that_unpacks(tmp_path):
    workbook(path := tmp_path / "input.xlsx")
    assert "256 MB" in refusal("sudoku solve", path)


@pytest.mark.long
def test_an_endless_game(tmp_path):
    (path := tmp_path / "game.py").write_text("def options(n):\n    yield n + 1\n")
    assert "check that play ends" in refusal("game solve 1 --rules", path)


@pytest.mark.long
def test_the_largest_image(tmp_path):
    image = Image.new("RGB", (8000, 8000), "white")
    ImageDraw.Draw(image).ellipse((999, 999, 7000, 7000), "black")
    image.save(path := tmp_path / "disc.png", compress_level=1)
    done = limited("nonogram from-image --size 5 --to picture", path, 800)
    assert done.stdout.split() == [".###.", "#####", "#####", "#####", ".###."], done.stderr
