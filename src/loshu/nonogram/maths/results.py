"""An experiment's result, as JSON, CSV, tables and plots."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from loshu.core.messages import _, some
from loshu.core.stored import Record, fields_of
from loshu.draw import Drawable, terminal
from loshu.draw.scene import Chart, Charts, Figure, Point, Table
from loshu.nonogram.maths.findings import Finding
from loshu.nonogram.maths.intervals import Interval


@dataclass(frozen=True)
class Experiment(Drawable):
    """The findings of an experiment. They print as tables, and are drawn as plots."""

    seed: int
    findings: tuple[Finding, ...]  # by size, and then by density

    @property
    def timed_out(self) -> bool:
        return any(finding.out_of_time for finding in self.findings)

    def to_json(self) -> Record:
        return fields_of(self, "seed", "timed_out", "findings")

    def to_csv(self) -> str:
        records = [finding.to_json() | {"seed": self.seed} for finding in self.findings]
        rows: list[Iterable[object]] = [records[0], *(record.values() for record in records)]
        return "".join(",".join("" if v is None else str(v) for v in row) + "\n" for row in rows)

    def __str__(self) -> str:
        return terminal.plain_text(terminal.render(self.tables()))

    def tables(self) -> Figure:
        cells, panels = {f: _table_rows(f) for f in self.findings}, []
        for label, heading in cells[self.findings[0]].items():
            rows = tuple((f.size, f"{f.density:g}", *cells[f][label].values()) for f in cells)
            panels.append(Table((_("Size"), _("Density"), *heading), rows, names=2, label=label))
        notes = (
            _(
                "k isolated components that switch independently give at least 2^k solutions. "
                "Unless every count is exact, log2 of the solutions is a proved lower bound."
            ),
            _(
                "The chance that an m×n picture has fewer than 2^(δmn) solutions is at most "
                "2^(-εmn). Seen is the number of samples not proved to have so many."
            ),
            *self._cautions(),
        )
        return Figure(tuple(panels), self._title(), notes, stacked=True)

    def figure(self) -> Figure:
        """Plot against the density or the size, whichever has more values."""
        findings = self.findings
        by_density = len({f.density for f in findings}) >= len({f.size for f in findings})
        series: dict[str, list[tuple[float, Finding]]] = {}
        for f in findings:
            name = f.size if by_density else _("Density {density}").format(density=f"{f.density:g}")
            x = f.density if by_density else math.sqrt(f.width * f.height)
            series.setdefault(name, []).append((x, f))

        def chart(label: str, point: Callable[[float, Finding], Point], top: float = 0) -> Chart:
            lines = (sorted(line, key=lambda pair: pair[0]) for line in series.values())
            return Chart(label, tuple(tuple(point(*pair) for pair in line) for line in lines), top)

        charts = (
            chart(_("Share that is unique"), lambda x, f: Point(x, *f.unique), 1),
            chart(_("Share that line logic solves"), lambda x, f: Point(x, *f.line_solvable), 1),
            chart(
                _("Isolated components (dashed: expected)"),
                lambda x, f: Point(x, *f.isolated, f.isolated_expected),
            ),
            chart(
                _("log2 of the solutions, at least (dashed: k)"),
                lambda x, f: Point(x, *f.log2_solutions, f.k.value),
            ),
        )
        panel = Charts(charts, tuple(series), _("Density") if by_density else _("Side"))
        notes = self._cautions()
        if bounded := list(dict.fromkeys(f.size for f in findings if f.counted < f.samples)):
            text = _("At {sizes}, solutions are only bounded from below: there may be far more.")
            notes.insert(0, text.format(sizes=some(bounded)))
        return Figure((panel,), self._title(), tuple(notes))

    def _title(self) -> str:
        text = _("Random pictures: {samples} at each size and density, from seed {seed}")
        return text.format(samples=f"{self.findings[0].samples:,}", seed=self.seed)

    def _cautions(self) -> list[str]:
        intervals = _(
            "Intervals are 95%: Clopper-Pearson for a share, and Student's, which is approximate, "
            "for a mean. A mean of few or nearly equal values has none."
        )
        late = _(
            "Samples out of time: {n}, with {unknown} left without a verdict. They stay in every "
            "figure: the unique share's interval allows for either verdict."
        )
        n = sum(f.out_of_time for f in self.findings)
        unknown = sum(f.unknown for f in self.findings)
        return [intervals, late.format(n=n, unknown=unknown)] if n else [intervals]


def _table_rows(f: Finding) -> dict[str, dict[str, str]]:
    """Return a finding's row in each table, by the table's label and the column's heading."""
    at_least = ">= " * (f.counted < f.samples)
    bound = {"δ": f.delta, "ε": f.epsilon, "2^(-εmn)": f.chance_of_fewer, _("Seen"): f.seen_fewer}
    return {
        _("Fair puzzles, in %"): {
            _("Unique"): _with_limits(f.unique, 1, 100),
            _("Line-solvable"): _with_limits(f.line_solvable, 1, 100),
            _("Out of time"): f"{f.out_of_time:,}",
        },
        _("Isolated components in a picture"): {
            _("Mean"): _with_limits(f.isolated, 3),
            _("Expected"): f"{f.isolated_expected:.3f}",
        },
        _("Solutions against 2^k"): {
            _("Mean k"): f"{f.k.value:.2f}",
            _("Mean log2"): at_least + _with_limits(f.log2_solutions, 2),
            _("Exact"): f"{f.counted:,}",
        },
        _("The component bound"): {key: "-" if v is None else f"{v:g}" for key, v in bound.items()},
    }


def _with_limits(interval: Interval, places: int, scale: int = 1) -> str:
    """Write a value with its confidence limits, which are rounded outwards."""
    text, unit = f"{interval.value * scale:.{places}f}", 10**places
    if interval.low is None or interval.high is None:
        return text
    low, high = math.floor(interval.low * scale * unit), math.ceil(interval.high * scale * unit)
    return f"{text} [{low / unit:.{places}f}, {high / unit:.{places}f}]"
