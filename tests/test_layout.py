import ast
import subprocess
import sys

from support import ROOT

# A package imports only from the layers after its own.
LAYERS = [
    {"cli"},
    {"web"},
    {"book", "reproduce"},
    {"sudoku", "nonogram", "magic", "games"},
    {"latin"},
    {"squares"},
    {"making"},
    {"teaching"},
    {"io"},
    {"draw"},
    {"jobs"},
    {"engines"},
    {"core"},
]
SOLVER_LIBRARIES = {"highspy", "pycryptosat"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_down():
    source = ROOT / "src" / "loshu"
    for path in source.glob("*/**/*.py"):
        package = path.relative_to(source).parts[0]
        (layer,) = [index for index, names in enumerate(LAYERS) if package in names]
        allowed = {package, "_native"}.union(*LAYERS[layer + 1 :])
        if package != "sudoku":  # the one family that builds on another
            allowed -= {"latin"} if package in LAYERS[3] else set()
        for name in imports(path):
            top, below, *_ = [*name.split("."), ""]
            assert top != "loshu" or below in allowed, f"{path} imports {name}"
            assert top not in SOLVER_LIBRARIES or package == "engines", f"{path} imports {name}"


def test_solving_loads_no_teaching_and_deferred_names_are_no_modules():
    script = """
import sys, types
from loshu.cli import sudoku as commands
from loshu import sudoku
commands.add_further("solve")
assert not {"loshu.sudoku.further", "loshu.sudoku.techniques", "numpy"} & set(sys.modules)
import loshu.sudoku.census
assert not any(isinstance(getattr(sudoku, name), types.ModuleType) for name in sudoku.__all__)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
