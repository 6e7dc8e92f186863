"""Puzzle books and worksheets, from files, folders of pictures and the generators."""

from loshu.book.entries import UnfinishedError
from loshu.book.recipe import Recipe, Section
from loshu.book.recipe_file import read_recipe
from loshu.book.selection import RefusedError
from loshu.book.volume import Book, make
from loshu.book.worksheets import Worksheet, worksheet

__all__ = [
    "Book",
    "Recipe",
    "RefusedError",
    "Section",
    "UnfinishedError",
    "Worksheet",
    "make",
    "read_recipe",
    "worksheet",
]
