"""Partial credit for ordering questions: `xlgen.score(["CDABE"], key="CADBE")`."""

from xlgen.errors import XlgenError
lazy from xlgen.assessment.question import AcceptedOrder
lazy from xlgen.ordering.api import score

__all__ = ["AcceptedOrder", "XlgenError", "score"]
