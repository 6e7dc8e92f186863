"""Journals, and a real Dask cluster on loopback."""

import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest
import sudoku_oracle as oracle
from support import COMMAND, EXAMPLES, loshu, objects

from loshu import LoshuError, latin, magic, running
from loshu.core.deadline import Deadline
from loshu.jobs import journal as journals, run_stage


def until(condition):
    end = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return value


def shards_in(journal):
    with closing(sqlite3.connect(journal)) as db:
        return db.execute("SELECT count(*) FROM shard").fetchone()[0]


def start(*arguments):
    """A batch that reads a pipe, so that the test decides how far it has come."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes)


@pytest.fixture(scope="module")
def lines():
    rng = random.Random(1)
    cells = (oracle.patterned(rng, 3, 3, share=0.5) for _ in range(600))
    return ["".join(map(str, puzzle)) + "\n" for puzzle in cells]


NO_LOSHU = """
import importlib.metadata as metadata, sys
sys.modules["loshu"], usual = None, metadata.distribution
metadata.distribution = lambda name: usual(name.replace("loshu", "no-such-package"))
"""
OTHER_LOSHU = """
import importlib.metadata as metadata
usual = metadata.distribution
metadata.distribution = lambda name: usual(name.replace("loshu", "polib"))
"""


class Dask:
    def __init__(self, folder, prelude=""):
        """The scheduler runs `prelude` first, as each worker does its own."""
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        options = "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file
        self.scheduler = self._start(prelude, "scheduler", *options)
        text = until(lambda: file.exists() and file.read_text().endswith("}") and file.read_text())
        self.address = json.loads(text)["address"]

    def _start(self, prelude, *arguments):
        log = self.folder / f"{len(self.processes)}.log"
        command = [
            sys.executable,
            "-c",
            f"{prelude}\nimport runpy\nrunpy.run_module('dask', run_name='__main__')",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        with log.open("w") as out:
            # Dask would wait half a minute for a killed worker's results.
            settings = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
            process = subprocess.Popen(command, stderr=out, cwd=self.folder, env=settings)
        self.processes.append(process)
        return process

    def worker(self, prelude=""):
        options = "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"
        process = self._start(
            prelude, "worker", self.address, *options, "--local-directory", self.folder
        )
        log = self.folder / f"{len(self.processes) - 1}.log"
        until(lambda: "Registered to" in log.read_text())
        return process

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with closing(Dask(tmp_path_factory.mktemp("dask"), NO_LOSHU)) as cluster:
        cluster.worker()
        yield cluster


def test_a_killed_batch_goes_on_where_it_stopped(tmp_path, lines):
    command = "sudoku", "rate", "-", "--json", "--jobs", 2, "--resume", tmp_path / "journal"
    with start(*command) as job:
        job.stdin.writelines(lines[:300])
        job.stdin.flush()
        for _ in range(200):
            job.stdout.readline()
        job.kill()
    assert 200 // 32 <= shards_in(tmp_path / "journal") <= 300 // 32
    whole = loshu(*command[:4], stdin="".join(lines)).stdout
    assert loshu(*command, stdin="".join(lines)).stdout == whole
    assert shards_in(tmp_path / "journal") == -(-len(lines) // 32)


@pytest.mark.long
def test_a_killed_census_goes_on_where_it_stopped(tmp_path):
    journal = tmp_path / "journal"
    command = "magic", "census", 5, "--kind", "associative", "--json", "--resume", journal
    log = tmp_path / "journal-wal"
    with start(*command, "--jobs", 1) as job:
        until(lambda: log.exists() and log.stat().st_size > 150_000)
        job.kill()
    before = shards_in(journal)
    assert objects(loshu(*command))[0]["distinct"] == "48544"
    assert 0 < before < shards_in(journal)


def _noted(calls, payload, deadline):
    calls(payload)
    return payload, bytes([payload]), {"square": payload**2}


@pytest.mark.parametrize("jobs", [1, 3])
def test_no_shard_is_lost_or_done_twice(tmp_path, jobs):
    calls, results = [], []
    for count in (7, 20, 20):
        with running(resume=tmp_path / "journal"):
            work = partial(_noted, calls.append)
            results = list(run_stage("test", work, range(count), jobs, Deadline()))
    assert sorted(calls) == list(range(20))
    assert results == [_noted(id, n, None) for n in range(20)]


def test_plain_data_comes_back_as_it_was():
    value = [None, True, -(10**40), 0.1, "é\ud800", (b"a", [b"", (b"bc",)]), {(1, 2): {"bytes": 1}}]
    assert journals.unpacked(*journals.packed(value)) == value
    with pytest.raises(TypeError):
        journals.packed({1})


def test_packs_do_not_depend_on_how_a_pipe_delivers_them(tmp_path, lines):
    (path := tmp_path / "many.sdm").write_text(text := "".join(lines * 20))
    resume = "--resume", tmp_path / "journal"
    whole = loshu("sudoku", "solve", path).stdout
    assert loshu("sudoku", "solve", path, *resume).stdout == whole
    assert loshu("sudoku", "solve", "-", *resume, stdin=text).stdout == whole
    assert shards_in(tmp_path / "journal") == 3


@pytest.mark.parametrize(
    ("family", "name"), [("sudoku", "jigsaw.json"), ("nonogram", "tulip.xml"), ("magic", "")]
)
def test_a_journal_knows_its_input_by_content(tmp_path, family, name):
    text = (EXAMPLES / name).read_text(encoding="utf-8") if name else f"{10**30} . .\n. 5 .\n. . ."
    (path := tmp_path / "moved").write_text(text, encoding="utf-8")
    first = loshu(family, "solve", "-", "--resume", tmp_path / "journal", stdin=text)
    again = loshu(family, "solve", path, "--resume", tmp_path / "journal")
    assert (again.returncode, again.stdout) == (0, first.stdout)


def test_what_ran_out_of_time_is_tried_again(tmp_path):
    command = "sudoku", "rate", EXAMPLES / "hexadoku.txt", "--resume", tmp_path / "journal"
    assert loshu(*command, "--timeout", 0).returncode == 3
    assert shards_in(tmp_path / "journal") == 0


def test_a_timeout_that_skips_stages_does_not_spoil_the_journal(tmp_path):
    for timeout in (0, None):
        with running(resume=tmp_path / "journal"):
            counts = latin.census(6, timeout=timeout).reduced, magic.census(4).distinct
    assert counts == (9408, 880)
    with pytest.raises(LoshuError, match="another job"), running(resume=tmp_path / "journal"):
        latin.census(5)


def test_a_job_without_a_seed_resumes_with_its_own(tmp_path):
    def estimate():
        with running(resume=tmp_path / "journal"):
            return magic.estimate(4, samples=20_000)

    assert estimate() == estimate()


def test_a_journal_of_another_job_is_refused(tmp_path, lines):
    census, batch, search = (("--resume", tmp_path / name) for name in "abc")
    loshu("sudoku", "search", oracle.SOLVED, "--clues", 9, *search)
    loshu("latin", "census", 6, *census)
    loshu("sudoku", "rate", "-", *batch, stdin="".join(lines[:5]))
    for done, cause in [
        (loshu("latin", "census", 7, *census), "options were"),
        (loshu("magic", "census", 4, *census), "of `latin census`, not `magic census`"),
        (loshu("sudoku", "rate", "-", *batch, stdin="".join(lines[1:6])), "input differs"),
        (loshu("sudoku", "search", oracle.SOLVED[::-1], "--clues", 9, *search), "input differs"),
        (loshu("sudoku", "rate", "-", "--json", *batch, stdin="".join(lines[:5])), "options"),
    ]:
        assert (done.returncode, done.stdout) == (2, "")
        assert re.search(f"another job: .*{cause}", done.stderr), done.stderr


def test_a_journal_outlives_the_wording_of_an_error(tmp_path):
    job = "sudoku", "solve", "-", "--json", "--resume", tmp_path / "journal"
    text = f"{oracle.SOLVED}\n{oracle.SOLVED[:-1]}\n{oracle.SOLVED}\n"
    first = loshu(*job, stdin=text)
    with closing(sqlite3.connect(tmp_path / "journal")) as db, db:
        assert db.execute("UPDATE shard SET fingerprint = 'of other words'").rowcount
    assert loshu(*job, stdin=text).stdout == first.stdout != ""


def test_other_files_are_refused_and_left_alone(tmp_path):
    (text := tmp_path / "notes.txt").write_text("My notes, which are not a database at all.")
    with closing(sqlite3.connect(other := tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE mine (x)")
    newer, is_busy = tmp_path / "newer", pytest.raises(LoshuError, match="another job is using")
    with running(resume=newer), is_busy, running(resume=newer):
        pass
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 99")
    for path, cause in [(text, "no Loshu journal"), (other, "no Loshu"), (newer, "version 99")]:
        before = path.read_bytes()
        with pytest.raises(LoshuError, match=cause), running(resume=path):
            pass
        assert path.read_bytes() == before


@pytest.mark.long
def test_a_cluster_gives_the_same_results(dask, lines, tmp_path):
    local = latin.census(7), magic.census(4), magic.estimate(5, samples=30_000, seed=1)
    with running(scheduler=dask.address, resume=tmp_path / "journal"):
        assert local == (
            latin.census(7),
            magic.census(4),
            magic.estimate(5, samples=30_000, seed=1),
        )
    stdin = "".join(lines[:50]) + "12345\n" + "".join(lines[50:70])
    for command in (["sudoku", "solve", "-"], ["sudoku", "rate", "-", "--lang", "pt", "--json"]):
        here = loshu(*command, stdin=stdin)
        there = loshu(*command, "--scheduler", dask.address, stdin=stdin)
        assert (there.returncode, there.stdout, there.stderr) == (2, here.stdout, here.stderr)


@pytest.mark.parametrize(
    "command",
    [
        "sudoku census 6 --distinct",
        "sudoku minimum 4",
        f"sudoku search {oracle.SOLVED} --clues 80",
        "sudoku generate --count 30 --grade hard --seed 1",
        "nonogram census 4",
        "nonogram experiment --size 6 --density 0.5 --samples 300 --seed 1",
    ],
    ids=lambda command: " ".join(command.split()[:2]),
)
@pytest.mark.long
def test_every_long_job_runs_on_a_cluster_and_from_its_journal(dask, tmp_path, command):
    words, resume = [*command.split(), "--json"], ("--resume", tmp_path / "journal")
    here = loshu(*words).stdout
    assert here
    assert loshu(*words, *resume, "--scheduler", dask.address).stdout == here
    assert shards_in(tmp_path / "journal")
    assert loshu(*words, *resume).stdout == here


@pytest.mark.long
def test_a_worker_may_die_in_mid_job(dask, lines):
    doomed, command = dask.worker(), ("sudoku", "rate", "-", "--json")
    with start(*command, "--scheduler", dask.address) as job:
        job.stdin.writelines(lines)
        job.stdin.close()
        first = job.stdout.readline()
        doomed.kill()
        assert first + job.stdout.read() == loshu(*command, stdin="".join(lines)).stdout
    assert job.returncode == 0


@pytest.mark.long
def test_an_abandoned_shard_frees_its_worker(dask):
    endless = "nonogram experiment --size 30 --density 0.2 --count-up-to 30 --seed 1"
    log = dask.folder / "0.log"
    clients = log.read_text().count("Receive client connection")
    with start(*endless.split(), "--scheduler", dask.address) as job:
        until(lambda: log.read_text().count("Receive client connection") > clients)
        time.sleep(1)
        job.kill()
    assert "288" in loshu("sudoku", "census", 4, "--scheduler", dask.address).stdout


@pytest.mark.long
def test_a_search_on_a_cluster_keeps_what_it_found_in_time(dask):
    search = "sudoku", "search", oracle.SOLVED, "--clues", 24, "--limit", 10**9, "--json"
    done = loshu(*search, "--timeout", 1, "--scheduler", dask.address)
    assert (done.returncode, objects(done)[0]["exact"]) == (3, False)


@pytest.mark.long
def test_time_runs_out_on_a_cluster_too(dask):
    done = loshu("magic", "census", 5, "--scheduler", dask.address, "--timeout", 0.3)
    assert (done.returncode, done.stderr) == (3, "")


@pytest.mark.long
@pytest.mark.parametrize(
    ("prelude", "has"), [(NO_LOSHU, "no Loshu"), (OTHER_LOSHU, "Loshu 1")], ids=["none", "other"]
)
def test_a_later_worker_is_checked_too(tmp_path, prelude, has):
    with closing(Dask(tmp_path)) as cluster:
        command = [*COMMAND, "sudoku", "census", "4", "--scheduler", cluster.address]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as job:
            try:
                assert "no workers yet" in job.stderr.readline()
                cluster.worker(prelude)
                assert job.wait(90) == 2
            finally:
                job.kill()
            assert re.fullmatch(rf"loshu: the worker \S+ has {has}.*\n", job.stderr.read())
