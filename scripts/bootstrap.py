"""Keeps the checkout's virtual environment up to date, then runs its Python.

Usage: bootstrap.py [--dev] PYTHON-ARGUMENTS...
This runs before every command, so it imports little.
"""

import os
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint(*paths: Path) -> str:
    """Changes with the files' content, and when the checkout moves."""
    checksum = 0
    for path in paths:
        checksum = zlib.crc32(os.fsencode(path) + path.read_bytes(), checksum)
    return str(checksum)


def stale(step: str, wanted: str) -> bool:
    stamp = VENV / f"{step}.stamp"
    return not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted)


def run(*command: object) -> None:
    import subprocess

    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        sys.exit("loshu: set-up failed, as shown above. It needs a C++20 compiler and PyPI.")


def install(dev: bool) -> None:
    import shutil
    import tomllib

    print("loshu: installing dependencies into .venv", file=sys.stderr)
    if stale("venv", str(ROOT)):
        run(sys.executable, "-m", "venv", "--clear", VENV)
        shutil.rmtree(ROOT / "build" / "editable", ignore_errors=True)
        (VENV / "venv.stamp").write_text(str(ROOT))
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    # Without build isolation, which would defeat the build folder, pip brings no build tools.
    packages = [*settings["build-system"]["requires"], "cmake", "ninja", *project["dependencies"]]
    for extra in ("photo", "dev") if dev else ("photo",):
        packages += project["optional-dependencies"][extra]
    run(PYTHON, "-m", "pip", "install", *packages)


def build() -> None:
    print("loshu: building the native kernels", file=sys.stderr)
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    options = [
        "--no-deps",
        "--no-build-isolation",
        f"--config-settings=build-dir={ROOT / 'build' / 'editable'}",
    ]
    run(PYTHON, "-m", "pip", "install", *options, "--editable", ROOT)


def precompile() -> None:
    """Python would do this as it imports, but not where PYTHONDONTWRITEBYTECODE is set."""
    import compileall

    compileall.compile_dir(ROOT / "src", quiet=2)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may start this script)
        sys.exit("loshu: Python 3.11 or later is needed. Set PYTHON to one.")
    dev = arguments[:1] == ["--dev"]
    settings = ROOT / "pyproject.toml"
    sources = [settings, ROOT / "CMakeLists.txt", *sorted((ROOT / "native").rglob("*.?pp"))]
    steps = [
        ("dev" if dev else "run", fingerprint(settings), lambda: install(dev)),
        ("build", fingerprint(*sources), build),
    ]
    if os.environ.get("PYTHONDONTWRITEBYTECODE"):
        newest = max(path.stat().st_mtime_ns for path in (ROOT / "src").rglob("*.py"))
        steps.append(("bytecode", str(newest), precompile))
    for step, wanted, work in steps:
        if stale(step, wanted):
            work()
            for done in ("dev", "run") if step == "dev" else (step,):
                (VENV / f"{done}.stamp").write_text(wanted)
    command = [str(PYTHON), *arguments[dev:]]
    if os.name == "nt":  # exec would return to the prompt before the command ends
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda number, frame: None)  # the command gets Ctrl-C too
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
