"""Pages of puzzles, and pages of answers."""

from collections.abc import Sequence

from loshu.book.artwork import Art
from loshu.book.design import LEADING, Design, Leaf
from loshu.book.entry import Entry
from loshu.book.slots import Slot, caption_size, note_size
from loshu.core.messages import _
from loshu.steps.rating import Grade

_SPACE = 5


def grid_page(
    design: Design,
    slots: Sequence[Slot],
    arts: Sequence[Art],
    entries: Sequence[Entry],
    pages: Sequence[int],
) -> Leaf:
    """For answers, `pages` has the page of each puzzle."""
    leaf = Leaf(design)
    for slot in slots:
        art, entry = arts[slot.puzzle], entries[slot.puzzle]
        leaf.grid(slot.x, slot.y, art, slot.cell)
        if art.is_answer:
            _caption(leaf, slot, art, _("p. {page}").format(page=pages[slot.puzzle]), None)
        else:
            words = _capital(entry.grade.word()) if entry.grade else entry.sides()
            _caption(leaf, slot, art, words, entry.grade)
        _notes(leaf, slot, art)
    return leaf


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _caption(leaf: Leaf, slot: Slot, art: Art, words: str, grade: Grade | None) -> None:
    """The number on the left and the words on the right, as wide as the grid if they fit."""
    design, number = leaf.design, str(slot.puzzle + 1)
    size, small = caption_size(design, art), note_size(design, art)
    y, width = slot.y - 0.45 * size, art.scene.width * slot.cell
    needed = design.font(True).width(number, size) + design.font().width(words, small) + 2 * _SPACE
    if needed > slot.room:
        size, small, needed = size * slot.room / needed, small * slot.room / needed, slot.room
    spill = max(0, needed - width) / 2
    left, right, step = slot.x - spill, slot.x + width + spill, 0.8 * small
    leaf.write(left, y, number, size, bold=True)
    if grade and needed + len(Grade) * step + _SPACE <= width:
        leaf.pips(right - len(Grade) * step, y - 0.35 * small, grade, step)
        right -= len(Grade) * step + _SPACE
    leaf.write(right, y, words, small, "end")


def _notes(leaf: Leaf, slot: Slot, art: Art) -> None:
    size = note_size(leaf.design, art)
    x, y = slot.x + art.scene.width * slot.cell / 2, slot.y + art.scene.height * slot.cell
    for note in art.notes:
        for line in leaf.design.wrapped(note, size, slot.room):
            y += LEADING * size
            leaf.write(x, y, line, size, "middle")
