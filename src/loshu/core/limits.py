"""Every limit on input, in one place."""

MIN_SUDOKU_SIZE = 4
MAX_SUDOKU_SIZE = 36
MAX_LATIN_SIZE = 64  # a cell's candidates are one machine word
MAX_VARIANT_SIZE = 25  # of a grid with cages, lines and the like
MAX_GENERATED_VARIANT_SIZE = 16
MAX_RULES = 5_000
MAX_RULE_CELLS = 625
MAX_RULE_CASES = 400_000  # its automaton's states times its cells; more would outlast a timeout
MAX_ENCODED_CASES = 2_000_000  # edges of a rule's diagram, in a SAT or integer model
MAX_TABLE_TUPLES = 100_000
MAX_PREDICATE_CALLS = 1_000_000
MAX_NONOGRAM_SIDE = 500
MAX_NONOGRAM_COLOURS = 32  # beside the background
MAX_GENERATED_NONOGRAM_SIDE = 100
MAX_TYPED_CLUE = 1_000  # characters, in the clue editor

MAX_CANONICAL_SIZE = 25
MAX_LISTED_AUTOMORPHISMS = 1_000  # a 9×9 grid has at most 648
MAX_UNAVOIDABLE_GRID = 9  # a set of its cells is two machine words
MAX_UNAVOIDABLE_CELLS = 20  # each further cell costs over twice as much
MAX_LISTED_PUZZLES = 100_000  # of a clue search

MAX_SQUARE_ORDER = 2_000
MAX_ENTRY_DIGITS = 2_000
MAX_RANDOM_LATIN_ORDER = 400  # its cost is cubic
MAX_ORTHOGONAL_ORDER = 128
MAX_TRANSVERSALS = 200_000  # that the search for a mate holds
MAX_DECIMAL_PLACES = 8  # a longer decimal is most likely a rounded fraction
MAX_EXPLAINED_MAGIC_ORDER = 16
MAX_MAGIC_BLANKS = 256
MAX_MAGIC_MODEL_ORDER = 16
MAX_MAGIC_PUZZLE_ORDER = 16
MAX_WALK_ORDER = 99

MAX_HEAP_DIGITS = 4_000  # Python refuses to print much longer numbers
MAX_FIBONACCI_VALUE_HEAP = 10_000
MAX_WYTHOFF_VALUE_HEAP = 1_000
MAX_LONG_MOVE_ROW = 1_000  # turtles, in the games whose moves outnumber them
MAX_TAKE = 10_000  # beans, in one move of an octal or subtraction game
MAX_SEQUENCE_HEAPS = 1 << 26
MAX_LISTED_MOVES = 1_000_000
MAX_STATES = 2_000_000  # the default; a caller may raise it
MOVES_A_STATE = 20
BYTES_A_STATE = 256

MB = 1 << 20
MAX_LINE_BYTES = 16 * MB  # also one JSON record, or one XML tag
MAX_WORKBOOK_BYTES = 256 * MB  # unpacked
MAX_LINK_CHARACTERS = 2 * MB  # unpacked
MAX_GRID_FILE_ROWS = 100_000  # of a sheet or a one-puzzle file, which is read whole
MAX_SHEET_ROWS = 1_048_576  # Excel's own limits, for a workbook that is written
MAX_SHEET_CELL = 32_767
MAX_FONT_BYTES = 64 * MB
MAX_PICTURE_PIXELS = 64_000_000
MAX_IMAGE_BYTES = 256 * MB
MAX_SCANNED_SIDE = 100  # cells of a nonogram in an image, with any boxes for its clues
MAX_IMAGE_PIXELS = 64_000_000  # of one that is read
MAX_NESTING = 64  # of XML, and of a pasted array
MAX_JOBS = 256
MAX_BOOK_PUZZLES = 10_000
MAX_OWN_PAGES = 1_000  # of a PDF that goes into a book
MAX_PDF_OPERATIONS = 2_000_000  # that draw one of its pages
MAX_MARKDOWN_CHARACTERS = 500_000

MAX_REQUEST_BYTES = 32 * MB  # a phone's photograph, in base64
MAX_REQUESTS_AT_ONCE = 64
MAX_WORKBENCH_SIDES = {"sudoku": 25, "nonogram": 100, "latin": 16, "magic": 16}
MAX_WORKBENCH_ENTRY = 999_999_999  # so that JavaScript holds every sum exactly
MAX_WORKBENCH_INDEX = 10_000  # of a puzzle in a file
MAX_WORKBENCH_BOOK = 500
MAX_WORKBENCH_BOARD = 20  # heaps, turtles, or squares a side
MAX_WORKBENCH_BEANS = 200
MAX_WORKBENCH_MOVES = 1_000
MAX_WORKBENCH_OPTIONS = 5_000  # the legal moves of a game's first position
MAX_WORKBENCH_STATES = 100_000  # of a game's search, as in misère play
