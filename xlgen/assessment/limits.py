"""The stated limits. Past one, xlgen refuses at once and names the way round."""

# The layout of defined names by which a filled workbook is read back.
FORMAT_VERSION = 2

MIN_ITEMS = 2
MAX_ITEMS = 100
MAX_QUESTIONS = 200
MAX_STUDENTS = 5_000
MAX_FORMULAS = 10_000_000
MAX_ROWS = 2_000_000
MAX_ORDERS = 20
MAX_OTHER_MARKS = 50
MAX_POINTS = 1_000_000
MAX_WEIGHT = 1_000_000
MAX_CELL_TEXT = 32_767
# Above this, a long answer with an item missing could reach a continuity of 1.
MAX_CONTINUITY_ALPHA = 0.01
DEFAULT_STUDENTS = 200
# Shares and marks are compared at this many decimals, so that every engine decides a boundary alike.
DECIMALS = 9
