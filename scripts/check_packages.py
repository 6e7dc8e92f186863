"""Installs Loshu in each way that users do, and runs it outside the checkout.

pip installs each source without the extras, and `uv tool` the wheel with them. With --all, uv
installs every source, which takes three more builds.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"


def run(*command: object, status: int = 0) -> str:
    """Return the command's output, or its errors if it is meant to fail."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8")
    if done.returncode != status:
        sys.exit(f"{command} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stderr if status else done.stdout


def require_main_jobs(loshu: Path) -> None:
    for method in ("auto", "sat", "ip"):
        options = ("--method", method, "--lang", "pt", "--json")
        answer = json.loads(run(loshu, "sudoku", "solve", "classic.txt", *options))
        assert answer["verdict"] == "unique", answer
    assert json.loads(run(loshu, "nonogram", "count", "#./.#", "--json"))["count"] == "2"
    run(loshu, "book", "book.toml", "-o", "book.pdf", "--cover", "cover.pdf")


def require_workbench(loshu: Path) -> None:
    """Every file of the page must have come along."""
    static = ROOT / "src" / "loshu" / "web" / "static"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [loshu, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            for path in static.rglob("*.*"):
                direct.open(address + path.relative_to(static).as_posix(), timeout=60).close()
        finally:
            server.terminate()


def require_extras(loshu: Path, python: Path) -> None:
    assert json.loads(run(loshu, "sudoku", "solve", "photo.jpg", "--json"))["verdict"] == "unique"
    run(python, "-c", "import distributed")


def require_extras_named(loshu: Path) -> None:
    assert "`photo`" in run(loshu, "sudoku", "solve", "photo.jpg", status=2)
    assert "`cluster`" in run(loshu, "latin", "census", 5, "--scheduler", "127.0.0.1:1", status=2)


def main(folder: Path, is_thorough: bool) -> None:
    run(sys.executable, "-m", "venv", folder / "env")
    python, loshu, uv = (folder / "env" / BIN / name for name in ("python", "loshu", "uv"))
    pip = (python, "-m", "pip", "--quiet")
    run(*pip, "install", "build", "uv")
    run(python, "-m", "build", "--outdir", folder, ROOT)  # the wheel from the sdist
    os.environ["SKBUILD_CMAKE_BUILD_TYPE"] = "None"  # the wheel is optimised, which takes longest
    os.environ.update(UV_TOOL_DIR=str(folder / "tools"), UV_TOOL_BIN_DIR=str(folder / "bin"))
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    sources = {"wheel": wheel.as_uri(), "sdist": sdist.as_uri(), "folder": ROOT.as_uri()}
    for way, source in (sources | {"git": f"git+{ROOT.as_uri()}"}).items():
        run(*pip, "install", source)
        require_main_jobs(loshu)
        require_workbench(loshu)
        require_extras_named(loshu)
        run(*pip, "uninstall", "--yes", "loshu")
        print(f"pip, from the {way}, without extras: works", flush=True)
        if is_thorough or way == "wheel":
            run(uv, "tool", "install", "--python", python, f"loshu[photo,cluster] @ {source}")
            require_main_jobs(tool := folder / "bin" / "loshu")
            require_extras(tool, folder / "tools" / "loshu" / BIN / "python")
            run(uv, "tool", "uninstall", "loshu")
            print(f"uv tool, from the {way}, with the extras: works", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(shutil.copytree(ROOT / "examples", Path(scratch, "examples")))
        try:
            main(Path(scratch), "--all" in sys.argv)
        finally:
            os.chdir(ROOT)  # Windows can't delete the current folder
