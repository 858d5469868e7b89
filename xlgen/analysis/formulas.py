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


def variance_of_sums(count: Expr, total: Expr, squares: Expr) -> Expr:
    """The sample variance from the values' sum and their sum of squares, and 0 for fewer than two."""
    return fn.IF(count > 1, fn.MAX(0, squares - total * total / count) / (count - 1), 0)


def item_rest(part_variance: Expr, covariance: Expr, total_variance: Expr) -> Expr:
    """A part's correlation with the total of the other parts, from its covariance with the whole total."""
    rest_variance = total_variance - 2 * covariance + part_variance
    is_defined = fn.MIN(part_variance, rest_variance) > NO_VARIANCE
    return when(is_defined, (covariance - part_variance) / fn.SQRT(part_variance * rest_variance))
