"""Each row's total, grade, rank, subtotals and note: the twin of `assessment.totals`."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.assessment.sheets.attendance import Attendance
from xlgen.assessment.sheets.by_hand import PER_STUDENT, ByHand, OtherPart
from xlgen.assessment.sheets.marking import BLANK, Kinds, Marks, over
from xlgen.assessment.sheets.options import Options
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.questions import Questions
from xlgen.assessment.sheets.roster import Roster
from xlgen.assessment.sheets.typed import Alert, position_of
from xlgen.assessment.totals import TOTAL_STEPS
from xlgen.book import Cell, Column, Range, Rows, across
from xlgen.formula import Expr, cases, flag, fn, lift, row_of, when
from xlgen.spelling.formulas import rewrite
from xlgen.students.formulas import NARROWING, counted
from xlgen.students.identity import TOTAL_DECIMALS

_SCALE = 10**TOTAL_DECIMALS


@dataclass(frozen=True)
class Parts:
    """A row for each question, and then for each part that is marked by hand. `topic` is a topic's number, or 0."""

    rows: Rows
    label: Column
    in_use: Column
    points: Column
    topic_name: Column
    topic: Column
    count: Cell
    maximum: Cell


@dataclass(frozen=True)
class Topics:
    rows: Rows
    name: Column
    points: Column
    alert: Alert


@dataclass(frozen=True)
class Details:
    """A row for each part, and then for each topic: all that a student has a mark for."""

    rows: Rows
    label: Column
    topic: Column
    points: Column
    in_use: Column


@dataclass(frozen=True)
class Totals:
    """Columns among the responses. `details` is the block of the parts' marks, and then of the subtotals."""

    subtotals: Sequence[Column]
    details: Range
    total: Column
    percent: Column
    grade: Column
    rank: Column
    counted: Column
    is_stray: Column


def parts_and_topics(plan: Plan, questions: Questions, others: Sequence[OtherPart]) -> tuple[Parts, Topics]:
    rows, step = plan.work.table("parts", len(plan.indexes) + len(others)), plan.work.step

    def each(key: str, column: Column, own: str) -> Column:
        return rows.each(key, [*map(column.at, plan.indexes), *(getattr(other, own) for other in others)])

    label, in_use = each("label", questions.label, "name"), each("in_use", questions.in_use, "in_use")
    points = rows.add("points", in_use * fn.MAX(0, each("points", questions.points, "maximum")))
    name = each("topic", questions.topic, "topic")
    key = rewrite(rows, "narrow", when(in_use, fn.LOWER(name)), NARROWING, finish=fn.TRIM)
    first = rows.add("first", position_of(key, key.all))
    so_far = rows.running_total("so_far", flag(first.eq(rows.position)))
    topic = rows.add("topic", fn.IF(first, so_far.pick(first), 0))
    count, maximum = step("parts", fn.SUM(in_use.all)), step("maximum", fn.SUM(points.all))
    parts = Parts(rows, label, in_use, points, name, topic, count, maximum)

    rows = plan.work.table("topics", plan.topics + max(2, plan.room(spare=3, ready_made=8)))
    count, at = step("topics", so_far.last), rows.position
    names = rows.add("topic", when(at <= count, name.pick(row_of(at, so_far.all))))
    too_many = Alert(when(count > len(rows), plan.pages.text("warning.topics", count=len(rows))))
    return parts, Topics(rows, names, rows.add("points", fn.SUMIF(topic.all, at, points.all)), too_many)


def details(plan: Plan, parts: Parts, topics: Topics) -> Details:
    rows = plan.work.table("details", len(parts.rows) + len(topics.rows))
    at, topic = rows.position, rows.position - len(parts.rows)
    label = rows.add("label", fn.IF(topic > 0, topics.name.pick(topic), parts.label.pick(at)))
    points = rows.add("points", fn.IF(topic > 0, topics.points.pick(topic), parts.points.pick(at)))
    in_use = rows.add("in_use", fn.IF(topic > 0, flag(label.ne("")), parts.in_use.pick(at)))
    return Details(rows, label, rows.add("topic", when(topic < 1, parts.topic_name.pick(at))), points, in_use)


