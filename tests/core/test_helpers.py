import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

import pytest
from helper_job import endless_from, job, until
from support import EXAMPLES, loshu

from loshu import IllegalError, language, nonogram
from loshu.core.deadline import Cancelled, Deadline, watching
from loshu.jobs import helpers
from loshu.jobs.helpers import Helper
from loshu.jobs.sharing import run_with_helpers


@pytest.fixture
def started(monkeypatch):
    """The helpers' processes, which must all have ended after the test."""
    processes, usual = [], subprocess.Popen

    def start(*arguments, **options):
        processes.append(process := usual(*arguments, **options))
        return process

    monkeypatch.setattr(helpers.subprocess, "Popen", start)
    yield processes
    for process in processes:
        process.wait(60)


def ordering(order):
    return partial(job, os.getpid(), order)


@pytest.mark.parametrize("order", ["", "dawdle"])
def test_results_come_in_order_from_every_job(order, started):
    items, pids = [], set()
    for item, pid in run_with_helpers(ordering(order), until(lambda: len(pids) == 3), 3):
        items.append(item)
        pids.add(pid)
    assert items == list(range(len(items)))
    assert len(started) == 2


def test_an_error_comes_back_in_the_callers_language(started):
    with language("pt"), pytest.raises(IllegalError, match="linha 3: from afar"):
        list(run_with_helpers(ordering("raise"), count(), 2))


def test_an_error_of_the_input_comes_in_its_turn(started):
    def items():
        yield from range(60)
        raise IllegalError("unreadable")

    results = run_with_helpers(ordering(""), items(), 2)
    assert [item for item, _pid in islice(results, 60)] == list(range(60))
    with pytest.raises(IllegalError, match="unreadable"):
        next(results)


@pytest.mark.parametrize("order", ["die", "spoil", lambda: "no pickle"])
def test_the_caller_does_the_work_of_a_helper_that_fails(order, started):
    items = until(lambda: started and started[0].poll() is not None)
    results = list(run_with_helpers(ordering(order), items, 2))
    assert results == [(item, os.getpid()) for item in range(len(results))]


def test_endless_items_hold_back_no_earlier_result(started):
    with closing(run_with_helpers(partial(endless_from, 500), count(), 2)) as results:
        assert list(islice(results, 500)) == list(range(500))


def test_little_is_read_ahead_of_a_caller_who_stops(started):
    with closing(run_with_helpers(ordering(""), items := count(), 2)) as results:
        taken = next(item for item, pid in results if pid != os.getpid())
        time.sleep(0.3)
        assert next(items) < taken + 10_000


def test_cancelling_ends_the_wait(started):
    threading.Timer(0.5, (cancel := threading.Event()).set).start()
    with pytest.raises(Cancelled), watching(cancel=cancel):
        list(run_with_helpers(ordering("hang"), count(), 2, Deadline().poll))


@pytest.mark.long
def test_helpers_make_the_same_puzzles():
    def made(jobs):
        return list(nonogram.generate(25, size=12, grade="medium", seed=1, jobs=jobs))

    assert made(2) == made(1)


@pytest.mark.parametrize(
    "words", [["rate", "--lang", "de"], ["check", "--duplicates", "--json"], ["hint"]]
)
@pytest.mark.long
def test_a_batch_is_the_same_with_any_jobs(words):
    line = nonogram.convert(nonogram.read(EXAMPLES / "turtle.non"), "jsonl")
    stdin = (line * 99 + '{"rows": 1}\n') * 3
    one, two = (
        loshu("nonogram", *words, "--jobs", jobs, stdin=stdin, encoding="cp1252") for jobs in (1, 2)
    )
    assert (two.returncode, two.stdout, two.stderr) == (one.returncode, one.stdout, one.stderr)


UNGUARDED = """
import os, sys
from contextlib import suppress
from functools import partial
from itertools import count
from helper_job import job
from loshu.jobs.sharing import run_with_helpers

print("begun", flush=True)
with suppress(KeyboardInterrupt):
    results = run_with_helpers(partial(job, os.getpid(), "dawdle"), count(), 2)
    print(next(pid for item, pid in results if pid != os.getpid()), flush=True)
    sys.stdin.read()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_script_with_no_main_guard_stops_quietly_and_leaves_no_orphan(stop, tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, script], env=environment, start_new_session=True, text=True, **pipes
    ) as process:
        assert process.stdout.readline() == "begun\n"
        status = Path("/proc", process.stdout.readline().strip(), "status")
        os.killpg(process.pid, getattr(signal, stop))
        process.wait(60)
        assert process.communicate() == ("", "")
    with suppress(FileNotFoundError, ProcessLookupError):
        for _ in range(6000):
            if "zombie" in status.read_text():
                return
            time.sleep(0.01)
        pytest.fail("the helper is still running")


def test_a_helper_leaves_standard_input_free():
    """On Windows, a pending read of it would keep the work from loading NumPy."""
    with closing(helper := Helper()):
        helper.send((partial(os.read, 0), []))
        helper.send([(0, 1)])
        ((_number, result, error, _seconds),) = next(r.done for r in helper.reports() if r.done)
    assert (result, error) == (b"", None)
