"""Why a request's fields were refused, in plain words and not in pydantic's."""

from collections.abc import Mapping, Sequence
from typing import Any

from loshu.core.errors import LoshuError, quoted
from loshu.core.messages import _
from loshu.core.stored import Record

Fault = Mapping[str, Any]  # one of a ValidationError's `errors()`
Place = list[str | int]  # the keys and indices that lead to a field

_LONGEST_KEY = 60


def refusal(faults: Sequence[Fault], body: object) -> Record:
    """Return the `error`, and for a form to use with its own labels, the `field` and `problem`."""
    place = _place(faults[0], body)
    if not place:
        return {"error": _("the request must be a JSON object")}
    # A field that may have several types has a fault for each. One whose type fits says the most.
    own = [fault for fault in faults if _place(fault, body) == place]
    problem = next(filter(None, map(_broken_rule, own)), None) or _wanted_types(own)
    keys = place[2:] if place[0] == "sections" and place[2:] else place
    name = quoted(".".join(key for key in keys if isinstance(key, str)), _LONGEST_KEY)
    if keys is not place:
        name = _("section {n}, {field}").format(n=int(place[1]) + 1, field=name)
    error = _("{field}: {cause}").format(field=name, cause=problem)
    return {"error": error, "field": place, "problem": problem}


def _place(fault: Fault, value: object) -> Place:
    """Follow the fault's location through the body, as it may end with the name of a type."""
    place: Place = []
    for key in fault["loc"][1:]:
        if isinstance(value, dict) and (key in value or fault["type"] == "missing"):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            break
        place.append(key[:_LONGEST_KEY] if isinstance(key, str) else key)
    return place


def _broken_rule(fault: Fault) -> str | None:
    """Say what is wrong with a value, unless that is its type."""
    facts = fault.get("ctx", {})
    if isinstance(error := facts.get("error"), LoshuError):
        return error.without_advice()
    if fault["type"] == "missing" or facts.get("min_length") == 1:
        return _("this can't be left empty")
    if fault["type"] == "extra_forbidden":
        return _("there is no such field")
    if fault["type"] == "string_too_long":
        return _("this can have at most {n} characters").format(n=facts["max_length"])
    for bound, words in (
        ("ge", _("this must be at least {n}")),
        ("gt", _("this must be over {n}")),
        ("le", _("this must be at most {n}")),
        ("lt", _("this must be under {n}")),
        ("min_length", _("this must have at least {n} items")),
        ("max_length", _("this can have at most {n} items")),
    ):
        if bound in facts:
            return words.format(n=str(facts[bound]).removesuffix(".0"))
    return None


def _wanted_types(faults: Sequence[Fault]) -> str:
    names = {
        "int": _("a whole number"),
        "float": _("a number"),
        "string": _("text"),
        "bool": _("true or false"),
        "list": _("a list"),
        "tuple": _("a list"),
        "dict": _("a JSON object"),
        "model": _("a JSON object"),
    }
    kinds = dict.fromkeys(names.get(fault["type"].partition("_")[0]) for fault in faults)
    if not (wanted := list(filter(None, kinds))):
        return _("this is not valid")
    words = wanted.pop()
    if wanted:
        words = _("{items} or {last}").format(items=", ".join(wanted), last=words)
    return _("this must be {kind}").format(kind=words)
