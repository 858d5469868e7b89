"""What a student can mend: the Corrections sheet, and the Feedback sheet's slips."""

from collections.abc import Callable, Sequence

from xlgen.book import Column, Pages
from xlgen.book.pages import TOP
from xlgen.essays.marking import Measured
from xlgen.essays.scoring.comments import MOST_CORRECTIONS
from xlgen.essays.scoring.rules import POINTS
from xlgen.essays.sheets.scores import Scores
from xlgen.formula import NEWLINE, Expr, fn, join, lift, when

_WIDTHS = frozendict(number=5.5, student=18, sentence_number=13, sentence=64, words=22, mended=26, why=50)
# Of each part of a sentence: the tallest row can show no more.
_LONGEST = 300


def add_corrections(pages: Pages, essays: Sequence[Measured]) -> None:
    sheet = pages.page("corrections", "result")
    sheet.landscape, sheet.frozen, sheet.repeat_rows = True, (TOP + 1, 0), (TOP, TOP)
    rows: list[tuple[int | str, ...]] = []
    for number, essay in enumerate(essays, 1):
        for each in essay.corrections[:MOST_CORRECTIONS]:
            sentence = f"{each.before[-_LONGEST:]}【{each.words[:_LONGEST]}】{each.after[:_LONGEST]}"
            texts = sentence, each.words[:_LONGEST], each.mended[:_LONGEST]
            rows.append(
                (number, essay.submission.label, each.number, *texts, pages.text(f"slip.{each.kind}"))
            )
            sheet.heights[TOP + len(rows)] = pages.height_for(sentence, _WIDTHS["sentence"] - 4)
    table = sheet.table(TOP, len(rows) or 1)
    for place, (key, width) in enumerate(_WIDTHS.items()):
        values = [row[place] for row in rows]
        table.add(pages.text(f"column.{key}"), values=values, style="ruled wrap top left", width=width)
    pages.paragraph(sheet, 1, pages.text("corrections.note", most=MOST_CORRECTIONS), span=len(_WIDTHS))
    pages.book.name("correction_rows", table.all)


def score_lines(pages: Pages, scores: Scores, cell: Callable[[Column], Expr] = lift) -> Expr:
    """A score and its parts in words, one to a line. `cell` picks the essay's from a column."""
    lines = []
    for key in ("total", *POINTS):
        what, value = pages.text(f"column.{key}"), fn.FIXED(cell(scores[key]), 1)
        lines.append(
            NEWLINE & pages.say("feedback.points", what=what, value=value, points=scores.out_of[key])
        )
    lost = cell(scores["length_penalty"])
    return join(lines) & when(lost > 0, NEWLINE & pages.say("feedback.penalty", value=fn.FIXED(lost, 1)))


def add_feedback(pages: Pages, scores: Scores) -> None:
    sheet, slips = pages.page("feedback", "result"), scores.inputs.measured["slip"]
    table, style = sheet.table(2, len(scores.rows)), "cut wrap top small"
    shows_score = fn.AND(scores.is_scored, scores.settings.options["score_on_feedback"].eq(1))
    who = NEWLINE & scores["student"] & when(shows_score, NEWLINE & score_lines(pages, scores))
    rest = when(slips.ne(""), NEWLINE & NEWLINE & slips) & NEWLINE & NEWLINE & pages.text("feedback.caveat")
    said = NEWLINE & scores["comments"] & when(scores.is_scored, rest)
    pages.book.name("feedback_scores", table.add(pages.text("column.student"), who, style=style, width=21))
    pages.book.name("feedback", table.add(pages.text("column.comments"), said, style=style, width=84))
    pages.paragraph(sheet, 1, pages.text("feedback.note"), span=2)
    # Room for the comments, which Settings can change, and for the corrections, which it cannot.
    for row, lines in enumerate(slips.values, table.first_row):
        sheet.heights[row] = pages.height_of(11 + len(str(lines).splitlines()) * 4 // 3)
    sheet.print_area, sheet.footer = table.all, False
