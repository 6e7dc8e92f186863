from .core.cell import Cell as Cell
from .core.credits import Credits as Credits
from .core.deadline import OutOfTime as OutOfTime
from .core.errors import (
    IllegalError as IllegalError,
    JobError as JobError,
    LimitError as LimitError,
    LoshuError as LoshuError,
    UnreadableError as UnreadableError,
    UnsupportedError as UnsupportedError,
)
from .core.messages import language as language
from .core.outcome import Count as Count
from .core.verdict import Verdict as Verdict
from .grid import rules as rules
from .jobs import running as running
