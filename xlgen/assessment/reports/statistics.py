"""The figures of the Report sheet, for the class that is picked there.

They come from sums over the columns of marks, so that no question needs a further column of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.analysis import formulas as stats
from xlgen.assessment.limits import DECIMALS
from xlgen.assessment.sheets.marked import Marked
from xlgen.assessment.sheets.marking import BLANK
from xlgen.assessment.sheets.people import in_class
from xlgen.book import Cell, Column, across
from xlgen.formula import Expr, flag, fn, join, row_of, when

# Kelley (1939): the top and bottom 27% tell strong from weak students best.
_GROUP_SHARE = 0.27
# So many strong students' shares are tried as the one that most of them earned.
_WITNESSES = 6
_LEAST_AGREEING = 4
_LABEL_LENGTH = 5


@dataclass(frozen=True)
class Cohort:
    """Columns among the responses. `total` is empty for anyone who has none, or is not included."""

    counted: Column
    included: Column
    total: Column
    complete: Column
    earned: Column
    strong: Column
    weak: Column


@dataclass(frozen=True)
class PartFigures:
    """Columns among the parts. `variance` is before rounding and overrides, over the complete students."""

    mean: Column
    deviation: Column
    full: Column
    blank: Column
    facility: Column
    discrimination: Column
    variance: Column
    doubtful_key: Column
    options: Sequence[Column]


def cohort(test: Marked, picked: Cell) -> Cohort:
    rows, marks, totals, step = test.roster.rows, test.marks, test.totals, test.plan.work.step
    counted = rows.add("counted", totals.counted * marks.present * (1 - totals.is_stray))
    included = rows.add("included", fn.IF(counted, flag(in_class(test.students.class_of_row, picked)), 0))
    total = rows.add("total", when(included * fn.ISNUMBER(totals.total), totals.total))
    outcomes, by_hand = across(marks.outcomes), marks.marks[len(marks.outcomes) :]
    known = fn.COUNTIF(outcomes, f">={BLANK}") + (fn.COUNT(*by_hand) if by_hand else 0)
    complete = rows.add("complete", fn.IF(included * test.parts.count, flag(known.eq(test.parts.count)), 0))
    # A blank answer's outcome is -1, which the second sum gives back.
    earned = (
        fn.SUMPRODUCT(outcomes, marks.points) + fn.SUMIF(outcomes, BLANK, marks.points) + fn.SUM(0, *by_hand)
    )
    size = step("group_size", fn.MAX(1, fn.ROUND(_GROUP_SHARE * fn.COUNT(total.all), 0)))
    high, low = (
        step("group_edge", fn.IFERROR(fn.ROUND(edge(total.all, size), 6), 0)) for edge in (fn.LARGE, fn.SMALL)
    )
    strong, weak = (
        rows.add(key, fn.IF(total.eq(""), 0, flag(fn.AND(high > low, is_in))))
        for key, is_in in (("strong", fn.ROUND(total, 6) >= high), ("weak", fn.ROUND(total, 6) <= low))
    )
    return Cohort(
        counted, included, total, complete, rows.add("earned", when(complete, earned)), strong, weak
    )


def part_figures(test: Marked, among: Cohort, version: Expr) -> PartFigures:
    rows, marks, points, step = test.parts.rows, test.marks, test.parts.points, test.plan.work.step
    in_use, included, complete = test.parts.in_use, among.included.all, among.complete.all
    scored = [*marks.outcomes, *marks.marks[len(marks.outcomes) :]]
    is_question = rows.position <= len(marks.outcomes)

    def sums(key: str, formulas: Sequence[Expr]) -> Column:
        return rows.each(key, [fn.IF(in_use, each, 0) for each in formulas])

    def moments(columns: Sequence[Column], who: Column) -> tuple[Column, Column]:
        """The sum and the sum of squares. A negative cell is no mark."""
        first = sums("sum", [fn.SUMIFS(each.all, who.all, 1, each.all, ">0") for each in columns])
        squares = [
            fn.SUMPRODUCT(who.all, each.all, each.all) - fn.COUNTIFS(who.all, 1, each.all, BLANK)
            for each in columns
        ]
        return first, sums("squares", squares)

    count = sums("count", [fn.COUNTIFS(included, 1, each.all, ">=0") for each in marks.marks])
    first, second = moments(marks.marks, among.included)
    mean = rows.add("mean", when(count, first / count))
    deviation = rows.add("deviation", when(count > 1, fn.SQRT(stats.variance_of_sums(count, first, second))))
    full = sums(
        "full",
        [
            fn.SUMPRODUCT(included * each.all.ne("") * (each.all >= points - 10**-DECIMALS))
            for each in marks.marks
        ],
    )
    blank = sums("blank", [fn.COUNTIFS(included, 1, each.all, BLANK) for each in scored])

    has_total = test.roster.rows.add("has_total", flag(among.total.ne("")))
    n, whole = (
        step("with_totals", fn.SUM(has_total.all)),
        step("total_variance", stats.variance(among.total.all)),
    )
    first, second = moments(marks.marks, has_total)
    products = sums("products", [fn.SUMPRODUCT(among.total.all, each.all) for each in marks.marks])
    own = rows.add("variance", stats.variance_of_sums(n, first, second))
    covariance = rows.add(
        "covariance", fn.IF(n > 1, (products - first * fn.SUM(among.total.all) / n) / (n - 1), 0)
    )
    discrimination = rows.add("discrimination", stats.item_rest(own, covariance, whole))

    first, second = moments(scored, among.complete)
    spread = stats.variance_of_sums(step("complete", fn.SUM(complete)), first, second)
    variance = rows.add("variance", spread * fn.IF(is_question, points * points, 1))
    facility = rows.add("facility", when(count * points, mean / points))
    return PartFigures(
        mean,
        deviation,
        full,
        blank,
        facility,
        discrimination,
        variance,
        _doubtful_keys(test, among),
        _options(test, among, version),
    )


def _doubtful_keys(test: Marked, among: Cohort) -> Column:
    """Not 0 where most strong students earned the same share, and less than all: above 0 for one version."""
    responses, rows, outcomes = test.roster.rows, test.parts.rows, test.marks.outcomes
    version = responses.add("version", among.strong * test.sitting.cells.version)
    so_far = responses.running_total("so_far", among.strong)
    witnesses = test.plan.work.table("witnesses", _WITNESSES)
    nth = fn.ROUNDUP(witnesses.position * so_far.last / _WITNESSES, 0)
    row = witnesses.add("row", row_of(nth, so_far.all))
    own = witnesses.add("version", version.pick(row))
    # A question that has versions may have a wrong key on only one of them.
    has_versions = fn.IF(rows.position > len(outcomes), 0, test.questions.has_versions.pick(rows.position))
    has_versions, verdicts = rows.add("has_versions", has_versions), []
    for n in range(_WITNESSES):
        peers, formulas = fn.IF(has_versions, own.at(n), ">0"), []
        for column in outcomes:
            share = column.pick(row.at(n))
            agreeing = fn.COUNTIFS(version.all, peers, column.all, share)
            are_most = agreeing >= fn.MAX(_LEAST_AGREEING, (fn.COUNTIF(version.all, peers) + 1) / 2)
            is_short = fn.AND(share >= 0, share < 1 - 10**-DECIMALS)
            formulas.append(fn.IF(own.at(n) * is_short, own.at(n) * are_most * (2 * has_versions - 1), 0))
        verdicts.append(rows.each("doubtful", formulas))
    return rows.add("doubtful", fn.MAX(0, *verdicts) + fn.MIN(0, *verdicts))


def _options(test: Marked, among: Cohort, version: Expr) -> list[Column]:
    """For each of a choice's options, its label and how many strong and weak students took it."""
    plan, kinds, columns = test.plan, test.kinds, list[list[Expr]]()
    for index in plan.indexes:
        texts: dict[int, list[Expr]] = {}
        for group, kind in enumerate(kinds.formulas, start=1):
            if kinds.fixed and kinds.fixed[index] != group - 1:
                continue
            pairs = zip(
                *(kind.options(index, version, each.all) for each in (among.strong, among.weak)), strict=True
            )
            for at, ((label, strong), (_, weak)) in enumerate(pairs):
                is_own = test.marks.ready.at(index) * kinds.group.at(index).eq(group)
                texts.setdefault(at, []).append(
                    when(
                        is_own, when(label.ne(""), fn.LEFT(label, _LABEL_LENGTH) & " " & strong & "/" & weak)
                    )
                )
        columns.append([join(each) for each in texts.values()])
    most = max(map(len, columns))
    return [
        test.parts.rows.each("option", [own[at] if at < len(own) else None for own in columns])
        for at in range(most)
    ]
