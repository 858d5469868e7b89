"""Who sat the test."""

from collections.abc import Sequence

import numpy as np

from xlgen.spelling.folding import folded_lines
from xlgen.students.identity import Array


def is_absence_code(texts: Sequence[str], codes: Sequence[str]) -> Array:
    """Case, width, kana and a closing full stop make no difference."""
    known = {code.removesuffix(".") + end for code in folded_lines(codes) if code for end in ("", ".")}
    return np.fromiter(map(known.__contains__, folded_lines(texts)), bool, len(texts))
