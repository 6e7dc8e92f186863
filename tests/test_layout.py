import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from support import ROOT

# A package imports only from the layers after its own.
LAYERS = [
    {"cli"},
    {"web"},
    {"book", "reproduce"},
    {"families"},
    {"sudoku", "nonogram", "latin", "magic", "games"},
    {"grid"},
    {"verbs"},
    {"steps", "photo"},
    {"io"},
    {"draw"},
    {"jobs"},
    {"engines"},
    {"core"},
]


SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imports(module):
    """All of them: inside functions too, those for types alone, and those of a package's stub."""
    path = MODULES[module]
    for file in filter(Path.exists, (path, path.with_suffix(".pyi"))):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                parent = f"{module}.{node.module}" if node.level else node.module
                for name in (f"{parent}.{alias.name}" for alias in node.names):
                    yield name if name in MODULES or parent == "loshu" else parent


def test_imports_point_down():
    for module in MODULES.keys() - {"loshu", "loshu.__main__"}:
        package = module.split(".")[1]
        (layer,) = [index for index, names in enumerate(LAYERS) if package in names]
        allowed = {package, "_native"}.union(*LAYERS[layer + 1 :])
        allowed |= {"latin"} if module == "loshu.sudoku.maths.census" else set()  # for its bound
        for name in imports(module):
            top, below, *_ = [*name.split("."), ""]
            assert top != "loshu" or below in allowed, f"{module} imports {name}"
            assert top != "highspy" or package == "engines", f"{module} imports {name}"


def test_no_modules_import_each_other():
    graph = {module: MODULES.keys() & set(imports(module)) - {module} for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_public_name_hides_a_module():
    for name in ("sudoku", "nonogram", "latin", "magic", "games", "book", "reproduce"):
        public = import_module(f"loshu.{name}").__all__
        assert not MODULES.keys() & {f"loshu.{name}.{each}" for each in public}


def test_solving_loads_only_what_it_needs():
    script = """
import sys
from loshu.cli import app
app.tree(["sudoku", "solve"])
assert not {"loshu.grid.explaining", "loshu.nonogram", "numpy"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
