"""From each kind's shares to the marks: a column for each question, among the responses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlgen.assessment.limits import DECIMALS
from xlgen.assessment.question import STEPS_PER_POINT
from xlgen.assessment.sheets.attendance import Attendance
from xlgen.assessment.sheets.by_hand import ByHand
from xlgen.assessment.sheets.columns import Columns
from xlgen.assessment.sheets.handles import Exam, KindFormulas
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.questions import Questions
from xlgen.assessment.sheets.roster import Roster
from xlgen.assessment.statuses import STATUSES, Status
from xlgen.book import Cell, Column, Range, Rows, across
from xlgen.formula import Expr, add, cases, flag, fn, join, lift, when

BLANK = -int(Status.BLANK)
"""The outcome of a blank answer. Those that are held back are lower."""
_DUST = 0.5 * 10**-DECIMALS


@dataclass(frozen=True)
class Kinds:
    """The formulas of the kinds in use. `group` gives each question's place among them, from 1, or 0."""

    formulas: Sequence[KindFormulas]
    group: Column
    problem: Column
    # For a question index, the place of its kind's formulas, if the workbook knows that already.
    fixed: Sequence[int]

    def ask(self, group: Expr, formula: Callable[[KindFormulas], Expr]) -> Expr:
        if len(self.formulas) == 1:
            return formula(self.formulas[0])
        return fn.CHOOSE(group, *map(formula, self.formulas))

    def of_question(self, index: int, group: Expr, formula: Callable[[KindFormulas], Expr]) -> Expr:
        return formula(self.formulas[self.fixed[index]]) if self.fixed else self.ask(group, formula)


@dataclass(frozen=True)
class Marks:
    """Columns among the responses. `ready` is among the questions."""

    ready: Column
    outcomes: Sequence[Column]
    # Each question's points, over its outcomes, or 0.
    points: Range
    present: Column
    # The questions' marks, and then those given by hand.
    marks: Sequence[Column]


def over(
    roster: Roster, columns: Sequence[Column], height: int, key: str, values: Sequence[Expr]
) -> list[Cell]:
    """A labelled row of cells above some columns of the responses, for what is the same down each."""
    sheet, row = roster.work.sheet, roster.rows.table.top - height
    sheet.put(row, columns[0].col - 1, roster.rows.pages.text(f"column.{key}"), "note small right")
    return [
        sheet.put(row, column.col, value, "band centre")
        for column, value in zip(columns, values, strict=True)
    ]


def kinds_formulas(plan: Plan, exam: Exam, questions: Questions, columns: Columns) -> Kinds:
    """Have each kind add its workings, and say on the Questions sheet what they made of the keys."""
    builders = [*dict.fromkeys(kind.formulas for kind in plan.kinds)]
    formulas, rows = [build(exam) for build in builders], questions.rows
    places = ((questions.kind.eq(kind.kind), builders.index(kind.formulas) + 1) for kind in plan.kinds)
    group = rows.add("group", cases(*places, otherwise=0))
    own = rows.add(
        "problem", fn.IF(questions.problem.eq(""), join(each.problem for each in formulas), questions.problem)
    )
    problem = rows.add("problem", fn.IF(own.eq(""), columns.problem, own))
    fixed = [] if plan.is_ready_made else [builders.index(each.formulas) for each in plan.quiz.questions]
    kinds = Kinds(formulas, group, problem, fixed)
    said = rows.add("said", fn.IF(problem.eq(""), join(each.said for each in formulas), problem))
    guess = rows.add("guess", when(group * own.eq(""), kinds.ask(group, lambda each: each.guess)))
    questions.inputs.show(questions.said, said, problem)
    questions.inputs.show(questions.guess, guess)
    return kinds


def _block(plan: Plan, rows: Rows, key: str, style: str = "") -> list[Column]:
    heading = rows.pages.text(f"column.{key}")
    return [
        rows.headed(f"{plan.label(index)}\n{heading}", f"{key}{index + 1}", None, style)
        for index in plan.indexes
    ]


