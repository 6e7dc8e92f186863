"""The parts that requests share, and the workbench's limits. No field is ever used as a path."""

import base64
import codecs
import io
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from loshu.core import stored
from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.files import needs_mark
from loshu.core.limits import MAX_WORKBENCH_ENTRY, MAX_WORKBENCH_SIDES
from loshu.core.messages import _, grouped
from loshu.core.options import Keywords, Option
from loshu.families import AnyFamily
from loshu.io.source import Source
from loshu.sudoku.formats.options import ReadOptions, Rules
from loshu.sudoku.generating.layouts import read_pattern

Name = Annotated[str, Field(max_length=60)]
Line = Annotated[str, Field(max_length=300)]
Seed = Annotated[int | None, Field(ge=0, lt=2**64)]
F = TypeVar("F", bound="Fields")
_GRID_CHARACTERS = 20_000


class Fields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        """Treat a null as a field that was left out."""
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data

    def stated(self, *others: str) -> dict[str, Any]:
        """Return the fields that have a value, except `lang`, `timeout` and the `others`."""
        return self.model_dump(exclude={"lang", "timeout", *others}, exclude_none=True)


def with_options(base: type[F], name: str, options: Iterable[Option]) -> type[F]:
    """Return the model with a further field for each option, except those that name files."""
    kinds: dict[str, list[Any]] = defaultdict(list)
    fields: dict[str, Any] = {}
    for option in options:
        if not (option.is_path or option.name in (*base.model_fields, "jobs", "count")):
            kinds[option.name] += (_field_type(option, kind) for kind in option.types)
            described = Field(... if option.is_required else None, description=option.help)
            fields[option.name] = reduce(or_, kinds[option.name]), described
    return create_model(name, __base__=base, **fields)


def _field_type(option: Option, kind: object) -> Any:
    if kind is int:
        return Annotated[int, Field(ge=option.least, le=option.most, lt=2**64)]
    text = Annotated[str, Field(max_length=_GRID_CHARACTERS if option.is_source else 300)]
    if kind in (bool, float, str):
        return text if kind is str else kind
    return text | Annotated[list[Any], Field(max_length=_GRID_CHARACTERS)]


class Body(Fields):
    lang: Name = Field("en", description="The language of the sentences.")
    timeout: float | None = Field(None, ge=0, description="Seconds, up to the server's limit.")


class OnePuzzle(Body):
    puzzle: dict[str, Any] = Field(description="A stored puzzle.")

    def of(self, family: AnyFamily) -> Any:
        """Return the request's puzzle, if it is within the workbench's limits."""
        try:
            return within_limits(family, family.formats.as_puzzle(self.puzzle))
        except LoshuError as error:
            raise error.unplaced() from None  # its line would mean nothing


class Upload(Fields):
    name: Line = Field("", description="Only for messages, and for its extension.")
    data: str = Field(description="In base64.")

    def content(self) -> bytes:
        try:
            return base64.b64decode(self.data, validate=True)
        except ValueError:
            raise UnreadableError(_("the file's data is not base64")) from None

    def source(self) -> Source:
        content = self.content()
        return Source(io.BytesIO(content), self.name or None, len(content))


def download(data: bytes, extension: str) -> stored.Record:
    """Return a file for the page to save: its extension, and its data in base64."""
    data = codecs.BOM_UTF8 + data if needs_mark(f".{extension}", data) else data
    return {"extension": extension, "data": base64.b64encode(data).decode()}


def require_side(family: AnyFamily, size: object) -> None:
    """Refuse a size over the workbench's limit. It is a number, or text such as "20x15"."""
    side = max(map(int, re.findall(r"\d{1,18}", str(size))), default=0)
    if side > (most := MAX_WORKBENCH_SIDES.get(family.name, min(MAX_WORKBENCH_SIDES.values()))):
        cause = _("the workbench takes up to {most} cells a side, not {side}")
        raise LimitError(cause.format(most=most, side=side))


def require_small(family: AnyFamily, options: Keywords) -> None:
    """Refuse to generate a puzzle past the limit. A Sudoku's rules may imply its size."""
    require_side(family, options.get("size"))
    if family.name == "sudoku":
        rules = ReadOptions.of(**{k: v for k, v in options.items() if k in Rules.__annotations__})
        require_side(family, rules.size)
        require_side(family, options.get("pattern") and read_pattern(options["pattern"], rules)[0])


def within_limits(family: AnyFamily, puzzle: Any) -> Any:
    """Return the puzzle, or raise an error if it is too large for the workbench."""
    require_side(family, puzzle.size)
    if family.name == "magic":
        if puzzle.notation:
            raise LimitError(_("the workbench takes only whole numbers"))
        numbers = [*puzzle.cells(), *(puzzle.numbers or ()), puzzle.total()]
        if any(abs(number or 0) > MAX_WORKBENCH_ENTRY for number in numbers):
            cause = _("the workbench takes numbers up to {most}")
            raise LimitError(cause.format(most=grouped(MAX_WORKBENCH_ENTRY)))
    return puzzle
