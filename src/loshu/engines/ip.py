"""Integer programs and their relaxations, solved by HiGHS."""

import math
from collections.abc import Mapping
from itertools import accumulate, chain

from loshu.core.deadline import Deadline, OutOfTime
from loshu.engines.background import wait_for
from loshu.engines.program import Program


class Solver:
    """HiGHS on a binary program or, if `relaxed`, on its relaxation."""

    def __init__(self, program: Program, deadline: Deadline, *, relaxed: bool = False) -> None:
        import highspy

        self._program, self._deadline = program, deadline
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        if relaxed:  # a vertex of the relaxation itself, as a textbook would find
            highs.setOptionValue("presolve", "off")
            highs.setOptionValue("solver", "simplex")
        highs.HandleUserInterrupt = True

        rows = [equation.terms() for equation in program.equations]
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(program.names), len(rows)
        model.col_cost_ = [0.0] * model.num_col_
        model.col_lower_, model.col_upper_ = self._bounds({})
        model.row_lower_ = model.row_upper_ = [float(row.total) for row in program.equations]
        if not relaxed:
            model.integrality_ = [highspy.HighsVarType.kInteger] * model.num_col_
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = [0, *accumulate(map(len, rows))]
        matrix.index_ = list(chain.from_iterable(rows))
        matrix.value_ = [float(weight) for row in rows for weight in row.values()]
        _require(highs.passModel(model))

    def forbid(self, ones: list[int]) -> None:
        """Add a no-good cut: these variables may not all be 1."""
        _require(self._highs.addRow(-math.inf, len(ones) - 1, len(ones), ones, [1] * len(ones)))

    def assume(self, values: Mapping[int, int]) -> None:
        """Fix these variables, and free those that were assumed before."""
        count = len(self._program.names)
        _require(self._highs.changeColsBounds(count, list(range(count)), *self._bounds(values)))

    def solve(self) -> list[float] | None:
        """Return a feasible point, or None if there is none."""
        from highspy import HighsModelStatus as Status

        highs = self._highs
        # HiGHS holds its limit against the time of all runs together.
        highs.setOptionValue("time_limit", highs.getRunTime() + self._deadline.remaining())
        try:
            wait_for(self._run, self._deadline)
        except BaseException:
            highs.cancelSolve()  # type: ignore[no-untyped-call]
            raise
        status = highs.getModelStatus()
        if status == Status.kOptimal:
            return list(highs.getSolution().col_value)
        if status in (Status.kInfeasible, Status.kUnboundedOrInfeasible):  # it is bounded
            return None
        if status == Status.kTimeLimit:
            raise OutOfTime
        raise RuntimeError(f"HiGHS ended with {highs.modelStatusToString(status)}")

    def _run(self) -> None:
        self._highs.run()
        self._highs.resetThreadScheduler(False)  # or the thread may hang as it ends, on Windows

    def _bounds(self, assumed: Mapping[int, int]) -> tuple[list[float], list[float]]:
        lower, upper = [0.0] * len(self._program.names), [1.0] * len(self._program.names)
        for variable, value in chain(self._program.fixed.items(), assumed.items()):
            lower[variable] = upper[variable] = value
        return lower, upper


def _require(status: object) -> None:
    from highspy import HighsStatus

    if status == HighsStatus.kError:
        raise RuntimeError("HiGHS refused the model")
