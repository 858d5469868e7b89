"""The Class sheet, with the check that stays in view, and the Feedback sheet's slips."""

from xlgen.book import Cell, Column
from xlgen.essays.scoring.rules import POINTS
from xlgen.essays.sheets.comments import Comments
from xlgen.essays.sheets.inputs import Inputs, Measures
from xlgen.essays.sheets.parts import HEADER_ROW, Pages
from xlgen.essays.sheets.settings import SettingCells
from xlgen.essays.sheets.workings import Workings
from xlgen.formula import NEWLINE, Expr, fn, join, listed, when

_SLIPS_A_PAGE = 4


def _warnings(
    pages: Pages, inputs: Inputs, measures: Measures, cells: SettingCells, workings: Workings
) -> Expr:
    """Everything that should make a teacher doubt the scores, in words."""
    rows = workings.table.rows
    changed, scored = fn.SUM(workings.is_changed.all), fn.COUNT(workings.total.all)
    is_scored = workings.state.all.eq(1)
    not_numbers = fn.SUMPRODUCT(workings.mark.all.ne("") * 1) - fn.COUNT(workings.mark.all)
    is_short = measures.features["characters"].all < cells.shortest
    short = fn.SUMPRODUCT(is_scored * is_short)
    off_topic = fn.SUMPRODUCT(
        is_scored * (workings.deductions["off_topic"].all * 2 > cells.points("content"))
    )
    return listed(
        [
            (cells.usable.eq(0), pages.say("check.settings")),
            (changed > 0, pages.fill("check.changed", count=changed)),
            (fn.NOT(fn.ISBLANK(inputs.read(inputs.text, rows + 1))), pages.say("check.added")),
            (not_numbers > 0, pages.fill("check.marks", count=not_numbers)),
            (
                fn.IFERROR(fn.AND(fn.ISBLANK(cells.options["length"]), short > 0), 0),
                pages.fill("check.no_length", count=short, usual=cells.wanted_length),
            ),
            (fn.IFERROR(off_topic * 2 > scored, 0), pages.say("check.off_topic")),
        ],
        " ",
    )


def add_class(
    pages: Pages,
    inputs: Inputs,
    measures: Measures,
    cells: SettingCells,
    workings: Workings,
    comments: Comments,
    rescaled: Expr,
) -> Cell:
    """Returns the cell that holds the check."""
    sheet = pages.sheets["class"]
    top = HEADER_ROW + 1
    sheet.landscape, sheet.frozen, sheet.repeat_rows = True, (top + 1, 0), (top, top)
    table = sheet.table(top, workings.table.rows)
    sheet.heights |= {2: 34, 3: 6, top: 48} | dict.fromkeys(
        range(table.first_row, table.first_row + table.rows), 19
    )

    def add(name: str, header: Expr | str, formula: Expr, style: str, width: float) -> Column:
        column = table.add(
            header,
            formula,
            style=f"ruled {style}",
            header_style=f"header {'centre' if width < 14 else ''}",
            width=width,
        )
        pages.book.name(name, column)
        return column

    def scored(name: str, header: Expr | str, formula: Expr, style: str = "tenths") -> Column:
        return add(
            name,
            header,
            when(workings.is_scored, formula),
            f"{style} centre",
            12.5 if name in ("organization", "length_penalty") else 10.5,
        )

    def out_of(key: str, points: Expr) -> Expr:
        return fn.IFERROR(pages.say(key) & NEWLINE & pages.fill("class.out_of", points=points), "")

    add("essay_numbers", pages.say("column.number"), table.position, "centre", 5.5)
    add("student_ids", pages.say("column.id"), workings.id, "shrink centre", 10)
    add("student_names", pages.say("column.name"), workings.name, "shrink", 16)
    total = scored("total", out_of("column.total", cells.all_points), workings.total, "tenths bold")
    for area in POINTS:
        scored(area, out_of(f"area.{area}", cells.points(area)), workings.areas[area])
    scored("length_penalty", pages.say("column.length_penalty"), workings.earned - workings.total)
    scale = cells.options["scale"]
    scored("scaled", out_of("class.scaled", scale), workings.total / cells.all_points * scale)
    scored("characters", pages.say("feature.characters"), measures.features["characters"], "integer")
    add("marks_given", pages.say("column.teacher_mark"), workings.mark, "centre", 10.5)
    add("rescaled", pages.say("class.rescaled"), rescaled, "tenths centre", 13)
    status = add("status", pages.say("wording.status"), comments.status, "shrink", 15)
    add("headline", pages.say("class.headline"), comments.headline, "shrink", 56)
    sheet.highlight(status, total.eq(""), "warning")

    span = len(table.columns)
    pages.paragraph(sheet, 1, pages.say("caveat"), span=span, width=185)
    pages.sheets["workings"].put(2, 4, pages.say("workings.warnings"), "right")
    warnings = pages.sheets["workings"].put(2, 5, _warnings(pages, inputs, measures, cells, workings))
    summary = pages.fill("check.fine", scored=fn.COUNT(total.all), count=table.rows)
    check = sheet.put(2, 0, fn.IF(warnings.eq(""), summary, warnings), "good wrap", span=span)
    sheet.highlight(check, pages.book.name("warnings", warnings).ne(""), "warning")
    pages.book.name("check", check)
    return check


def score_lines(pages: Pages, cells: SettingCells, total: Expr, areas: list[Expr], earned: Expr) -> Expr:
    """A score and its parts in words, one to a line."""
    parts = [("column.total", total, cells.all_points)]
    parts += [(f"area.{area}", value, cells.points(area)) for area, value in zip(POINTS, areas, strict=True)]
    lines = (
        pages.fill("feedback.points", what=pages.say(key), value=fn.FIXED(value, 1), points=points)
        for key, value, points in parts
    )
    penalty = pages.fill("feedback.penalty", value=fn.FIXED(earned - total, 1))
    return join(NEWLINE & line for line in lines) & when(earned > total, NEWLINE & penalty)


def add_feedback(pages: Pages, cells: SettingCells, workings: Workings, comments: Comments) -> None:
    sheet = pages.sheets["feedback"]
    pages.paragraph(sheet, 1, pages.say("feedback.note"), span=2, width=105)
    table = sheet.table(2, workings.table.rows)
    shows_score = fn.AND(workings.is_scored, cells.options["score_on_feedback"].eq(1))
    lines = score_lines(pages, cells, workings.total, list(workings.areas.values()), workings.earned)
    who = NEWLINE & fn.TRIM(workings.id & " " & workings.name) & when(shows_score, NEWLINE & lines)
    said = NEWLINE & comments.all & when(workings.is_scored, NEWLINE & NEWLINE & pages.say("feedback.caveat"))
    pages.book.name(
        "feedback_scores", table.add(pages.say("feedback.student"), who, style="cut wrap top bold", width=27)
    )
    table.add(pages.say("workings.comments"), said, style="cut wrap top", width=98)
    rows = range(table.first_row, table.first_row + table.rows)
    sheet.heights |= dict.fromkeys(rows, 240)
    sheet.print_area = table.all
    # Excel allows 1,023 page breaks. Later pages break in the same places, as no more slips fit.
    sheet.page_breaks = list(rows[_SLIPS_A_PAGE::_SLIPS_A_PAGE][:1000])
