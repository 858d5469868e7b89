"""Which column of the Answers sheet holds what: by its heading where that settles it, or else as picked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xlgen.assessment.sheets.answers import Answers
from xlgen.assessment.sheets.headings import RANKS, Headings, Role, read_headings
from xlgen.assessment.sheets.options import Form
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.questions import Questions
from xlgen.assessment.sheets.typed import Alert, Counter, anchored, position_of, trimmed
from xlgen.book import Cell, Column, Rows
from xlgen.formula import Expr, Operand, as_number, cases, flag, fn, lift, row_of, when
from xlgen.students import words
from xlgen.students.formulas import is_one_of

_PICKED_ROLES = frozendict(id=Role.ID, name=Role.NAME, email=Role.EMAIL, version=Role.VERSION) | {
    "class": Role.GROUP
}
_IGNORED = 3
_ABOVE_COLUMNS = 100_000
_TWICE = -1


@dataclass(frozen=True)
class Columns:
    """Numbers of columns of the Answers sheet, or 0."""

    headings: Headings
    # "id", "number", "name", "second_name", "email", "class", "year" and "version".
    people: Mapping[str, Cell]
    other_marks: Sequence[Cell]
    # Among the headings: where the answer starts that a column belongs to, if its question is in use.
    start: Column
    # Among the questions: that column for each version, and why there is none.
    of_versions: Sequence[Column]
    problem: Column
    alerts: Sequence[Alert]


@dataclass(frozen=True)
class _Picks:
    """The Columns part of the Options sheet. Its rows are the roles, the ignored columns, and the questions."""

    column: Column
    count: Column
    text: Column
    state: Column


def _column_of(heading: Expr, headings: Headings) -> Expr:
    """A heading names its column, and a grid's question the grid's first."""
    return fn.IF(
        heading.eq(""),
        0,
        fn.MAX(position_of(heading, headings.text.all), position_of(heading, headings.stem.all)),
    )


def _picks(form: Form, headings: Headings) -> _Picks:
    plan, sheet, top, pages = form.plan, form.sheet, form.next_row, form.plan.pages
    labels = [pages.text(f"answers.{'student' if role == 'name' else role}") for role in _PICKED_ROLES]
    labels += [pages.text("options.ignored")] * _IGNORED
    table = sheet.table(top, len(labels) + len(plan.indexes))
    table.add(pages.text("options.holds"), values=[*labels, *map(plan.label, plan.indexes)], style="box bold")
    picks = table.add(pages.text("options.heading"), style="input text")
    shown = table.add(pages.text("options.state"), style="box shrink")
    counts = table.add(pages.text("options.count"), values=[], style="input centre")
    sheet.offer(picks, headings.text.all, strict=False)
    for index, role in enumerate(_PICKED_ROLES):
        plan.book.name(f"column_{role}", picks.at(index))
    plan.book.name("column_ignored", picks.at(len(_PICKED_ROLES)).to(picks.at(len(labels) - 1)))
    for index in plan.indexes:
        plan.book.name(f"column_answer_{index + 1}", picks.at(len(labels) + index))
        plan.book.name(f"column_count_{index + 1}", counts.at(len(labels) + index))

    rows = plan.work.table("picks", table.rows)
    pick, count = (
        fn.INDEX(sheet.area(0, each.col, top + table.rows + 1, each.col), rows.position + top + 1)
        for each in (picks, counts)
    )
    text = rows.add("heading", trimmed(pick))
    is_twice = fn.SUMPRODUCT(headings.text.all.eq(text) * (headings.filled.all > 0)) > 1
    column = rows.add("column", fn.IF(text.eq(""), 0, fn.IF(is_twice, 0, _column_of(text, headings))))
    state = rows.add("state")
    shown.formula = state.pick(table.position)
    is_lost = fn.AND(picks.ne(""), column.pick(table.position).eq(0))
    sheet.highlight(shown, is_lost, "warning")
    return _Picks(column, rows.add("count", fn.IF(column, fn.MAX(0, as_number(count, 0)), 0)), text, state)


def _people(plan: Plan, headings: Headings, picks: _Picks, is_picked: Column) -> dict[str, Cell]:
    """Of the columns that have a role and some cells, the one with the surest heading."""
    at, step = headings.rows.position, plan.work.step
    is_usable = fn.AND(headings.role, headings.filled, is_picked.eq(0))
    merit = headings.rows.add("merit", when(is_usable, headings.role * _ABOVE_COLUMNS + at))
    rows = plan.work.table("roles", len(Role))
    rows.each("name", [role.name.lower() for role in Role])
    below = fn.COUNTIF(merit.all, "<" & rows.position * RANKS * _ABOVE_COLUMNS)
    best = rows.add("merit", fn.IFERROR(fn.SMALL(merit.all, below + 1), 0))
    is_own = fn.INT(best / (RANKS * _ABOVE_COLUMNS)).eq(rows.position)
    column = rows.add("column", fn.IF(is_own, fn.MOD(best, _ABOVE_COLUMNS), 0))
    key = rows.add("key", when(column, headings.key.pick(column)))
    found, keys = ({role: each.at(role - 1) for role in Role} for each in (column, key))
    picked = {role: picks.column.at(index) for index, role in enumerate(_PICKED_ROLES.values())}

    def first(*columns: Operand) -> Expr:
        return cases(*((each, each) for each in columns[:-1]), otherwise=columns[-1])

    group, whole = first(picked[Role.GROUP], found[Role.GROUP]), found[Role.NAME]
    is_given, is_family = (
        is_one_of(keys[Role.NAME], own) for own in (words.GIVEN_BESIDE_FAMILY, ("name", "nom"))
    )
    given = step(
        "column", first(found[Role.GIVEN], whole * is_given * fn.SIGN(found[Role.FAMILY])), holds="given"
    )
    family = step(
        "column", first(found[Role.FAMILY], whole * is_family * fn.SIGN(found[Role.GIVEN])), holds="family"
    )
    is_whole = fn.AND(whole, whole.ne(given), whole.ne(family))
    family_first = is_one_of(
        keys[Role.FAMILY], [each for each in words.HEADINGS["family"] if not each.isascii()]
    )
    # A bare "No." may only count the rows, unless there are classes to count in.
    counts_in_class = found[Role.NUMBER] * fn.OR(
        group, is_one_of(keys[Role.NUMBER], words.ASKED_FOR["number"])
    )
    columns = {
        "id": first(picked[Role.ID], found[Role.ID], counts_in_class, found[Role.LOGIN], found[Role.NUMBER]),
        "number": found[Role.NUMBER],
        "name": first(picked[Role.NAME], fn.IF(is_whole, whole, fn.IF(family_first, family, given))),
        "second_name": fn.IF(fn.OR(picked[Role.NAME], is_whole), 0, fn.IF(family_first, given, family)),
        "email": first(picked[Role.EMAIL], found[Role.EMAIL]),
        "class": group,
        "year": fn.IF(picked[Role.GROUP], 0, found[Role.YEAR] * fn.SIGN(group)),
        "version": first(picked[Role.VERSION], found[Role.VERSION]),
        "override": found[Role.OVERRIDE],
    }
    cells = {name: step("column", formula, holds=name) for name, formula in columns.items()}
    for name, cell in cells.items():
        cell.alias = f"{name}_column"
    return cells


def _starts(headings: Headings, picks: _Picks, pick: Column, is_taken: Expr) -> tuple[Column, Column]:
    """For each column that may hold answers, the first column of its answer; and whether it is such a first."""
    rows, at, first_question = headings.rows, headings.rows.position, len(_PICKED_ROLES) + _IGNORED + 1
    is_picked = pick >= first_question
    is_free = fn.AND(headings.text.ne(""), (pick + headings.role + headings.is_left_over + is_taken).eq(0))
    may_answer = rows.add("may_answer", flag(fn.OR(is_picked, is_free)))
    so_far = rows.running_total("so_far", may_answer)
    count = rows.add("count", fn.IF(is_picked, picks.count.pick(pick), 0))
    until, opener = rows.add("until"), rows.add("opener")
    until.formula = fn.IF(is_picked, so_far + count - 1, fn.N(until.above))
    opener.formula = fn.IF(is_picked, at, fn.N(opener.above))
    # A grid whose headings come round again is another question.
    numbers = rows.each("number", range(1, len(rows) + 1))
    turn = fn.SUMPRODUCT(headings.text.all.eq(headings.text) * (numbers.all <= at))
    family = rows.add("family", when(may_answer * headings.family.ne(""), headings.family & "|" & turn))
    eldest = fn.MATCH(family, family.all, 0)
    start = cases(
        (may_answer.eq(0), 0),
        (is_picked, at),
        (so_far <= until, opener),
        (family.eq(""), at),
        otherwise=fn.IF(count.pick(eldest), at, eldest),
    )
    start = rows.add("start", start)
    return start, rows.add("opens", flag(fn.AND(start.eq(at), pick.eq(0))))


def _other_marks(plan: Plan, headings: Headings, names: Sequence[Expr]) -> list[Cell]:
    """The column that each part's name heads, unless that heading is about the student."""
    rows = plan.work.table("hand_marks", max(2, len(names)))
    name = rows.each("name", names)
    found = rows.add("found", position_of(name & "", headings.text.all))
    role = fn.INT(headings.role.pick(found) / RANKS)
    column = rows.add("column", fn.IF(found, found * fn.OR(role.eq(0), role > Role.VERSION), 0))
    return [*map(column.at, range(len(names)))]


