"""Each student's score under each method, and the class's figures for each method."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.analysis import formulas
from xlgen.assessment.sheets.handles import Results
from xlgen.book import Column, Table
from xlgen.formula import Expr, flag, fn, when
from xlgen.ordering.formulas.pairs import Pairs, share_of
from xlgen.ordering.formulas.summary import maximum_of
from xlgen.ordering.formulas.workings import Marked, StudentSums
from xlgen.ordering.methods import Method


@dataclass(frozen=True)
class ByMethod:
    """`scores` and `alphas` have one for each method. `points` is what the compared questions are worth together."""

    scores: list[Column]
    alphas: list[Expr]
    points: Expr


@dataclass(frozen=True)
class _Parts:
    """Columns of one table of Pairs. `counted` has the question's number in the rows that alpha takes."""

    is_held: Column
    own: Column
    counted: Column
    scores: list[Column]


def _parts(marked: Marked, results: Results, table: Pairs, methods: Sequence[Method], is_raw: Expr) -> _Parts:
    dealt, answer, cells = table.dealt, table.answer, table.cells
    rows, keys = dealt.rows.worded("reports"), marked.context.keys
    points = marked.exam.questions.points.pick(dealt.question)
    is_compared = fn.IF(table.first, answer.reader.of_key(keys.settings.asked_count).eq(0), 0)
    outcome = fn.N(results.outcomes.pick(dealt.student, dealt.question))
    counted = rows.add(
        "counted", fn.IF(is_compared, dealt.question * results.complete.pick(dealt.student), 0)
    )
    own = rows.add("own_points", fn.IF(counted, points * fn.MAX(0, outcome), 0))
    is_held = rows.add("is_held", fn.IF(is_compared, flag(outcome < -1), 0))
    worth = rows.add("worth", fn.IF(cells.n, points * table.factor, 0))
    total_weight = answer.reader.of_key(marked.context.orders.total_weight)
    scores = []
    for method in methods:
        score = rows.headed(method.id, "score", style="precise")
        best: Expr = fn.IF(
            is_raw,
            cells[method.id],
            worth * share_of(method, cells, maximum_of(method, cells.n, total_weight)),
        )
        if answer.more is not None and dealt.stride:
            best = fn.MAX(best, fn.IF(answer.more, score.shifted(dealt.stride), -1))
        score.formula = fn.IF(cells.n if method.matches_in_turn else table.is_sure, best, 0)
        scores.append(score)
    return _Parts(is_held, own, counted, scores)


def by_method(
    marked: Marked, results: Results, sums: StudentSums, shown: Table, methods: Sequence[Method], is_raw: Expr
) -> ByMethod:
    """Fills `shown`, which has a row for each student."""
    keys, students = marked.context.keys, sums.rows
    work, questions, key_rows = (
        keys.sheet.worded("reports"),
        keys.typed.rows.worded("reports"),
        keys.typed.keys.worded("reports"),
    )
    parts = [_parts(marked, results, table, methods, is_raw) for table in marked.tables]
    is_in = questions.add(
        "is_compared",
        fn.IF(marked.is_ready, flag(keys.settings.asked_count.pick(keys.typed.key_rows[0]).eq(0)), 0),
    )
    has_all = flag(fn.SUMPRODUCT(keys.typed.is_ordering.all * (1 - marked.is_ready.all)).eq(0)) * (
        fn.SUM(is_in.all) > 0
    )
    can_compare = work.step("can_compare", has_all)
    included = students.add("included", can_compare * results.included.pick(students.position))
    held = sums.of("is_held", [each.is_held for each in parts], included)
    is_compared = students.add("is_compared", included * held.eq(0))
    complete = students.add("complete", is_compared * results.complete.pick(students.position))
    own = sums.of("own_points", [each.own for each in parts], complete)
    rest = students.add("rest", fn.IF(complete, results.earned.pick(students.position) - own, 0))
    count = work.step("complete", fn.SUM(complete.all))
    other_variances = work.step(
        "other_variances", results.part_variances - fn.SUMIF(is_in.all, 1, results.variance.all)
    )
    is_unsure = key_rows.add(
        "is_unsure",
        fn.SIGN(keys.typed.question)
        * (1 - marked.context.orders.is_sure * (1 - marked.context.dealing.is_lean)),
    )
    is_sure = work.step("is_sure", flag(fn.SUM(is_unsure.all).eq(0)))

    line = shown.position
    shown.add(students.pages.text("layout.name"), when(is_compared.pick(line), results.known_as.pick(line)))
    by_index = {table.dealt.index: each for table, each in zip(marked.tables, parts, strict=True)}
    by_question = [by_index.get(index, by_index.get(None)) for index in range(len(questions))]
    scores, alphas = [], []
    for at, method in enumerate(methods):
        own_scores = [each.scores[at] for each in parts]
        total = sums.of("sum", own_scores, is_compared) if parts[1:] or sums.ends else own_scores[0]
        is_known = is_compared.pick(line) if method.matches_in_turn else is_compared.pick(line) * is_sure
        score = shown.add(
            method.id, when(is_known, total.pick(line)), style="number", header_style="header right tiny"
        )
        scores.append(score)
        of_questions = questions.each(
            "sum",
            [
                fn.IF(is_in, fn.SUMIF(each.counted.all, number, each.scores[at].all), 0) if each else None
                for number, each in enumerate(by_question, start=1)
            ],
        )
        squares = [
            work.step(
                "squares",
                fn.IF(
                    count,
                    fn.SUMPRODUCT(1 * (each.counted.all > 0), each.scores[at].all, each.scores[at].all),
                    0,
                ),
                method=method.id,
            )
            for each in parts
        ]
        of_parts = fn.MAX(0, fn.SUM(squares[0].to(squares[-1])) - fn.SUMSQ(of_questions.all) / count) / (
            count - 1
        )
        # The whole test is this score and the rest, which is 0 for a student who lacks a part.
        first = fn.SUMPRODUCT(complete.all, score.all) + fn.SUM(rest.all)
        second = fn.SUMPRODUCT(complete.all, score.all, score.all) + 2 * fn.SUMPRODUCT(score.all, rest.all)
        second = work.step("squares", second + fn.SUMSQ(rest.all), method=method.id)
        spread = work.step("variance", formulas.variance_of_sums(count, first, second), method=method.id)
        alpha = formulas.alpha(results.parts, of_parts + other_variances, spread)
        alphas.append(alpha if method.matches_in_turn else when(is_sure, alpha))
    points = work.step("points", fn.SUMIF(is_in.all, 1, marked.exam.questions.points.all))
    return ByMethod(scores, alphas, points)
