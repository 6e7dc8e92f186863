"""Shared by the tests: places, and the command run as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-P", "-m", "loshu"]


def loshu(*arguments, stdin="", cwd=None, encoding="utf-8", **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding=encoding,
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": encoding} | environment,
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