def _wanted(questions: Questions) -> Column:
    """1 for each number under which some paper has a question that is in use."""
    own = questions.numbers[0]
    elsewhere = (fn.COUNTIFS(each.all, own, questions.in_use.all, 1) for each in questions.numbers[1:])
    return questions.rows.add("wanted", fn.SIGN(sum(elsewhere, questions.in_use + 0)))


def find_columns(
    plan: Plan,
    form: Form,
    answers: Answers,
    questions: Questions,
    other_names: Sequence[Expr],
    filled: Counter,
) -> Columns:
    pages, step, say = plan.pages, plan.work.step, plan.pages.say
    form.section("columns")
    label, about = (pages.text(f"setting.heading_row.{part}") for part in ("name", "help"))
    typed_row = anchored(form.sheet, form.setting("column_heading_row", label, None, about))
    headings = read_headings(plan, answers, filled, typed_row)
    picks, heads, at = _picks(form, headings), headings.rows, headings.rows.position
    pick = heads.add("pick", fn.IF(headings.text.eq(""), 0, fn.IFERROR(fn.MATCH(at, picks.column.all, 0), 0)))
    people = _people(plan, headings, picks, pick)
    others = _other_marks(plan, headings, other_names)
    is_other_mark = fn.COUNTIF(others[0].to(others[-1]), at) if others else lift(0)
    start, opens = _starts(headings, picks, pick, is_other_mark)
    cells = heads.add("filled", fn.IF(start.eq(at), fn.SUMIF(start.all, at, headings.filled.all), 0))

    rows, own, wanted = questions.rows, questions.numbers[0], _wanted(questions)
    own_pick = own + len(_PICKED_ROLES) + _IGNORED
    has_pick = picks.text.pick(own_pick).ne("")
    titled = rows.add("by_title", _column_of(questions.title, headings))
    by_title = rows.add(
        "by_title", fn.IF(titled * wanted, fn.IF(has_pick, 0, titled * opens.pick(titled)), 0)
    )
    # Numbers that also count a form's questions about the student are not those of the test.
    is_personal = (
        (headings.role.all > 0) * (headings.role.all < Role.VERSION * RANKS) * (headings.filled.all > 0)
    )
    trusts_numbers = step("trusts_numbers", flag(fn.SUMPRODUCT(is_personal * headings.number.all).eq(0)))
    is_open = heads.add("is_open", fn.IF(opens, flag(fn.COUNTIF(by_title.all, at).eq(0)), 0))
    claim = heads.add("claim", is_open * trusts_numbers * headings.number)
    sure_claim = heads.add("claim", claim * fn.SIGN(cells))
    free = heads.running_total("free", is_open * claim.eq(0))
    # The same in every row, beside a column that nothing claims, it may be the right answer in another language.
    probes = [trimmed(answers.cell(headings.row + n, at)) for n in (1, 2, headings.filled)]
    is_constant = fn.AND(headings.filled > 1, *(fn.EXACT(probes[0], other) for other in probes[1:]))
    is_doubtful = heads.add(
        "is_doubtful", fn.IF(claim * free.last * headings.tail.ne(""), flag(is_constant), 0)
    )
    claimed = fn.IFERROR(fn.MATCH(own, sure_claim.all, 0), fn.IFERROR(fn.MATCH(own, claim.all, 0), 0))
    is_unclear = fn.COUNTIF(sure_claim.all, own) + fn.SUMIF(claim.all, own, is_doubtful.all) > 1
    by_number = rows.add("by_number", fn.IF(is_unclear, _TWICE, claimed))
    last = step("last_wanted", fn.MAX(rows.add("wanted", wanted * own).all))
    is_waiting = flag(fn.AND(own <= last, fn.NOT(has_pick), by_title.eq(0), by_number.eq(0)))
    waiting = rows.running_total("waiting", is_waiting)
    # Without one known heading, the first row may be a student's.
    has_roles = fn.SUMPRODUCT(headings.role.all * (1 - headings.is_left_over.all))
    has_header = fn.MAX(has_roles, pick.all, claim.all, by_title.all) > 0
    in_order = step("in_order", flag(fn.AND(waiting.last.eq(free.last), has_header)))
    column = cases(
        (wanted.eq(0), 0),
        (has_pick, picks.column.pick(own_pick)),
        (by_title, by_title),
        (by_number, fn.MAX(0, by_number)),
        otherwise=fn.IF(in_order, row_of(waiting, free.all), 0),
    )
    column = rows.add("column", column)
    used = heads.add("start", fn.IF(start, start * fn.SIGN(fn.COUNTIF(column.all, start)), 0))
    of_versions = [column] + [
        rows.add(
            "column", fn.IF(questions.in_use * number, fn.IF(by_title, by_title, column.pick(number)), 0)
        )
        for number in questions.numbers[1:]
    ]
    problem = cases(
        (questions.in_use.eq(0), ""),
        (fn.MIN(*of_versions).eq(0), pages.text("questions.no_column")),
        otherwise=when(fn.COUNTIF(column.all, column) > 1, pages.text("questions.shared_column")),
    )
    _show_states(plan, picks, headings, [people[role] for role in _PICKED_ROLES], column, used)

    unkeyed = heads.add("problem", flag(fn.AND(sure_claim, used.eq(0))))
    unanswered = rows.add("problem", fn.IF(column, flag(cells.pick(column).eq(0)), 0))
    lost_picks = picks.text.at(0).to(picks.text.at(len(_PICKED_ROLES) - 1)).ne("") * (
        picks.column.at(0).to(picks.column.at(len(_PICKED_ROLES) - 1)).eq(0)
    )
    edge = fn.COLUMNS(answers.whole)
    past_width = filled(answers.cell(headings.row, answers.width + 1), answers.cell(headings.row, edge))
    too_wide = fn.IF(edge > answers.width, past_width, 0)
    lacks_columns = fn.AND(waiting.last, in_order.eq(0), free.last, fn.COUNTIFS(wanted.all, 1, column.all, 0))
    alerts = [
        Alert(when(too_wide, pages.text("warning.too_wide", count=answers.width)), blocks=True),
        Alert(
            when(fn.COUNTIF(used.all, ">0") > answers.cells, say("warning.cells", count=answers.cells)), True
        ),
        Alert(when(fn.SUMPRODUCT(lost_picks), pages.text("warning.lost_pick")), blocks=True),
        Alert(when(lacks_columns, say("warning.unmatched", columns=free.last, questions=waiting.last))),
        Alert(when(people["override"], pages.text("warning.override_column")), blocks=True),
        Alert(
            fn.IFERROR(
                say("warning.no_key", heading=fn.LEFT(headings.text.pick(fn.MATCH(1, unkeyed.all, 0)), 30)),
                "",
            )
        ),
        Alert(
            when(
                fn.SUM(unanswered.all) * fn.SUMIF(used.all, ">0", headings.filled.all),
                say("warning.no_answers", question=questions.label.pick(fn.MATCH(1, unanswered.all, 0))),
            )
        ),
    ]
    return Columns(headings, people, others, used, of_versions, rows.add("problem", problem), alerts)


def _show_states(
    plan: Plan, picks: _Picks, headings: Headings, people: Sequence[Cell], of_questions: Column, used: Column
) -> None:
    rows, say = Rows(plan.work.pages, picks.column.table, "picks"), plan.pages.say
    ignored = [picks.column] * _IGNORED
    found = rows.each("column", [*people, *ignored, *map(of_questions.at, plan.indexes)])
    count = fn.COUNTIF(used.all, found)
    read = say("options.read", column=found, heading=fn.LEFT(headings.text.pick(found), 40))
    more = when(count > 1, say("options.read_more", count=count))
    picks.state.formula = fn.IF(found, read & more, when(picks.text.ne(""), plan.pages.text("options.lost")))
