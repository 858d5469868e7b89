"""Who sat the test."""

from collections.abc import Sequence

import numpy as np

from xlgen.spelling.folding import cell_text, folded_lines
from xlgen.students.keys import Array


def says_nothing(cells: Sequence[object], absent_codes: Sequence[str]) -> Array:
    """Whether each cell is empty or an absence code, whatever its case, width, kana or closing full stop."""
    known = {
        "",
        *(code.removesuffix(".") + end for code in folded_lines(absent_codes) if code for end in ("", ".")),
    }
    return np.fromiter(map(known.__contains__, folded_lines([*map(cell_text, cells)])), bool, len(cells))
