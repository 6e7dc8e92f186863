"""The command as a process: pipes, signals, terminals and the files that it leaves."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import sudoku_oracle as oracle
from sudoku_oracle import CLASSIC, SOLVED
from support import COMMAND, loshu

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


def start(*arguments, **pipes):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | pipes
    return subprocess.Popen([*COMMAND, "sudoku", *map(str, arguments)], text=True, **pipes)


@pytest.mark.parametrize("jobs", [1, 2])
def test_answers_flow_while_the_input_is_still_open(jobs):
    with start("solve", "--jobs", jobs) as process:
        process.stdin.write(f"{CLASSIC}\n" * 3)
        process.stdin.flush()
        assert process.stdout.readline() == f"unique {SOLVED}\n"
        process.stdin.close()
        assert process.wait(60) == 0


@posix
@pytest.mark.parametrize(
    "arguments",
    [
        ["count", "." * 81],
        ["count", "." * 81, "." * 256, "--jobs", 2],
        ["solve", oracle.stalling("sat"), "--method", "sat"],
        ["solve", oracle.stalling("ip"), "--method", "ip"],
    ],
    ids=["kernel", "threads", "sat", "ip"],
)
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)])
@pytest.mark.long
def test_a_stop_keeps_the_old_file_and_leaves_no_other(arguments, stop, status, tmp_path):
    (path := tmp_path / "out" / "out.jsonl").parent.mkdir()
    path.write_text("good")
    os.mkfifo(pipe := tmp_path / "pipe")
    verb, *rest = map(str, arguments)
    puzzles, options = [w for w in rest if len(w) > 80], [w for w in rest if len(w) <= 80]
    with start(verb, pipe, *options, "-o", path) as process:
        pipe.write_text("\n".join(puzzles))  # which waits until the command has started
        time.sleep(0.7)
        process.send_signal(getattr(signal, stop))
        try:
            assert process.wait(60) == status
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
    assert [(p.name, p.read_text()) for p in path.parent.iterdir()] == [("out.jsonl", "good")]


@posix
@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("sudoku generate --count 200", "old.txt"),
        ("sudoku generate --count 200", "old.xlsx"),
        ("sudoku generate --count 10", "old.xlsx"),
        ("magic build 9", "old.png"),
        (f"sudoku explain {CLASSIC}", "old.html"),
        (f"book {CLASSIC}", "old.pdf"),
    ],
)
def test_a_full_disk_keeps_the_old_file(command, file, tmp_path, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or Python would cache modules cut short

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (old := tmp_path / file).write_text("old")
    arguments = [*COMMAND, *command.split(), "-o", old]
    done = subprocess.run(arguments, capture_output=True, text=True, preexec_fn=fill_disk)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", [f"sudoku solve {CLASSIC}", "game play nim 1 2", "--help"])
def test_a_full_standard_output(command):
    with Path("/dev/full").open("w") as full:
        pipes = {"input": "", "stdout": full, "stderr": subprocess.PIPE, "text": True}
        done = subprocess.run([*COMMAND, *command.split()], **pipes)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr


def test_a_run_with_no_answer_keeps_the_old_file(tmp_path):
    (path := tmp_path / "out.json").write_text("good")
    assert loshu("sudoku", "solve", CLASSIC[1:], "-o", path).returncode == 2
    assert [p.read_text() for p in tmp_path.iterdir()] == ["good"]


def test_an_input_is_never_overwritten(tmp_path):
    (path := tmp_path / "in.txt").write_text(CLASSIC)
    assert "also an input" in loshu("sudoku", "solve", path, "-o", path).stderr
    assert path.read_text() == CLASSIC


@pytest.mark.parametrize("option", ["--answer", "--regions"])
def test_an_options_file_is_never_overwritten(option, tmp_path):
    (path := tmp_path / "in.txt").write_text(text := "1122112233443344")
    assert "also an input" in loshu("sudoku", "check", "." * 16, option, path, "-o", path).stderr
    assert path.read_text() == text


def test_a_redirected_file_is_never_overwritten(tmp_path):
    (path := tmp_path / "in.txt").write_text(CLASSIC)
    with path.open() as file:
        command = [*COMMAND, "sudoku", "solve", "-o", path]
        done = subprocess.run(command, stdin=file, capture_output=True, text=True, timeout=120)
    assert "also an input" in done.stderr
    assert path.read_text() == CLASSIC


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (path := tmp_path / "in.txt").write_text(f"{CLASSIC}\n" * 20_000)
    with start("solve", path) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, "")


@posix
def test_a_batch_into_a_file_needs_no_standard_output(tmp_path):
    (path := tmp_path / "two.txt").write_text(f"{CLASSIC}\n{CLASSIC}\n")
    command = [*COMMAND, "sudoku", "rate", path, "-o", tmp_path / "rated.csv", "--jobs", "2"]
    subprocess.run(["sh", "-c", '"$@" >&-', "sh", *command], stderr=subprocess.PIPE, check=False)
    assert len((tmp_path / "rated.csv").read_text().splitlines()) == 3


@posix
def test_a_terminal_gets_a_progress_bar(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    with start("solve", CLASSIC, CLASSIC, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while data := os.read(ours, 4096):
                shown += data
        os.close(ours)
        assert process.stdout.read() == f"unique {SOLVED}\n" * 2
    assert b"2 done" in shown


def test_unbuffered_output_is_never_cut_short_in_silence():
    command, environment = (
        [*COMMAND, "magic", "build", "500"],
        os.environ | {"PYTHONUNBUFFERED": "1"},
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        process.stdout.read(10)
        process.stdout.close()
    assert process.returncode == 141
