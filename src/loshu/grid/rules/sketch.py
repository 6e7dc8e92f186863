"""What rules use to invent their clues from a full grid."""

from collections.abc import Callable, Iterable, Iterator

from loshu.core.cell import Cell
from loshu.core.chance import Chance
from loshu.core.frozen import frozen
from loshu.grid.markings import Cells
from loshu.grid.rules.frame import Filled, Frame

Test = Callable[[list[Cell], Cell], bool]
"""Says whether a line or a cage may take one more cell."""


@frozen()
class Sketch:
    """A puzzle in the making, for which a rule invents its clues."""

    frame: Frame
    solution: Filled
    chance: Chance
    hardness: int  # what is wanted, from 0 for easy to 4 for extreme
    free: set[Cell]  # the cells that have no cage, or no line or patch; a rule removes its own
    edges: set[tuple[Cell, Cell]]  # the side-by-side cells that have a dot or a sign between them
    is_alone: bool = True  # no other variant invents clues

    def walk(self, length: int, can_follow: Test, steps: Iterable[tuple[int, int]]) -> Cells:
        """Return a random path of free cells, at most so long, that never touches itself."""
        path = [self.chance.choice(sorted(self.free))] if self.free else []
        while path and len(path) < length:
            near = {cell for each in path[:-1] for cell in self.frame.neighbours(each)}
            onward = [
                cell
                for cell in self.frame.neighbours(path[-1], steps)
                if cell in self.free and cell not in path and cell not in near
                if not self._crosses(path[-1], cell) and can_follow(path, cell)
            ]
            if not onward:
                break
            path.append(self.chance.choice(onward))
        return tuple(path)

    def _crosses(self, start: Cell, end: Cell) -> bool:
        """Return True if a diagonal step passes between two cells that another line may join."""
        sides = {Cell(start.row, end.column), Cell(end.row, start.column)} - {start, end}
        return bool(sides) and not sides & self.free

    def cages(self, sizes: Iterable[int], can_join: Test) -> Iterator[Cells]:
        """Cut the free cells into connected groups, each of one of these sizes or smaller.

        A cell that would be left alone joins a neighbour's group, if that has room for it.
        """
        sizes, cages = list(sizes), list[list[Cell]]()
        order = self.chance.shuffled(sorted(self.free))

        def room(cell: Cell) -> int:
            return len(self.free.intersection(self.frame.neighbours(cell)))

        while order := [cell for cell in order if cell in self.free]:
            cage, wanted = [min(order, key=room)], self.chance.choice(sizes)
            self.free.remove(cage[0])
            while len(cage) < wanted:
                near = (cell for each in cage for cell in self.frame.neighbours(each))
                if not (onward := [c for c in near if c in self.free and can_join(cage, c)]):
                    break
                cage.append(min(self.chance.shuffled(onward), key=lambda cell: bool(room(cell))))
                self.free.remove(cage[-1])
            near_by = set(self.frame.neighbours(cage[0])) if len(cage) == 1 else set()
            hosts = [c for c in cages if near_by & {*c} and len(c) < 5 and can_join(c, cage[0])]
            min(hosts, key=len).extend(cage) if hosts else cages.append(cage)
        return (tuple(sorted(cage)) for cage in cages)
