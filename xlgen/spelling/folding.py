"""Tidying and folding in Python."""

import re
from collections.abc import Sequence
from numbers import Real
from typing import Any, cast

lazy import numpy as np

from xlgen.spelling.table import FOLDING, LINE_BREAK, TIDYING, UNREADABLE, Replacements

END = "\0"
"""Many texts are folded as one, with this between them."""
_LONG = 2_000
_ASCII_TIDYING = [(old, new) for old, new in TIDYING if old.isascii()]


def replace_all(text: str, replacements: Replacements) -> str:
    """Apply each replacement in turn. A long text is searched only for the characters that it has."""
    if len(text) > _LONG and not text.isascii():
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        present = set(map(chr, np.flatnonzero(np.bincount(points)).tolist()))
        needed = []
        for old, new in replacements:
            if present.issuperset(old):
                needed.append((old, new))
                present.update(new)
        replacements = needed
    for old, new in replacements:
        if old in text:
            text = text.replace(old, new)
    return text


def trim(text: str) -> str:
    """As a spreadsheet's TRIM."""
    return re.sub("  +", " ", text).strip(" ")


def tidied(text: str) -> str:
    """The text with one form of each space, line break, punctuation mark and accent."""
    return replace_all(text, _ASCII_TIDYING if text.isascii() else TIDYING)


def folded(text: str, *, keep_case: bool = False) -> str:
    """The tidied text without differences of width, kana or case."""
    text = tidied(text) if text.isascii() else replace_all(tidied(text), FOLDING)
    return text if keep_case else text.lower()


def joined(texts: Sequence[str]) -> str:
    """The texts as one, with END between them."""
    text = END.join(texts)
    if text.count(END) >= len(texts) > 0:
        return END.join(one.replace(END, UNREADABLE) for one in texts)
    return text


def folded_lines(texts: Sequence[str], *, keep_case: bool = False) -> list[str]:
    """Each text folded, as one line with single spaces: the form in which short texts are compared."""
    text = trim(folded(joined(texts), keep_case=keep_case).replace(LINE_BREAK, " "))
    return text.replace(f" {END}", END).replace(f"{END} ", END).split(END) if len(texts) else []


def cell_text(cell: object) -> str:
    """A cell as a spreadsheet's `&""` gives it. A date or an error is nothing that can be read."""
    if isinstance(cell, str):
        return cell
    # pandas marks an empty cell with NaN.
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool) or not isinstance(cell, Real):
        return UNREADABLE
    return f"{cast(Any, cell):.15g}"
