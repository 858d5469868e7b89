"""The same statistics in NumPy. NaN stands for a student who is left out, and for what is undefined."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A variance below this is the floating-point dust that sums of squares leave on equal marks.
NO_VARIANCE = 1e-9


def summary(values: Array) -> tuple[float, float, float]:
    """Mean, median and sample standard deviation."""
    known = values[~np.isnan(values)]
    if not len(known):
        return np.nan, np.nan, np.nan
    return (
        float(known.mean()),
        float(np.median(known)),
        float(known.std(ddof=1)) if len(known) > 1 else np.nan,
    )


def correlation(first: Array, second: Array) -> float:
    both = np.array([first, second])[:, ~np.isnan(first + second)]
    if both.shape[1] < 2 or both.var(axis=1, ddof=1).min() <= NO_VARIANCE:
        return np.nan
    return float(np.corrcoef(both)[0, 1])


def alpha(scores: Array) -> float:
    """Cronbach's alpha of scores[part, student], over the students who have every part."""
    complete = scores[:, ~np.isnan(scores).any(axis=0)]
    parts, students = complete.shape
    if parts < 2 or students < 2 or (total := complete.sum(axis=0).var(ddof=1)) <= NO_VARIANCE:
        return np.nan
    return float(parts / (parts - 1) * (1 - complete.var(axis=1, ddof=1).sum() / total))
