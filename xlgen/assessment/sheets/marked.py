"""From the teacher's inputs to each student's total: the sheets that she types on, and all their workings."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.assessment.sheets.answers import Answers, answers_sheet
from xlgen.assessment.sheets.attendance import Attendance, attendance
from xlgen.assessment.sheets.by_hand import ByHand, by_hand, other_parts
from xlgen.assessment.sheets.choices import Dropdowns, dropdowns
from xlgen.assessment.sheets.class_list import students_sheet
from xlgen.assessment.sheets.columns import Columns, find_columns
from xlgen.assessment.sheets.handles import Exam, QuestionCells
from xlgen.assessment.sheets.items import Items, items_sheet
from xlgen.assessment.sheets.marking import BLANK, Kinds, Marks, kinds_formulas, mark_questions, name_statuses
from xlgen.assessment.sheets.options import Options, options_sheet
from xlgen.assessment.sheets.people import Students, show_who_answered, students
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.questions import Questions, questions_sheet
from xlgen.assessment.sheets.roster import Roster, roster
from xlgen.assessment.sheets.totals import (
    Details,
    Parts,
    Topics,
    Totals,
    details,
    notes,
    parts_and_topics,
    totals,
)
from xlgen.assessment.sheets.typed import counter, mark_as_typed, room_alerts
from xlgen.assessment.sheets.warnings import Warnings, blocking, warnings
from xlgen.book import Cell, Column, Rows
from xlgen.formula import Expr, fn, when


@dataclass(frozen=True)
class Marked:
    """All that the reports draw on."""

    plan: Plan
    dropdowns: Dropdowns
    options: Options
    items: Items
    questions: Questions
    columns: Columns
    roster: Roster
    sitting: Attendance
    kinds: Kinds
    by_hand: ByHand
    parts: Parts
    topics: Topics
    details: Details
    marks: Marks
    totals: Totals
    note: Column
    students: Students
    listed: Cell
    to_check: Cell
    warnings: Warnings


def marked(plan: Plan, strays: int) -> Marked:
    """`strays` is how many of the students given are not on the class list."""
    choices = dropdowns(plan)
    options = options_sheet(plan, choices)
    rows = plan.work.table("questions", len(plan.indexes))
    numbers = Rows(rows.pages, rows.table, "q").each("number", range(1, len(rows) + 1))
    items = items_sheet(plan, numbers)
    questions = questions_sheet(plan, choices, options, numbers, items.lists)
    answers, class_list, filled = (
        answers_sheet(plan),
        students_sheet(plan),
        counter(plan, choices["switch"].ids),
    )
    hand_sheet, others = other_parts(plan)
    columns = find_columns(
        plan, options.form, answers, questions, [when(each.in_use, each.name) for each in others], filled
    )
    people = roster(plan, answers, columns, class_list, filled)
    sitting = attendance(plan, answers, options, questions, columns, people)
    on_answers = [
        when(column, mark_as_typed(answers.cell(people.row, column), part.maximum))
        for part, column in zip(others, columns.other_marks, strict=True)
    ]
    hand = by_hand(plan, hand_sheet, others, questions, people, sitting.attempts, on_answers)
    kinds = kinds_formulas(plan, _exam(plan, questions, items, columns, sitting), questions, columns)

    parts, topics = parts_and_topics(plan, questions, others)
    room = room_alerts(plan, [questions.inputs, *items.tables, class_list.inputs, *hand.tables], filled)
    alerts = [
        *people.alerts,
        *room,
        *options.alerts,
        *items.alerts,
        *sitting.alerts,
        *columns.alerts,
        *hand.alerts,
        topics.alert,
    ]
    is_blocked, reasons = blocking(plan, alerts)
    lacks_column = fn.SUMPRODUCT(columns.problem.all.ne("") * 1)
    marks = mark_questions(plan, questions, people, sitting, kinds, hand, is_blocked, lacks_column)
    results = totals(plan, options, people, sitting, parts, topics, marks, class_list.count, is_blocked)
    note = notes(plan, questions, people, sitting, kinds, hand, parts, marks, results)
    if not plan.is_ready_made:
        name_statuses(plan, people, sitting, questions, kinds, marks)
    everyone = students(plan, class_list, people, sitting, results, strays)
    show_who_answered(plan, class_list, everyone, marks.present)
    _light_faulty_answers(answers, columns, sitting, marks)

    to_check = plan.work.step(
        "to_check", fn.COUNTIFS(results.counted.all, 1, results.total.all, plan.pages.text("marks.check"))
    )
    plan.book.name("students_to_check", to_check)
    others_said = [each.words for each in alerts if not each.blocks]
    own = [each for kind in kinds.formulas for each in kind.warnings]
    sentences = [
        *reasons,
        *others_said,
        _first_problem(plan, questions, kinds),
        *own,
        *_about_students(plan, people, results, note, to_check),
    ]
    return Marked(
        plan=plan,
        dropdowns=choices,
        options=options,
        items=items,
        questions=questions,
        columns=columns,
        roster=people,
        sitting=sitting,
        kinds=kinds,
        by_hand=hand,
        parts=parts,
        topics=topics,
        details=details(plan, parts, topics),
        marks=marks,
        totals=results,
        note=note,
        students=everyone,
        listed=class_list.count,
        to_check=to_check,
        warnings=warnings(plan, sentences),
    )


def _exam(plan: Plan, questions: Questions, items: Items, columns: Columns, sitting: Attendance) -> Exam:
    cells = QuestionCells(
        rows=questions.rows,
        label=questions.label,
        title=questions.title,
        kind=questions.kind,
        keys=questions.keys,
        points=questions.points,
        method=questions.method,
        settings=questions.settings,
        lists=items.lists,
        columns=columns.of_versions,
        numbers=questions.numbers,
    )
    return Exam(plan.pages, plan.quiz, plan.work, cells, sitting.cells)


def _first_problem(plan: Plan, questions: Questions, kinds: Kinds) -> Expr:
    so_far = questions.rows.running_total("so_far", fn.SIGN(fn.LEN(kinds.problem)))
    first = fn.MATCH(1, so_far.all, 0) if len(questions.rows) > 1 else 1
    return when(
        so_far.last,
        plan.pages.say("marks.about", part=questions.label.pick(first), reason=kinds.problem.pick(first)),
    )


def _about_students(
    plan: Plan, people: Roster, results: Totals, note: Column, to_check: Cell
) -> Sequence[Expr]:
    strays = plan.work.step("strays", fn.COUNTIFS(results.is_stray.all, 1, results.counted.all, 1))
    is_held = results.counted * results.total.eq(plan.pages.text("marks.check")) * (1 - results.is_stray)
    first = fn.MATCH(1, people.rows.add("problem", is_held).all, 0)
    held = plan.pages.say(
        "warning.to_check", count=to_check - strays, student=people.who.pick(first), note=note.pick(first)
    )
    return [when(strays, plan.pages.say("warning.strays", count=strays)), when(to_check > strays, held)]


def _light_faulty_answers(answers: Answers, columns: Columns, sitting: Attendance, marks: Marks) -> None:
    at, start = fn.ROW() - columns.headings.row, columns.start.pick(fn.COLUMN())
    question = fn.CHOOSE(
        sitting.cells.version.pick(at), *(fn.MATCH(start, each.all, 0) for each in columns.of_versions)
    )
    outcome = fn.INDEX(marks.outcomes[0].all.to(marks.outcomes[-1].all), at, question)
    is_faulty = fn.IFERROR(
        fn.IF(fn.MIN(at, start) > 0, fn.AND(marks.present.pick(at), outcome < BLANK), 0), 0
    )
    area = answers.sheet.area(0, 0, len(sitting.cells.rows) + 10, answers.width - 1)
    answers.sheet.highlight(area, is_faulty, "warning bold")
