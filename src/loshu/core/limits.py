"""Every limit on input, in one place."""

MIN_SUDOKU_SIZE = 4
MAX_SUDOKU_SIZE = 36
MAX_LATIN_SIZE = 64  # a cell's candidates are one machine word
MAX_NONOGRAM_SIDE = 500
MAX_NONOGRAM_COLOURS = 32  # beside the background

MB = 1 << 20
MAX_LINE_BYTES = 16 * MB  # also one JSON record, or one XML tag
MAX_WORKBOOK_BYTES = 256 * MB  # unpacked
MAX_LINK_CHARACTERS = 2 * MB  # unpacked
MAX_GRID_FILE_ROWS = 100_000  # of a sheet or a one-puzzle file, which is read whole
MAX_XML_DEPTH = 64
MAX_JOBS = 256
