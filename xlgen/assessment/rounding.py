"""From a share of the points to a mark."""

import numpy as np

from xlgen.assessment.limits import DECIMALS
from xlgen.assessment.question import STEPS_PER_POINT, Array, Rounding


def rounded(shares: Array, points: float, rounding: Rounding) -> Array:
    """Halves go up, as in a spreadsheet, but only a full share earns full points."""
    marks, full = points * shares, np.round(shares, DECIMALS) >= 1
    if steps := STEPS_PER_POINT[rounding]:
        below_full = np.ceil(round(points * steps, DECIMALS)) - 1
        marks = np.minimum(np.floor(np.round(marks * steps, DECIMALS) + 0.5), below_full) / steps
    return np.where(full, points, marks)