def totals(
    plan: Plan,
    options: Options,
    roster: Roster,
    sitting: Attendance,
    parts: Parts,
    topics: Topics,
    marks: Marks,
    has_list: Expr,
    is_blocked: Cell,
) -> Totals:
    """Call this straight after the marks are laid out: the subtotals stand beside them."""
    rows, own, numbers = roster.rows, across(marks.marks), range(1, len(topics.rows) + 1)
    subtotals = [rows.headed(topics.name.at(n - 1), f"subtotal{n}", None, "grade") for n in numbers]
    cells = over(roster, marks.marks, 5, "topic", [*map(parts.topic.at, range(len(parts.rows)))])
    of_marks = cells[0].to(cells[-1])
    is_stray = rows.add("is_stray", fn.IF(has_list * sitting.attempts, flag(roster.listed.eq(0)), 0))
    sizes = topics.rows.add("parts", fn.COUNTIF(parts.topic.all, topics.rows.position))
    for number, column in zip(numbers, subtotals, strict=True):
        is_whole = fn.COUNTIFS(of_marks, number, own, ">=0").eq(sizes.at(number - 1))
        column.formula = when(
            marks.present * sizes.at(number - 1),
            when(is_whole * (1 - is_stray), fn.SUMIF(of_marks, number, own)),
        )
        plan.book.name(f"subtotal_{number}", column)

    has_all = fn.COUNTIF(own, ">=0").eq(parts.count) * (1 - is_blocked)
    added = rows.add("sum", when(marks.present * parts.count, when(has_all, fn.SUM(own))))
    rounding = options.chosen["total_rounding"]
    steps = plan.work.step(
        "steps", cases(*((rounding.eq(name), n) for name, n in TOTAL_STEPS.items()), otherwise=0)
    )
    rounded = fn.IF(steps, fn.ROUND(fn.ROUND(added * steps, TOTAL_DECIMALS), 0) / steps, added)
    total = fn.IF(fn.OR(added.eq(""), is_stray), plan.pages.text("marks.check"), rounded)
    total = rows.add("total", when(marks.present * parts.count + is_stray, total), "grade")
    percent = rows.add("percent", when(fn.ISNUMBER(total), total / parts.maximum), "percent")
    grade = rows.add("grade", when(fn.ISNUMBER(total), options.grades.of(percent)))
    # A total that needs checking might be the best.
    merit = fn.IF(added.eq(""), 10**8 + 1, fn.ROUND(added / parts.maximum * 10**8, 0))
    outcomes = across(marks.outcomes)
    doubt = 2 * fn.COUNTIF(outcomes, BLANK).eq(fn.COUNT(outcomes)) + roster.is_unfinished
    counts = counted(
        rows, roster.first, sitting.attempts, marks.present, doubt, merit, options.chosen["attempt"]
    )
    score = rows.add("score", when(counts * fn.ISNUMBER(total), fn.ROUND(total * _SCALE, 0)))
    # RANK reads the whole class each time, so only the first student with each score is ranked.
    first = rows.add("first_with_score", when(score.ne(""), fn.MATCH(score, score.all, 0)))
    ranked = rows.add("score_rank", when(first.eq(rows.position), fn.RANK(score, score.all)))
    rank = rows.add("rank", when(score.ne(""), ranked.pick(first)))
    results = {"total_marks": total, "percent_marks": percent, "student_grades": grade, "student_ranks": rank}
    for name, column in (results | {"student_counted": counts}).items():
        plan.book.name(name, column)
    block = marks.marks[0].all.to(subtotals[-1].all)
    return Totals(subtotals, block, total, percent, grade, rank, counts, is_stray)


def notes(
    plan: Plan,
    questions: Questions,
    roster: Roster,
    sitting: Attendance,
    kinds: Kinds,
    by_hand: ByHand,
    parts: Parts,
    marks: Marks,
    results: Totals,
) -> Column:
    """The first thing that holds a row's total back, or else whatever is worth knowing about it."""
    rows, at, pages, say = roster.rows, roster.rows.position, plan.pages, plan.pages.say
    own = across(marks.marks)
    # Each part weighs a quarter of the one before, so the sum over those that lack a mark tells the first.
    weights = over(
        roster,
        marks.marks,
        6,
        "weight",
        [parts.in_use.at(n) / lift(4) ** (n + 1) for n in range(len(parts.rows))],
    )
    lacking = rows.add("lacking", fn.IF(marks.present, parts.count - fn.COUNTIF(own, ">=0"), 0))
    weight = fn.SUMPRODUCT(own.eq("") * weights[0].to(weights[-1]))
    first = rows.add("first", fn.IF(lacking, fn.ROUND(0 - fn.LN(weight) / fn.LN(4), 0), 0))
    noted = [each.noted(at) for each in kinds.formulas if each.noted]
    part = rows.add("question", fn.IF(lacking, first, fn.IF(marks.present, fn.MAX(0, *noted), 0)))
    is_ready = fn.IF(part * (part <= len(plan.indexes)), marks.ready.pick(part), 0)
    group = rows.add("group", fn.IF(is_ready, kinds.group.pick(part), 0))
    remarks = [
        rows.add("remark", when(group.eq(n), each.remark(at, part)))
        for n, each in enumerate(kinds.formulas, 1)
    ]
    is_overridden = fn.COUNTIF(by_hand.override_keys.all, by_hand.override_base + part) * lacking
    reason = cases(
        (part > len(plan.indexes), pages.text("marks.no_hand_mark")),
        (group.eq(0), pages.text("marks.not_ready")),
        (is_overridden, pages.text("marks.bad_override")),
        (sitting.lacks_version * questions.has_versions.pick(part), pages.text("marks.no_version")),
        otherwise=fn.CHOOSE(group, *remarks),
    )
    reason = rows.add("remark", when(part, reason))
    about = say("marks.about", part=parts.label.pick(part), reason=reason) & when(
        lacking > 1, say("marks.more", count=lacking - 1)
    )
    keys, base = by_hand.override_keys.all, by_hand.override_base
    overrides = fn.IF(base, fn.COUNTIFS(keys, ">" & base, keys, "<" & base + PER_STUDENT), 0)
    others = rows.add(
        "note",
        when(
            marks.present,
            when(overrides, say("marks.overrides", count=overrides))
            & when(sitting.attempts > 1, say("marks.attempts", count=sitting.attempts)),
        ),
    )
    about = rows.add("note", when(reason.ne(""), about & when(others.ne(""), pages.text("marks.stop"))))
    note = cases(
        (results.is_stray, pages.text("marks.stray")),
        (marks.present.eq(0), when(parts.count, pages.text("marks.absent"))),
        otherwise=fn.TRIM(about & others),
    )
    note = rows.add("note", when(sitting.attempts, note))
    plan.book.name("student_notes", note)
    return note
