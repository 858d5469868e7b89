"""The expression tree. Python's operators build it; `eq` and `ne` stand for `=` and `<>`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any


def _binary(symbol: str, *, reflected: bool = False) -> Callable[[Expr, Operand], Expr]:
    def method(self: Expr, other: Operand) -> Expr:
        return Operation(symbol, (lift(other), self) if reflected else (self, lift(other)))

    return method


class Expr:
    __slots__ = ()
    __add__, __radd__ = _binary("+"), _binary("+", reflected=True)
    __sub__, __rsub__ = _binary("-"), _binary("-", reflected=True)
    __mul__, __rmul__ = _binary("*"), _binary("*", reflected=True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", reflected=True)
    __and__, __rand__ = _binary("&"), _binary("&", reflected=True)
    __pow__ = _binary("^")
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    eq, ne = _binary("="), _binary("<>")

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value in Python; use fn.IF, fn.AND or fn.OR")


type Operand = Expr | str | int | float


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Literal(Expr):
    value: str | int | float


@dataclass(slots=True, eq=False, repr=False)
class Operation(Expr):
    symbol: str
    operands: tuple[Expr, ...]


@dataclass(slots=True, eq=False, repr=False)
class Call(Expr):
    name: str
    arguments: tuple[Expr, ...]


class Reference(Expr):
    """A handle on cells, which knows its address as seen from the formula's own place."""

    is_range = False

    def address(self, origin: Any) -> str:
        raise NotImplementedError


_literal = lru_cache(maxsize=4096, typed=True)(Literal)


def lift(value: Operand) -> Expr:
    return value if isinstance(value, Expr) else _literal(value)


def _fold(symbol: str, parts: Iterable[Operand], nothing: str | int) -> Expr:
    operands = tuple(map(lift, parts)) or (lift(nothing),)
    return operands[0] if len(operands) == 1 else Operation(symbol, operands)


def add(terms: Iterable[Operand]) -> Expr:
    """a + b + c, or 0. The result is always a number: in Excel a lone FALSE is greater than any."""
    terms = [*terms]
    is_lone = len(terms) == 1 and isinstance(terms[0], Operation | Call)
    return _fold("+", [0, *terms] if is_lone else terms, 0)


def join(parts: Iterable[Operand]) -> Expr:
    """a & b & c, or the empty text."""
    return _fold("&", parts, "")


def between(first: Expr, last: Expr) -> Expr:
    """The range between two cells that INDEX has found."""
    return Operation(":", (first, last))


class _Functions:
    """`fn.NAME(...)` calls a spreadsheet function; the renderer decides whether it is permitted."""

    def __getattr__(self, name: str) -> Callable[..., Expr]:
        return lambda *arguments: Call(name, tuple(map(lift, arguments)))


fn = _Functions()
