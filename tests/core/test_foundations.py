import io
import itertools
import json
import pickle
import threading
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies as st

import loshu
from loshu.core.deadline import Deadline
from loshu.core.errors import unknown_name
from loshu.core.files import SafeFile
from loshu.draw import picture, terminal
from loshu.draw.scene import Figure, Role, Scene, Text
from loshu.io import json_stream, source, tables
from loshu.io.source import Source
from loshu.jobs import run_shards, shards_of


class Trickle(io.BytesIO):
    """Gives a few bytes at a time, as a pipe may."""

    def read(self, size):
        return super().read(7)


@given(
    st.lists(st.text("aé€ 1", min_size=1, max_size=12), min_size=1, max_size=8),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_lines_survive_any_cut(lines, end, encoding):
    assert list(Source(Trickle(end.join(lines).encode(encoding)), "f")) == lines


def test_a_line_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_BYTES", 100)
    with pytest.raises(loshu.LimitError, match="line 2"):
        list(Source(Trickle(b"a\n" + b"b" * 1000), "f"))


def test_a_long_json_array_streams_with_its_lines():
    records = [{"n": n, "text": "x" * 50} for n in range(5000)]
    found = list(json_stream.values(Source.from_text(json.dumps(records, indent=1))))
    assert found == [(2 + 4 * n, record) for n, record in enumerate(records)]


def test_errors_keep_their_place_when_pickled():
    error = pickle.loads(pickle.dumps(loshu.UnreadableError("bad", line=3).at("f", 9)))
    assert str(error) == "f, line 3: bad"


@pytest.mark.parametrize("jobs", [1, 3])
def test_shards_come_back_in_order_and_are_drawn_lazily(jobs):
    results = run_shards(lambda shard: shard.start, shards_of(itertools.count(), lambda _: 2), jobs)
    assert list(itertools.islice(results, 50)) == list(range(0, 100, 2))
    results.close()


def test_a_failing_shard_cancels_the_others():
    started = threading.Event()

    def work(shard):
        if shard.start == 0:
            started.wait(60)
            raise ZeroDivisionError
        deadline = Deadline()
        started.set()
        while True:
            deadline.check()

    with pytest.raises(ZeroDivisionError):
        list(run_shards(work, shards_of("ab", len), 2))


def test_text_in_a_figure_stays_text():
    title = '<script>"&\x1b[2J'
    figure = Figure((Scene(1, 1, (Text(0.5, 0.5, "<", Role.GIVEN),)),), title)
    texts = ElementTree.fromstring(picture(figure, "svg")).findall(".//{*}text")
    assert [text.text for text in texts] == ['<script>"& [2J', "<"]
    assert "\x1b" not in terminal.plain_text(terminal.render(figure))


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
def test_line_ends_may_be_mixed(stream):
    data = b"a\rb\r\nc\nd\r\re\r\n" * 7
    assert list(Source(stream(data), "f")) == ["a", "b", "c", "d", "", "e"] * 7


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
def test_an_unclosed_quote_costs_one_row(stream):
    data = b'a,"open\nb,c\nd,"two\nlines"\ne,"open\nf,g\n'
    found = tables.csv_records(Source(stream(data), "f"), ",")
    assert [row[:2] if isinstance(row, tables.Row) else row.line for row in found] == [
        1,
        (2, ["b", "c"]),
        (3, ["d", "two\nlines"]),
        5,
        (6, ["f", "g"]),
    ]


@pytest.mark.parametrize("broken", ['{"n": 2,}', '{"n": 2', '{"n": "2', '{"n": [2'])
def test_a_broken_line_of_a_json_array_costs_no_other(broken):
    text = f'[\n{{"n": 1}},\n{broken},\n{{"n": 3}}\n]\n'
    first, (line, error), last = json_stream.values(Source.from_text(text))
    assert (first, line, error.line, last) == ((2, {"n": 1}), 3, 3, (4, {"n": 3}))


def test_a_csv_file_gets_a_mark_only_where_excel_needs_one(tmp_path):
    long = bytes(range(32, 127)) * 30_000
    for name, last, start in [("a.csv", "é", "\ufeff"), ("b.csv", "e", ""), ("c.txt", "é", "")]:
        file = SafeFile(tmp_path / name)
        file.write(long)
        file.write_whole(last.encode())
        assert (tmp_path / name).read_bytes() == start.encode() + long + last.encode()


def test_a_mistyped_name_gets_a_suggestion():
    assert "(is it easy?)" in str(unknown_name("grade", "Esy", ["easy", "hard"]))
    assert "is it" not in str(unknown_name("grade", 10**5000, ["easy", "hard"]))
