import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from types import SimpleNamespace

import pytest
import sudoku_oracle as oracle
from support import loshu
from workbench import CLASSIC, Client, noise, serving

from loshu import sudoku
from loshu.core.limits import MAX_REQUEST_BYTES
from loshu.web import api
from loshu.web.bodies import Body


def sent(client, head, body=b""):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), 60)
    lines = [*head, "Host: localhost", "Content-Type: application/json", "", ""]
    connection.sendall("\r\n".join(lines).encode() + body)
    return connection


def slow_request(client):
    body = json.dumps({"puzzle": noise(100)}).encode()
    return sent(client, ["POST /api/nonogram/check HTTP/1.1", f"Content-Length: {len(body)}"], body)


def test_it_binds_to_loopback(address):
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1234", "Origin": "http://localhost:1234"}, 200),
        ({"Host": "[::1]:80"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_host_origin_and_type(client, headers, status):
    reply = client.post("api/about", json={}, headers=headers)
    assert reply.status_code == status
    assert "default-src 'none'" in reply.headers["content-security-policy"]


def test_broken_requests_get_a_cause(client):
    for body in (b"{", b"[" * 100_000, b"\xff", b"[]", b'{"timeout": NaN}'):
        reply = client.post("api/about", content=body, headers={"Content-Type": "application/json"})
        assert reply.status_code in (400, 422)
        assert reply.json()["error"]


def test_a_large_request_is_refused_before_it_is_read(client):
    head = ["POST /api/about HTTP/1.1", f"Content-Length: {MAX_REQUEST_BYTES + 1}"]
    with sent(client, head) as connection:
        assert b" 413 " in connection.recv(1000)
    chunk = b"%x\r\n%s\r\n" % (MAX_REQUEST_BYTES + 1, bytes(MAX_REQUEST_BYTES + 1))
    with sent(client, [head[0], "Transfer-Encoding: chunked"], chunk) as connection:
        assert b" 413 " in connection.recv(1000)


def test_hanging_up_stops_the_work(client):
    client.wait_for_work(0)
    with slow_request(client):
        client.wait_for_work(1)
    client.wait_for_work(0)  # which gives up before the server's own limit


@pytest.mark.long
def test_twenty_clients_are_answered_while_one_request_runs_out_of_time():
    puzzles = [sudoku.transform(sudoku.parse(CLASSIC), seed=seed) for seed in range(20)]

    def is_answered_rightly(puzzle):
        with Client(address) as own:
            answers = [own.ask("sudoku/check", puzzle=puzzle.to_json()) for _ in range(3)]
        clues, units = oracle.flat(puzzle.givens), oracle.units(9, (3, 3))
        return all(
            answer["verdict"] == "unique"
            and oracle.is_solution(clues, oracle.flat(answer["solutions"][0]), units)
            for answer in answers
        )

    with serving("--timeout", "10") as address, Client(address) as client:
        with slow_request(client) as slow:
            client.wait_for_work(1)
            with ThreadPoolExecutor(20) as pool:
                assert all(pool.map(is_answered_rightly, puzzles))
            assert client.worked()
            (reply := HTTPResponse(slow)).begin()
            assert json.load(reply)["timed_out"] is True
        # A request may ask for less time than the limit.
        late = client.post(
            "api/sudoku/generate", json={"size": 25, "grade": "extreme", "timeout": 0}
        )
        assert late.status_code == 503
        assert "time ran out" in late.json()["error"]


def test_a_port_in_use(client):
    done = loshu("serve", "--port", client.base_url.port)
    assert done.returncode == 2
    assert "another program is using it" in done.stderr


@pytest.mark.parametrize(("asked", "allowed", "waited"), [(None, 28, 30), (99, 28, 30), (1, 1, 3)])
def test_the_wait_never_passes_the_servers_limit(asked, allowed, waited):
    class Recorder:
        async def run(self, work, seconds, receive):
            return json.dumps([json.loads(work())["timeout"], seconds])

    def work(body: Body):
        return {"timeout": body.timeout}

    endpoint = api._endpoint(api.Route(Body, work, ""), Recorder(), 30)
    reply = asyncio.run(endpoint(SimpleNamespace(receive=None), Body(timeout=asked)))
    assert json.loads(reply.body) == [allowed, waited]
