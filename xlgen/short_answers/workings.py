"""The short answers' formulas, put together: each question's accepted answers, and its lane."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate, count

from xlgen.assessment.question import QuestionKind
from xlgen.assessment.sheets.handles import Exam, KindFormulas
from xlgen.assessment.statuses import Status
from xlgen.book import Column, Range, Rows
from xlgen.formula import Expr, Operand, Reference, cases, contains, flag, fn, join, lift, row_of, when
from xlgen.short_answers.choice import TWO_TICKS, choice_steps
from xlgen.short_answers.choices import choices_steps
from xlgen.short_answers.entries import accepted_entries
from xlgen.short_answers.lanes import Entries, KindSteps, Lane, LaneResult, credit_of
from xlgen.short_answers.marking import NO_ANSWER
from xlgen.short_answers.missed import list_missed
from xlgen.short_answers.number import number_steps
from xlgen.short_answers.option_cells import OptionCells, option_cells
from xlgen.short_answers.packing import Packing
from xlgen.short_answers.questions import Choice, Choices, Number, Text
from xlgen.short_answers.text import text_steps
from xlgen.spelling.formulas import as_text, one_line, tag, tagged
from xlgen.spelling.table import UNREADABLE

_KINDS = (Choice, Choices, Number, Text)
_QUOTED = 24


@dataclass(frozen=True)
class _Keys:
    """Columns of the table of questions. `kind` is the kind's number, from 1, and 0 for any other kind."""

    kind: Column
    keeps_case: Column
    entries: Entries
    applying: list[Column]
    tags: list[Column]
    steps: Mapping[QuestionKind, KindSteps]
    lookup: Column
    no_answers: Column


@dataclass(frozen=True)
class _Students:
    rows: Rows
    version: Column
    cased: Column
    lower: Column


@dataclass(frozen=True)
class _Marked:
    said: Column
    outcome: Column
    results: Mapping[QuestionKind, LaneResult]


def _number(kind: QuestionKind) -> int:
    return _KINDS.index(kind) + 1


def _students(exam: Exam) -> _Students:
    responses = exam.responses
    rows = exam.work.worded("short_answers").table("lanes", len(responses.rows), above=3)
    in_use = rows.position <= responses.count
    rows.add("student", when(in_use, responses.who.pick(rows.position)))
    version = rows.add("version", fn.IF(in_use, responses.version.pick(rows.position), 0))
    cased = rows.add("answers", when(version, responses.texts.forms.folded.pick(rows.position)))
    return _Students(rows, version, cased, rows.add("answers", fn.LOWER(cased)))


def _lane(exam: Exam, keys: _Keys, students: _Students, index: int, kinds: list[QuestionKind]) -> _Marked:
    rows, kind, free_rows = students.rows, keys.kind.at(index), count(students.rows.table.top - 2, -1)

    def across(first: Column, last: Column) -> Range:
        return first.at(index).to(last.at(index))

    def by_version(columns: list[Column]) -> Expr:
        return fn.INDEX(across(columns[0], columns[-1]), 1, students.version) if columns[1:] else columns[0].at(index)

    def header(step: int) -> Expr:
        return rows.pages.say("column.lane", question=exam.questions.label.at(index), step=str(step))

    def for_the_class(formula: Expr) -> Reference:
        return exam.work.sheet.put(next(free_rows), said.col, fn.IF(kind, formula, 0), "small")

    cut = tagged(fn.IF(keys.keeps_case.at(index), students.cased, students.lower), by_version(keys.tags))
    said = rows.headed(header(1), "lane", when(students.version * kind, one_line(fn.IFERROR(cut, UNREADABLE))))
    packing = Packing(rows, header, said, kind if kinds[1:] else None)
    version = by_version(keys.applying) if keys.applying[1:] else lift(1)
    lanes = {
        own: Lane(said, version, rows.position, lambda c: c.at(index), across, packing.stepper(_number(own)), for_the_class)
        for own in kinds
    }
    results = {own: keys.steps[own].lane(lane) for own, lane in lanes.items()}
    readings = [result.reading for result in results.values()]
    reading = fn.CHOOSE(kind, *readings) if readings[1:] else readings[0]
    share: Expr = reading
    if Choice in results:
        credit = credit_of(lanes[Choice], keys.entries, keys.lookup, results[Choice].reading)
        share = fn.IF(fn.ISTEXT(reading), credit, reading)
    # A dash or a cross is no answer, unless the key has it.
    is_blank = fn.OR(said.eq(""), contains(keys.no_answers.at(index), said) * fn.LEN(said).eq(1))
    outcome = cases((is_blank, -Status.BLANK), (contains(said, UNREADABLE), -Status.UNKNOWN), otherwise=share)
    return _Marked(said, rows.headed(header(len(packing.cells) + 2), "lane", outcome), results)


def _tallies(keys: _Keys, options: OptionCells, marked: _Marked, index: int, among: Range) -> list[tuple[Expr, Expr]]:
    """Answers by label are counted only in version A, since another version's labels mean other options."""
    tallies = {own: result.tally for own, result in marked.results.items() if result.tally}
    found = []
    for nth, (label, text) in enumerate(zip(options.each_label, options.each_text, strict=True), start=1):
        counts = [
            (keys.kind.at(index).eq(_number(own)), fn.COUNTIFS(*tally(nth, label.at(index)), among, 1))
            for own, tally in tallies.items()
        ]
        shown = fn.IF(options.are_texts.at(index), text.at(index), fn.UPPER(label.at(index)))
        is_option = (keys.kind.at(index) <= _number(Choices)) * (fn.LEN(options.labels.at(index)) >= nth)
        found.append((when(keys.kind.at(index) * is_option, shown), cases(*counts, otherwise="")))
    return found if tallies else []


