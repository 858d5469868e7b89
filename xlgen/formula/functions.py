"""The permitted functions: Excel 2007's, less those that are volatile or follow the locale.

CELL is the exception: nothing else tells a cell that shows 80% from one that shows 0.8.
"""

# Excel gives these one value at a time unless the formula is array-entered, so they never take a range.
SCALAR = frozenset({
    "ABS", "AND", "CELL", "CHAR", "CHOOSE", "CODE", "COLUMN", "COS", "EXACT", "EXP", "FACT", "FIND",
    "FIXED", "IF", "IFERROR", "INT", "ISBLANK", "ISERROR", "ISLOGICAL", "ISNUMBER", "ISTEXT", "LEFT", "LEN",
    "LN", "LOWER", "MID", "MOD", "N", "NOT", "OR", "REPLACE", "REPT", "RIGHT", "ROUND", "ROUNDDOWN",
    "ROUNDUP", "ROW", "SIGN", "SIN", "SQRT", "SUBSTITUTE", "T", "TRIM", "UPPER",
})  # fmt: skip

# These take plain ranges. Only SUMPRODUCT also takes ranges combined by operators.
OVER_RANGES = frozenset({
    "AVERAGE", "AVERAGEIF", "COLUMNS", "CORREL", "COUNT", "COUNTA", "COUNTIF", "COUNTIFS", "INDEX",
    "INTERCEPT", "LARGE", "MATCH", "MAX", "MEDIAN", "MIN", "MODE", "RANK", "ROWS", "SLOPE", "SMALL",
    "STDEV", "SUM", "SUMIF", "SUMIFS", "SUMPRODUCT", "SUMSQ", "VAR",
})  # fmt: skip

PERMITTED = SCALAR | OVER_RANGES
