"""From bytes to text, lines, cells and grids, with an account of all that was in the input."""
