"""Statistics over columns in which students who are left out have empty text. What is undefined stays empty."""

from xlgen.analysis.reference import NO_VARIANCE
from xlgen.book import Range
from xlgen.formula import Expr, fn, when


def mean(values: Range) -> Expr:
    return fn.IFERROR(fn.AVERAGE(values), "")


def median(values: Range) -> Expr:
    return when(fn.COUNT(values), fn.MEDIAN(values))


def variance(values: Range) -> Expr:
    """The sample variance, and 0 for fewer than two values."""
    return fn.IFERROR(fn.VAR(values), 0)


def deviation(values: Range) -> Expr:
    return fn.IFERROR(fn.STDEV(values), "")


def correlation(first: Range, second: Range, first_variance: Expr, second_variance: Expr) -> Expr:
    return when(
        fn.MIN(first_variance, second_variance) > NO_VARIANCE, fn.IFERROR(fn.CORREL(first, second), "")
    )


def alpha(parts: Expr, sum_of_part_variances: Expr, total_variance: Expr) -> Expr:
    """Cronbach's alpha."""
    is_defined = fn.AND(parts > 1, total_variance > NO_VARIANCE)
    return when(is_defined, parts / (parts - 1) * (1 - sum_of_part_variances / total_variance))
