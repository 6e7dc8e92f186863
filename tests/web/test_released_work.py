"""Links and the browser's storage, as a release wrote them."""

import json

import pytest
from support import RELEASED, holds

from loshu.io import share

SAMPLE = json.loads((RELEASED / "workbench.json").read_bytes())


def record_in(link):
    return json.loads(share.json_in(link))


@pytest.mark.parametrize("view", SAMPLE["links"])
@pytest.mark.long
def test_links_and_saved_work_open_whole(view, visitor, address):
    link = SAMPLE["links"][view]
    follower = visitor()
    follower.page.goto(address + link[link.index("#") :])
    assert holds(record_in(follower.link()), record_in(link))
    items = [{"name": name, "value": value} for name, value in SAMPLE["storage"].items()]
    origin = {"origin": address.rstrip("/"), "localStorage": items}
    owner = visitor(storage_state={"cookies": [], "origins": [origin]})
    owner.visit(view)
    assert holds(record_in(owner.link()), record_in(link))
