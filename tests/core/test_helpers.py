import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from helper_job import job

from loshu import IllegalError, nonogram
from loshu.core.deadline import Cancelled, watching
from loshu.jobs import helpers


@pytest.fixture
def helped(monkeypatch):
    """With its one helper ready."""
    monkeypatch.setattr(helpers, "_SHORT_JOB", -1)
    monkeypatch.setattr(helpers, "_SHORT_CALL", -1)
    with closing(helpers.Helpers(job, 1)) as function:
        for _ in range(6000):
            if function(os.getpid(), "") != os.getpid():
                break
            time.sleep(0.01)
        yield function


def test_results_and_errors_come_back(helped):
    with pytest.raises(IllegalError, match="from afar"):
        helped(os.getpid(), "raise")
    assert helped(os.getpid(), "") != os.getpid()


def test_the_caller_does_the_work_of_a_helper_that_dies(helped):
    assert helped(os.getpid(), "die") == helped(os.getpid(), "") == os.getpid()


def test_cancelling_ends_the_wait(helped):
    threading.Timer(0.05, (cancel := threading.Event()).set).start()
    with pytest.raises(Cancelled), watching(cancel=cancel):
        helped(os.getpid(), "hang")


def test_helpers_make_the_same_puzzles():
    def made(jobs):
        return list(nonogram.generate(25, size=12, grade="medium", seed=1, jobs=jobs))

    assert made(2) == made(1)


UNGUARDED = """
import os, time
from contextlib import closing, suppress
from helper_job import job
from loshu.jobs import helpers

print("begun", flush=True)
with suppress(KeyboardInterrupt), closing(helpers.Helpers(job, 1)) as function:
    while (pid := function(os.getpid(), "")) == os.getpid():
        time.sleep(0.01)
    print(pid, flush=True)
    function(os.getpid(), "hang")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_script_with_no_main_guard_stops_quietly_and_leaves_no_orphan(stop, tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, script], env=environment, start_new_session=True, **pipes
    ) as process:
        assert process.stdout.readline() == "begun\n"
        status = Path("/proc", process.stdout.readline().strip(), "status")
        os.killpg(process.pid, getattr(signal, stop))
        assert process.communicate(timeout=60) == ("", "")
    with suppress(FileNotFoundError, ProcessLookupError):
        for _ in range(6000):
            if "zombie" in status.read_text():
                return
            time.sleep(0.01)
        pytest.fail("the helper is still running")
