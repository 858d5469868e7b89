"""Formulas as immutable trees: `fn.IF(cell.eq(""), "", cell + 1)`. Addresses appear only on rendering."""

from xlgen.formula.expr import Expr, Operand, Reference, add, between, fn, join, lift
from xlgen.formula.idioms import NEWLINE, cases, contains, flag, listed, sentence, when
from xlgen.formula.render import FormulaError, render

__all__ = [
    "NEWLINE",
    "Expr",
    "FormulaError",
    "Operand",
    "Reference",
    "add",
    "between",
    "cases",
    "contains",
    "flag",
    "fn",
    "join",
    "lift",
    "listed",
    "render",
    "sentence",
    "when",
]
