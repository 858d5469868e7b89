"""The Class sheet, and the check that stays in view."""

from collections.abc import Sequence

from xlgen.book import Cell, Name, Pages, Sheet
from xlgen.essays.marking import Measured
from xlgen.essays.notes import lengths_read
from xlgen.essays.scoring.rules import POINTS
from xlgen.essays.scoring.score import Settings
from xlgen.essays.sheets.agreement import FEWEST_MARKS
from xlgen.essays.sheets.scores import Scores
from xlgen.formula import NEWLINE, Expr, cases, fn, listed, when

_TOP = 5
_COLUMNS = frozendict(
    id=("shrink centre", 10),
    name=("shrink", 16),
    total=("centre tenths bold", 10.5),
    **dict.fromkeys((*POINTS, "length_penalty", "scaled"), ("centre tenths", 12.5)),
    characters=("centre", 10.5),
    corrections=("centre", 11.5),
    teacher_mark=("centre", 9),
    rescaled=("centre tenths", 9),
)


def add_check(pages: Pages, scores: Scores, follows_marks: Cell) -> Cell:
    """Everything that should make a teacher doubt the scores, in words; or else how far they are proven."""
    inputs, marks, count = scores.inputs, scores["teacher_mark"].all, len(scores.rows)
    changed, scored = fn.SUM(scores["is_changed"].all), fn.COUNT(scores["total"].all)
    not_numbers = fn.SUMPRODUCT(marks.ne("") * 1) - fn.COUNT(marks)
    is_far = scores.deductions["off_topic"].all * 2 > scores.settings.options["points_content"]
    doubts: list[tuple[Expr, Expr | str]] = [
        (scores.usable.eq(0), pages.text("check.settings")),
        (changed > 0, pages.say("check.changed", count=changed)),
        (fn.NOT(fn.ISBLANK(inputs.read("essay", count + 1))), pages.text("check.added")),
        (not_numbers > 0, pages.say("check.marks", count=not_numbers)),
        (
            fn.IFERROR(fn.SUMPRODUCT(scores["state"].all.eq(1) * is_far) * 2 > scored, 0),
            pages.text("check.off_topic"),
        ),
    ]
    warnings = pages.book.name("warnings", scores.workings.step("warnings", listed(doubts, " ")))
    verdict = cases(
        (warnings.ne(""), warnings),
        (
            pages.book.name("follows_marks", follows_marks).eq(1),
            pages.say("check.proven", scored=scored, count=count),
        ),
        otherwise=pages.say("check.unproven", scored=scored, count=count, fewest=FEWEST_MARKS),
    )
    pages.book.name("check", check := scores.workings.step("check", verdict))
    return check


def show_check(sheet: Sheet, row: int, check: Cell, span: int) -> None:
    shown = sheet.put(row, 0, check, "subheader", span=span)
    sheet.highlight(shown, Name("warnings").ne(""), "warning")
    sheet.highlight(shown, fn.AND(Name("warnings").eq(""), Name("follows_marks").eq(1)), "good")


def reading_order(essays: Sequence[Measured], settings: Settings) -> list[int]:
    """The essays' numbers: those with a flag, then those with no score, then from the lowest score up."""
    keys = [(not essay.flags, score.total if (score := essay.score(settings)) else -1) for essay in essays]
    return sorted(range(1, len(essays) + 1), key=lambda number: keys[number - 1])


def add_class(
    pages: Pages, essays: Sequence[Measured], settings: Settings, scores: Scores, common: Cell, check: Cell
) -> None:
    sheet, options, order = (
        pages.page("class", "result"),
        scores.settings.options,
        reading_order(essays, settings),
    )
    sheet.landscape, sheet.frozen, sheet.repeat_rows = True, (_TOP + 1, 0), (_TOP, _TOP)
    table = sheet.table(_TOP, len(essays))
    number = table.add(pages.text("column.number"), values=order, style="ruled centre", width=5.5)
    pages.book.name("reading_order", number)
    out_of = {"total": scores.all_points, "scaled": options["scale"]} | {
        a: options[f"points_{a}"] for a in POINTS
    }
    for key, (style, width) in _COLUMNS.items():
        header: Expr | str = pages.text(f"column.{key}")
        if key in out_of:
            header = fn.IFERROR(header & NEWLINE & pages.say("class.out_of", points=out_of[key]), "")
        table.add(
            header,
            scores[key].pick(number),
            style=f"ruled {style}",
            header_style="header centre",
            width=width,
        )
    flags, headline = scores["flags"].pick(number), scores["headline"].pick(number)
    said = table.add(
        pages.text("column.headline"),
        fn.IF(flags.ne(""), flags, headline),
        style="ruled wrap small",
        width=64,
    )
    is_urgent = fn.OR(flags.ne(""), scores["total"].pick(number).eq(""))
    sheet.highlight(said, is_urgent, "warning")
    pages.book.name("class_rows", table.all)
    for row, each in enumerate(order, table.first_row):
        sheet.heights[row] = pages.height_of(3 * len(essays[each - 1].flags) or 1)

    span = len(table.columns)
    pages.paragraph(sheet, 1, pages.text("caveat"), span=span)
    show_check(sheet, 2, check, span)
    read = scores.workings.step(
        "lengths", " ".join(note.say(pages.book.lang) for note in lengths_read(essays))
    )
    remarks = (
        pages.text("class.order")
        & NEWLINE
        & fn.IF(scores.settings.sets_length, pages.text("length.set"), read & "")
    )
    remarks &= when(common.ne(""), NEWLINE & pages.say("class.common", faults=common))
    if scores.inputs.lacks_paragraphs:
        remarks &= NEWLINE & pages.text("class.no_paragraphs")
    pages.book.name("class_remarks", sheet.put(3, 0, remarks, "wrap top", span=span))
    sheet.heights |= {2: pages.height_of(2), 3: pages.height_of(4), 4: 6, _TOP: pages.height_of(3)}
