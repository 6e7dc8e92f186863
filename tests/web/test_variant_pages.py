import json

import pytest
from playwright.sync_api import expect
from workbench import record_in

RULES = [
    {"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3},
    {"type": "skyscraper", "cells": ["r2c1", "r2c2", "r2c3", "r2c4"], "count": 2},
    {"type": "table", "cells": ["r4c1"], "tuples": [[1], [2]], "text": "<i>Low</i>"},
]


def variant(family):
    return {"version": 1, "family": family, "puzzle": [[None] * 4] * 4, "rules": RULES}


def shows_the_rules(user):
    expect(user.page.locator(".markings text")).to_have_text(["3", "*1", "2"])
    expect(user.page.get_by_text("*1: <i>Low</i>")).to_be_visible()
    assert user.page.locator(".markings text").last.bounding_box()["x"] > 0
    assert user.page.evaluate("document.documentElement.scrollWidth") <= 360


def keeps_the_rules(user):
    assert record_in(user.link())["rules"][-3:] == RULES
    assert json.loads(user.export("json"))["rules"][-3:] == RULES


def test_a_variant_sudoku_is_played_with_its_markings(visitor):
    user = visitor(phone=True, color_scheme="dark")
    user.visit("sudoku", json.dumps(variant("sudoku")))
    shows_the_rules(user)
    user.write(1, 1, "1")
    user.write(1, 2, "4")
    expect(user.marked("clash")).to_have_count(2)
    user.click("Set")
    user.write(3, 3, "1")
    keeps_the_rules(user)
    user.open("12.4/.4../..4./4..1")
    expect(user.page.locator(".markings")).to_have_count(0)


def test_a_variant_latin_square_is_played_with_its_markings(visitor):
    user = visitor(phone=True)
    user.visit("latin", json.dumps(variant("latin")))
    shows_the_rules(user)
    user.write(4, 1, "3")
    expect(user.marked("clash")).to_have_count(1)
    user.click("Set")
    user.write(3, 3, "1")
    keeps_the_rules(user)


@pytest.mark.parametrize("family", ["sudoku", "latin"])
def test_no_export_drops_a_rule_in_silence(client, family):
    whole = {"svg", "png", "pdf", "json", "fpuzzles", "sudokupad"}
    for to in {*client.ask("about")["formats"][family]} - whole:
        reply = client.post(f"api/{family}/export", json={"puzzle": variant(family), "to": to})
        assert reply.status_code == 400 or reply.json()["left_out"], to