def mark_questions(
    plan: Plan,
    questions: Questions,
    roster: Roster,
    sitting: Attendance,
    kinds: Kinds,
    by_hand: ByHand,
    is_blocked: Cell,
    lacks_column: Expr,
) -> Marks:
    rows, each_question = roster.rows, plan.indexes
    ready = questions.rows.add("ready", questions.in_use * kinds.problem.eq("") * (1 - is_blocked))
    # The outcomes are read as one range, so they must stand far enough to the right. See `book.stretches`.
    while len(rows.table.columns) < len(each_question):
        rows.table.add(None, header_style="", width=1)
    outcomes = _block(plan, rows, "outcome")
    groups = over(roster, outcomes, 1, "group", [ready.at(n) * kinds.group.at(n) for n in each_question])
    versioned = over(roster, outcomes, 2, "has_versions", [*map(questions.has_versions.at, each_question)])
    worth = over(roster, outcomes, 3, "points", [ready.at(n) * questions.points.at(n) for n in each_question])
    for index, column in enumerate(outcomes):
        outcome = kinds.of_question(index, groups[index], lambda each: each.outcome(index))  # noqa: B023
        if len(plan.versions) > 1:
            outcome = fn.IF(sitting.lacks_version * versioned[index], -int(Status.AMBIGUOUS), outcome)
        column.formula = when(sitting.attempts * groups[index], outcome)

    # An absence code that earns marks is an answer. While answers cannot be read, nobody is taken to be absent.
    earned = fn.COUNTIF(across(outcomes), ">0")
    typed = [1 - sitting.says_nothing(each) for each in by_hand.typed]
    has_marks = rows.chained("has_marks", [fn.ABS(by_hand.override_base), *typed], add, sitting.attempts)
    unread = plan.work.step("unread", flag(fn.OR(is_blocked, lacks_column)))
    signs = fn.IF(sitting.has_answered + has_marks + unread, 1, fn.SIGN(earned))
    present = rows.add("present", fn.IF(sitting.attempts, signs, 0))
    present.alias = "present"

    steps = cases(
        *((questions.settings["rounding"].eq(name), n) for name, n in STEPS_PER_POINT.items()), otherwise=0
    )
    steps = questions.rows.add("steps", steps)
    whole = questions.rows.add("all_steps", fn.ROUND(questions.points * steps, DECIMALS))
    most = questions.rows.add("most_steps", fn.ROUNDUP(whole, 0) - 1)
    marks = _block(plan, rows, "mark", "grade")
    above = (
        over(roster, marks, 1, "points", worth),
        over(roster, marks, 2, "steps", [*map(steps.at, each_question)]),
        over(roster, marks, 3, "all_steps", [*map(whole.at, each_question)]),
        over(roster, marks, 4, "most_steps", [*map(most.at, each_question)]),
    )
    for number, (column, share, points, step, full, limit) in enumerate(
        zip(marks, outcomes, *above, strict=True), 1
    ):
        # The twin of `rounding.rounded`.
        to_step = fn.MIN(fn.ROUND(share * full + _DUST, 0), limit) / step
        own = fn.IF(
            share < 0, when(share.eq(BLANK), 0), fn.IF(step * (share + _DUST < 1), to_step, points * share)
        )
        base = by_hand.override_base
        # INDEX fails for a mark that has no override.
        found = fn.IF(base, fn.MATCH(base + number, by_hand.override_keys.all, 0), -1)
        column.formula = when(present * points, fn.IFERROR(by_hand.override_marks.pick(found), own))
        plan.book.name(f"mark_{number}", column)
    others = []
    for number, mark in enumerate(by_hand.marks, start=1):
        others.append(
            rows.headed(
                plan.pages.text("common.other", number=number),
                f"other{number}",
                when(present * mark.ne(""), when(mark >= 0, mark)),
            )
        )
        plan.book.name(f"other_marks_{number}", others[-1])
    return Marks(ready, outcomes, worth[0].to(worth[-1]), present, [*marks, *others])


def name_statuses(
    plan: Plan, roster: Roster, sitting: Attendance, questions: Questions, kinds: Kinds, marks: Marks
) -> None:
    """Each answer's share and status, for other programs to read."""
    rows, at, words = (
        roster.rows,
        roster.rows.position,
        [plan.pages.text(f"status.{each}") for each in STATUSES],
    )
    blocks = (_block(plan, rows, key) for key in ("share", "status_code", "status"))
    for index, (share, code, status) in enumerate(zip(*blocks, strict=True)):
        outcome, own, number = marks.outcomes[index], kinds.formulas[kinds.fixed[index]], lift(index + 1)
        lacks_version = sitting.lacks_version * questions.has_versions.at(index)
        share.formula = when(fn.ISNUMBER(outcome), when(outcome >= BLANK, fn.MAX(0, outcome)))
        known = cases(
            (marks.present.eq(0), int(Status.BLANK)),
            (outcome < 0, 0 - outcome),
            otherwise=own.code(at, number),
        )
        code.formula = when(fn.ISNUMBER(outcome), known)
        remark = fn.IF(lacks_version, plan.pages.text("marks.no_version"), own.remark(at, number))
        has_remark = fn.IF(code.eq(int(Status.BLANK)), 0, fn.LEN(remark))
        status.formula = when(fn.ISNUMBER(outcome), fn.IF(has_remark, remark, fn.CHOOSE(code + 1, *words)))
        for name, column in (("share", share), ("status_code", code), ("status", status)):
            plan.book.name(f"{name}_{index + 1}", column)
