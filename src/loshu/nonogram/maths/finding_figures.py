"""An experiment's findings, as tables and as plots."""

import math
from collections.abc import Callable, Sequence

from loshu.core.messages import _, some
from loshu.draw.scene import Chart, Charts, Figure, Point, Table
from loshu.nonogram.maths.findings import Finding
from loshu.nonogram.maths.intervals import Interval

Findings = Sequence[Finding]


def tables(findings: Findings, seed: int) -> Figure:
    def table(label: str, heading: list[str], cells: Callable[[Finding], list[str]]) -> Table:
        rows = tuple((f.size, f"{f.density:g}", *cells(f)) for f in findings)
        return Table((_("Size"), _("Density"), *heading), rows, names=2, label=label)

    panels = [
        table(_("Fair puzzles, in %"), [_("Unique"), _("Line-solvable"), _("Out of time")], _fair),
        table(_("Isolated components in a picture"), [_("Mean"), _("Expected")], _components),
        table(_("Solutions against 2^k"), [_("Mean k"), _("Mean log2"), _("Exact")], _solutions),
        table(_("The component bound"), ["δ", "ε", "2^(-εmn)", _("Seen")], _bound),
    ]
    notes = (
        _(
            "k isolated components that switch independently give at least 2^k solutions. "
            "Unless every count is exact, log2 of the solutions is a proved lower bound."
        ),
        _(
            "The chance that an m×n picture has fewer than 2^(δmn) solutions is at most "
            "2^(-εmn). Seen is the number of samples not proved to have so many."
        ),
        *_cautions(findings),
    )
    return Figure(tuple(panels), _title(findings, seed), notes, stacked=True)


def _fair(f: Finding) -> list[str]:
    return [_spell(f.unique, 1, 100), _spell(f.line_solvable, 1, 100), f"{f.out_of_time:,}"]


def _components(f: Finding) -> list[str]:
    return [_spell(f.isolated, 3), f"{f.isolated_expected:.3f}"]


def _solutions(f: Finding) -> list[str]:
    at_least = ">= " * (f.counted < f.samples)
    return [f"{f.k.value:.2f}", at_least + _spell(f.log2_solutions, 2), f"{f.counted:,}"]


def _bound(f: Finding) -> list[str]:
    figures = f.delta, f.epsilon, f.chance_of_fewer, f.seen_fewer
    return ["-" if figure is None else f"{figure:g}" for figure in figures]


def _spell(interval: Interval, places: int, scale: int = 1) -> str:
    """The limits are rounded outwards."""
    text, unit = f"{interval.value * scale:.{places}f}", 10**places
    if interval.low is None or interval.high is None:
        return text
    low, high = math.floor(interval.low * scale * unit), math.ceil(interval.high * scale * unit)
    return f"{text} [{low / unit:.{places}f}, {high / unit:.{places}f}]"


def _title(findings: Findings, seed: int) -> str:
    text = _("Random pictures: {samples} at each size and density, from seed {seed}")
    return text.format(samples=f"{findings[0].samples:,}", seed=seed)


def _cautions(findings: Findings) -> list[str]:
    intervals = _(
        "Intervals are 95%: Clopper-Pearson for a share, and Student's, which is approximate, "
        "for a mean. A mean of few or nearly equal values has none."
    )
    late = _(
        "Samples out of time: {n}, with {unknown} left without a verdict. They stay in every "
        "figure: the unique share's interval allows for either verdict."
    ).format(n=sum(f.out_of_time for f in findings), unknown=sum(f.unknown for f in findings))
    return [intervals, late] if any(f.out_of_time for f in findings) else [intervals]


def plots(findings: Findings, seed: int) -> Figure:
    """Along whichever of the density and the size takes more values, with a series of the other."""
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
    notes = _cautions(findings)
    if bounded := list(dict.fromkeys(f.size for f in findings if f.counted < f.samples)):
        text = _("At {sizes}, solutions are only bounded from below: there may be far more.")
        notes.insert(0, text.format(sizes=some(bounded)))
    return Figure((panel,), _title(findings, seed), tuple(notes))
