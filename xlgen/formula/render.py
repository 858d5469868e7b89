"""Trees to text, refusing whatever Excel would offer to "repair" and LibreOffice would forgive."""

import math
import re
from functools import lru_cache

from xlgen.formula.expr import Call, Expr, Literal, Operation, Reference
from xlgen.formula.functions import OVER_RANGES, PERMITTED

# Excel takes longer ones, but nobody could check them. Builders cut their work into columns of this length.
# It leaves room, within 500, for what `book/following.py` and `book/cells.py` put round a formula.
LONGEST_FORMULA = 485
MAX_LENGTH = 8192
MAX_NESTING = 64
MAX_ARGUMENTS = 255
MAX_LITERAL = 255

_PRECEDENCE = {
    "=": 1,
    "<>": 1,
    "<": 1,
    "<=": 1,
    ">": 1,
    ">=": 1,
    "&": 2,
    "+": 3,
    "-": 3,
    "*": 4,
    "/": 4,
    "^": 5,
    ":": 6,
}
_ATOM = 9
_CONTROL = re.compile("[\x00-\x1f\ufffe\uffff]")


class FormulaError(Exception):
    """A fault in xlgen's own formulas, never in a user's input."""


def render(expr: Expr, origin: object = None) -> str:
    """The formula's text, without the leading `=`. References get `origin` to work out their addresses."""
    text, _, is_array = _render(expr, origin, 0)
    if is_array and not _is_range(expr):
        raise FormulaError(f"a range is used as one value in {text}")
    if len(text) >= MAX_LENGTH:
        raise FormulaError(f"{len(text)} characters in {text[:60]}")
    return text


def _render(expr: Expr, origin: object, depth: int) -> tuple[str, int, bool]:
    """Text, how tightly it binds, and whether it stands for many values."""
    if type(expr) is Literal:
        return _literal(expr.value)
    if type(expr) is Call:
        return _call(expr, origin, depth + 1), _ATOM, False
    if type(expr) is Operation:
        own, has_array = _PRECEDENCE[expr.symbol], _is_range(expr)
        texts: list[str] = []
        for operand in expr.operands:
            text, binding, is_array = _render(operand, origin, depth)
            texts.append(f"({text})" if binding < own or (binding == own and (texts or own == 1)) else text)
            has_array |= is_array
        return expr.symbol.join(texts), own, has_array
    assert isinstance(expr, Reference)
    return expr.address(origin), _ATOM, expr.is_range


def _is_range(expr: Expr) -> bool:
    return isinstance(expr, Reference) or (isinstance(expr, Operation) and expr.symbol == ":")


def _call(call: Call, origin: object, depth: int) -> str:
    if call.name not in PERMITTED:
        raise FormulaError(f"{call.name} is not a permitted function")
    if depth > MAX_NESTING:
        raise FormulaError(f"functions are nested more than {MAX_NESTING} deep")
    if len(call.arguments) > MAX_ARGUMENTS:
        raise FormulaError(f"{call.name} has more than {MAX_ARGUMENTS} arguments")
    texts = []
    for argument in call.arguments:
        text, _, is_array = _render(argument, origin, depth)
        if is_array and call.name != "SUMPRODUCT" and not (call.name in OVER_RANGES and _is_range(argument)):
            raise FormulaError(f"{call.name} over the array {text} needs array entry in Excel")
        texts.append(text)
    return f"{call.name}({','.join(texts)})"


@lru_cache(maxsize=4096, typed=True)
def _literal(value: str | int | float) -> tuple[str, int, bool]:
    if isinstance(value, str):
        if _CONTROL.search(value):
            raise FormulaError(f"a control character in {value!r}")
        pieces = [value[start : start + MAX_LITERAL] for start in range(0, len(value) or 1, MAX_LITERAL)]
        quoted = "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces)
        return quoted, _ATOM if len(pieces) == 1 else _PRECEDENCE["&"], False
    if isinstance(value, bool) or not math.isfinite(value):
        raise FormulaError(f"{value} cannot stand in a formula")
    return f"{value:.15g}".upper(), _ATOM if value >= 0 else _PRECEDENCE["+"], False
