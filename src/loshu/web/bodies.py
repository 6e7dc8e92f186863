"""What requests have in common. No field is ever taken for a path."""

import base64
import codecs
import io
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from loshu.book.families import Family
from loshu.core import stored
from loshu.core.errors import LimitError, LoshuError, UnreadableError
from loshu.core.files import needs_mark
from loshu.core.limits import MAX_WORKBENCH_ENTRY, MAX_WORKBENCH_SIDES
from loshu.io.source import Source

Name = Annotated[str, Field(max_length=60)]
Line = Annotated[str, Field(max_length=300)]
Seed = Annotated[int | None, Field(ge=0, lt=2**64)]


class Fields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def stated(self, *others: str) -> dict[str, Any]:
        """As keyword arguments, without `others` and those that every request has."""
        return self.model_dump(exclude={"lang", "timeout", *others}, exclude_none=True)


class Body(Fields):
    lang: Name = Field("en", description="The language of the sentences.")
    timeout: float | None = Field(None, ge=0, description="Seconds, up to the server's limit.")


class OnePuzzle(Body):
    puzzle: dict[str, Any] = Field(description="A stored puzzle.")

    def of(self, family: Family) -> Any:
        try:
            return within_limits(family, family.verbs.parse(stored.to_line(self.puzzle)))
        except LoshuError as error:
            raise type(error)(error.cause) from None  # its line would mean nothing


class Upload(Fields):
    name: Line = Field("", description="Only for messages, and for its extension.")
    data: str = Field(description="In base64.")

    def content(self) -> bytes:
        try:
            return base64.b64decode(self.data, validate=True)
        except ValueError:
            raise UnreadableError("the file's data is not base64") from None

    def source(self) -> Source:
        content = self.content()
        return Source(io.BytesIO(content), self.name or None, len(content))


def download(data: bytes, extension: str) -> stored.Record:
    data = codecs.BOM_UTF8 + data if needs_mark(f".{extension}", data) else data
    return {"extension": extension, "data": base64.b64encode(data).decode()}


def require_side(family: Family, side: int) -> None:
    if side > (most := MAX_WORKBENCH_SIDES[family.name]):
        raise LimitError(f"the workbench takes up to {most} cells a side, not {side}")


def within_limits(family: Family, puzzle: Any) -> Any:
    is_oblong = family.name == "nonogram"
    require_side(family, max(puzzle.width, puzzle.height) if is_oblong else puzzle.size)
    if family.name == "magic":
        numbers = [*puzzle.cells(), *(puzzle.numbers or ()), puzzle.total()]
        if any(abs(number or 0) > MAX_WORKBENCH_ENTRY for number in numbers):
            raise LimitError(f"the workbench takes numbers up to {MAX_WORKBENCH_ENTRY:,}")
    return puzzle
