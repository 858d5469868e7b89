"""The Class sheet, and the check that stays in view."""

from collections.abc import Sequence
from functools import partial

from xlgen.book import Cell, Name, Pages, Sheet
from xlgen.essays.marking import Measured
from xlgen.essays.notes import lengths_read
from xlgen.essays.scoring.rules import POINTS
from xlgen.essays.scoring.score import Settings
from xlgen.essays.sheets.agreement import FEWEST_MARKS
from xlgen.essays.sheets.scores import Scores
from xlgen.formula import NEWLINE, fn, listed, when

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


def add_check(pages: Pages, scores: Scores, follows: Name) -> Name:
    """Everything that should make a teacher doubt the scores, in words; or else how far they are proven."""
    marks, count = scores["teacher_mark"].all, len(scores.rows)
    changed, scored = fn.SUM(scores["is_changed"].all), fn.COUNT(scores["total"].all)
    not_numbers = fn.SUMPRODUCT(marks.ne("") * 1) - fn.COUNT(marks)
    is_far = scores.deductions["off_topic"].all * 2 > scores.out_of["content"]
    far = fn.IFERROR(fn.SUMPRODUCT(scores["state"].all.eq(1) * is_far), 0)
    doubts = [
        (scores.usable.eq(0), pages.say("check.settings")),
        (changed > 0, pages.say("check.changed", count=changed)),
        (fn.NOT(fn.ISBLANK(scores.inputs.read("essay", count + 1))), pages.say("check.added")),
        (not_numbers > 0, pages.say("check.marks", count=not_numbers)),
        (far * 2 > scored, pages.say("check.off_topic")),
    ]
    warnings = pages.book.name("warnings", scores.workings.step("warnings", listed(doubts, " ")))
    proof = fn.IF(follows.eq(1), pages.say("check.proven"), pages.say("check.unproven", fewest=FEWEST_MARKS))
    verdict = fn.IF(warnings.eq(""), pages.say("check.scored", scored=scored, count=count) & proof, warnings)
    return pages.book.name("check", scores.workings.step("check", verdict))


def show_check(sheet: Sheet, row: int, check: Name, span: int) -> None:
    shown = sheet.put(row, 0, check, "subheader", span=span)
    sheet.highlight(shown, Name("warnings").ne(""), "warning")
    sheet.highlight(shown, fn.AND(Name("warnings").eq(""), Name("follows_marks").eq(1)), "good")


def add_class(
    pages: Pages, essays: Sequence[Measured], settings: Settings, scores: Scores, common: Cell, check: Name
) -> None:
    sheet = pages.page("class", "result")
    sheet.landscape, sheet.frozen, sheet.repeat_rows = True, (_TOP + 1, 0), (_TOP, _TOP)
    table = sheet.table(_TOP, len(essays))
    add = partial(table.add, header_style="header centre")
    # Those with a flag, then those with no score, then from the lowest score up.
    keys = [(not essay.flags, score.total if (score := essay.score(settings)) else -1) for essay in essays]
    order = sorted(range(len(essays)), key=keys.__getitem__)
    number = add(pages.text("column.number"), values=[n + 1 for n in order], style="ruled centre", width=5.5)
    for key, (style, width) in _COLUMNS.items():
        header = pages.say(f"column.{key}")
        if key in scores.out_of:
            header = fn.IFERROR(header & NEWLINE & pages.say("class.out_of", points=scores.out_of[key]), "")
        add(header, scores[key].pick(number), style=f"ruled {style}", width=width)
    flags, headline, total = (scores[key].pick(number) for key in ("flags", "headline", "total"))
    point = fn.IF(flags.ne(""), flags, headline)
    said = add(pages.text("column.headline"), point, style="ruled wrap small", width=64)
    sheet.highlight(said, fn.OR(flags.ne(""), total.eq("")), "warning")
    pages.book.name("class_rows", table.all)
    for row, place in enumerate(order, table.first_row):
        sheet.heights[row] = pages.height_of(3 * len(essays[place].flags) or 1)

    span = len(table.columns)
    pages.paragraph(sheet, 1, pages.text("caveat"), span=span)
    show_check(sheet, 2, check, span)
    read = " ".join(note.say(pages.book.lang) for note in lengths_read(essays))
    length = fn.IF(
        scores.settings.sets_length, pages.say("length.set"), scores.workings.step("lengths", read)
    )
    remarks = pages.say("class.order") & NEWLINE & length
    remarks &= when(common.ne(""), NEWLINE & pages.say("class.common", faults=common))
    if scores.inputs.lacks_paragraphs:
        remarks &= NEWLINE & pages.say("class.no_paragraphs")
    pages.book.name("class_remarks", sheet.put(3, 0, remarks, "wrap top", span=span))
    sheet.heights |= {2: pages.height_of(2), 3: pages.height_of(4), 4: 6, _TOP: pages.height_of(3)}
