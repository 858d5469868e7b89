"""Partial credit for ordering questions: `xlgen.score(["CDABE"], key="CADBE")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from xlgen.errors import XlgenError

if TYPE_CHECKING:
    from xlgen.ordering.api import score
    from xlgen.ordering.quiz import AcceptedOrder

__all__ = ["AcceptedOrder", "XlgenError", "score"]


def __getattr__(name: str) -> Any:
    """Import NumPy on first use, so that the command's help does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'xlgen' has no attribute {name!r}")
    return getattr(import_module("xlgen.ordering.api"), name)
