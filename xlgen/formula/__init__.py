"""Formulas as immutable trees: `fn.IF(cell.eq(""), "", cell + 1)`. Addresses appear only on rendering."""

from xlgen.formula.expr import Expr, Operand, Reference, add, between, fn, join, lift
from xlgen.formula.idioms import (
    NEWLINE,
    as_number,
    cases,
    contains,
    flag,
    listed,
    row_of,
    sentence,
    shortened,
    when,
)
from xlgen.formula.render import LONGEST_FORMULA, FormulaError, render

__all__ = [
    "LONGEST_FORMULA",
    "NEWLINE",
    "Expr",
    "FormulaError",
    "Operand",
    "Reference",
    "add",
    "as_number",
    "between",
    "cases",
    "contains",
    "flag",
    "fn",
    "join",
    "lift",
    "listed",
    "render",
    "row_of",
    "sentence",
    "shortened",
    "when",
]