def short_answer_formulas(exam: Exam) -> KindFormulas:
    questions, quiz = exam.questions, exam.quiz
    rows = questions.rows.worded("short_answers")
    say, kinds = rows.pages.say, [[own for own in _KINDS if quiz.shared_rows or type(each) is own] for each in quiz.questions]
    used = [own for own in _KINDS if any(own in each for each in kinds)]
    kind = rows.add("kind", cases(*((questions.kind.eq(own.kind), _number(own)) for own in used), otherwise=0))
    keeps_case = rows.add("keeps_case", kind.eq(_number(Text)) * questions.settings.get("match_case", lift(0)))
    entries, further, applying = accepted_entries(exam, rows, kind, keeps_case)
    has_options = Choice in used or Choices in used
    options = option_cells(entries, *(flag(kind.eq(_number(own))) for own in (Choice, Choices))) if has_options else None
    builders: dict[QuestionKind, Callable[[], KindSteps]] = {
        Number: lambda: number_steps(exam, entries),
        Text: lambda: text_steps(exam, entries),
    }
    if options:
        builders |= {Choice: lambda: choice_steps(exam, entries, options), Choices: lambda: choices_steps(exam, entries, options)}
    steps = {own: builders[own]() for own in used}

    def of_kind(key: str, part: Callable[[KindSteps], Operand]) -> Column:
        return rows.first_that_holds(key, [(kind.eq(_number(own)), part(steps[own])) for own in used], kind)

    saids = rows.chained("lookup", ["|" & entry.said & "|" for entry in entries.all], join, kind)
    no_answers = rows.add("no_answers", join(when(fn.NOT(contains(saids, f"|{mark}|")), mark) for mark in NO_ANSWER[1:]))
    tags = [rows.add("tag", tag(column)) for column in questions.columns]
    keys = _Keys(kind, keeps_case, entries, applying, tags, steps, of_kind("lookup", lambda own: own.lookup), no_answers)
    room = fn.IF(kind.eq(_number(Text)), len(entries.all), len(entries.few)) - entries.keys
    credits, own_problem = entries.credits[0].through(entries.credits[1]), of_kind("problem", lambda own: own.problem)
    problems = [
        (entries.all[0].said.eq(""), say("key.empty")),
        (further > room, say("key.too_many_further", limit=room)),
        (fn.OR(fn.MIN(credits) <= 0, fn.MAX(credits) > 1), rows.pages.worded("question").say("credit")),
        (own_problem.ne(""), own_problem),
    ]
    said = of_kind("reading", lambda own: own.said) & when(further, say("said.further", count=further))
    shown = [rows.add("typed", fn.TRIM(as_text(key))) for key in questions.keys]

    students = _students(exam)
    table = students.rows.table
    lanes = {index: _lane(exam, keys, students, index, own) for index, own in enumerate(kinds) if own}

    def anywhere(part: Callable[[_Marked], Column]) -> Callable[[Expr, Expr], Expr]:
        """A lane's cell, for a row and a question that the spreadsheet works out."""
        columns = [part(lanes[index]).col - table.left + 1 if index in lanes else 1 for index in range(len(rows))]
        numbers = rows.each("column", columns)
        return lambda row, question: fn.INDEX(table.all, row, numbers.pick(question))

    said_at, outcome_at = anywhere(lambda lane: lane.said), anywhere(lambda lane: lane.outcome)
    reading_at = anywhere(lambda lane: next(iter(lane.results.values())).reading)
    starts = rows.each("column", [*accumulate((lanes[at].said.col - table.left + 1 if at in lanes else 0 for at in range(len(rows))), max)])
    two_ticks = fn.MATCH(TWO_TICKS, table.columns[0].through(table.columns[-1]), 0)
    noted = students.rows.add("noted", fn.IF(students.version, fn.IFERROR(fn.MATCH(starts.pick(fn.MATCH(two_ticks, starts.all, 1)), starts.all, 0), 0), 0))

    def remark(row: Expr, question: Expr) -> Expr:
        cause = cases(
            (outcome_at(row, question).eq(-Status.AMBIGUOUS), say("remark.ambiguous")),
            (kind.pick(question).eq(_number(Number)), say("remark.not_a_number")),
            otherwise=say("remark.not_an_option"),
        )
        quoted = say("remark.about", answer=fn.LEFT(said_at(row, question), _QUOTED), cause=cause)
        two_ticks = when(reading_at(row, question).eq(TWO_TICKS), say("remark.two_ticks"))
        return fn.IF(outcome_at(row, question) < -Status.BLANK, quoted, two_ticks)

    def right_answer(version: Expr, question: Expr) -> Expr:
        own = fn.INDEX(shown[0].all.to(shown[-1].all), question, version) if shown[1:] else shown[0].pick(question)
        return fn.IF(own.eq(""), shown[0].pick(question), own)

    missed = {index: own.missed for index, lane in lanes.items() for own in lane.results.values() if own.missed is not None}
    return KindFormulas(
        problem=rows.first_that_holds("problem", problems, kind),
        said=rows.add("reading", when(kind, said)),
        guess=rows.add("guess", when(kind.eq(_number(Choice)) * entries.listed_count, 1 / entries.listed_count)),
        outcome=lambda index: lanes[index].outcome.pick(exam.responses.rows.position),
        code=lambda row, question: fn.MAX(0, 0 - outcome_at(row, question)),
        remark=remark,
        advice=lambda row, question: lift(""),
        right_answer=right_answer,
        options=lambda index, among: _tallies(keys, options, lanes[index], index, among) if options and index in lanes else [],
        noted=noted.pick,
        reports=lambda results: list_missed(exam, results, missed, kind.eq(_number(Text)), said_at) if missed else None,
    )
