"""f-puzzles' JSON, which its links and SudokuPad's `fpuzzles` links hold.

A *key* of that JSON states a kind of rule, and lists an *entry* for each clue. A *drawing* is a
line, a cage, a shape or a text, which states nothing. Keys mean what they do in David Clamage's
SudokuSolver, for which most of them were made. An entry that it leaves undefined is refused.
"""
