"""Runs the tests with the lowest declared version of every dependency. Arguments go to pytest."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"


def lowest(requirements: list[str]) -> list[str]:
    return [re.sub(r">=([\w.]+).*", r"==\1", each) for each in requirements]


def main(folder: Path) -> int:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project, python = settings["project"], folder / BIN / "python"
    needed = settings["build-system"]["requires"] + project["dependencies"]
    needed += project["optional-dependencies"]["dev"]
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = [python, "-m", "pip", "install", "--quiet"]
    subprocess.run([*install, *lowest(needed), "cmake", "ninja"], check=True)
    subprocess.run([*install, "--no-build-isolation", "--no-deps", ROOT], check=True)
    arguments = sys.argv[1:] or ["--numprocesses", "auto", "--dist", "worksteal"]
    return subprocess.run([python, "-m", "pytest", *arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
