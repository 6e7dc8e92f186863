import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from loshu.web import server, workers


def test_an_error_is_in_the_requests_language(client):
    text = "1234\n341\n2143\n4321"
    for lang, message in [
        ("es", "línea 2: la fila 2 tiene 3 casillas, no 4"),
        ("en", "line 2: row 2 has 3 cells, not 4"),
    ]:
        assert client.refusal("sudoku/read", text=text, lang=lang) == message


def test_a_refusal_from_outside_the_worker_is_in_the_requests_language(monkeypatch):
    monkeypatch.setattr(workers, "MAX_REQUESTS_AT_ONCE", 0)

    async def ask():
        transport = httpx.ASGITransport(server.application("localhost", 5))
        async with httpx.AsyncClient(transport=transport) as client:
            return await client.post("http://localhost/api/about", json={"lang": "pt"})

    with ThreadPoolExecutor() as pool:  # since a browser test may hold this thread's loop
        reply = pool.submit(asyncio.run, ask()).result()
    assert reply.status_code == 429
    assert reply.json()["error"].startswith("há 0 pedidos em andamento")


@pytest.mark.parametrize(
    ("accepted", "message"),
    [
        ("it-IT, de;q=0.8, en;q=0.5", "sende den Inhalt als application/json"),
        ("../pt.po, *", "send the body as application/json"),
    ],
)
def test_an_unread_request_is_refused_in_the_language_of_its_header(client, accepted, message):
    headers = {"Content-Type": "text/plain", "Accept-Language": accepted}
    assert client.post("api/about", content="{}", headers=headers).json()["error"] == message
