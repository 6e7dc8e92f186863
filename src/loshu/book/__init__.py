"""Puzzle books for print, from files, folders of pictures and the generators."""

from loshu.book.recipe import Recipe, Section
from loshu.book.recipe_file import read_recipe
from loshu.book.selection import RefusedError, UnfinishedError
from loshu.book.volume import Book, make

__all__ = ["Book", "Recipe", "RefusedError", "Section", "UnfinishedError", "make", "read_recipe"]
