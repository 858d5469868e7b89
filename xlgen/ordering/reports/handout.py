"""The Handout sheet: each question's texts in the order handed out. Nothing on it comes from the key's order."""

import math
import unicodedata
from collections.abc import Sequence

from xlgen.book import Column
from xlgen.formula import Expr, cases, flag, fn, when
from xlgen.ordering.sheets.frame import Frame, Rows, Workings
from xlgen.ordering.sheets.key import Key
from xlgen.ordering.spelling import CODES

_TOP = 2
_WIDTH = 84
_LINE_HEIGHT, _PAGE_HEIGHT = 15, 670
# A question takes a heading and an answer line, beside its items.
_EXTRA_LINES = 2


def _lines_needed(text: str) -> int:
    width = sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
    return math.ceil(width / _WIDTH) + text.count("\n")


def _block(rows: Rows, key: Key) -> tuple[Column, Column, Expr]:
    """A question's labels and texts line by line, and how many lines it takes."""
    say, line, total = key.frame.say, rows.position, key.names.total
    has_texts = fn.AND(key.ready, key.items.with_text > 0)
    is_shuffled = fn.LEN(key.handed_out).eq(total)
    length = key.work.step("handout_lines", fn.IF(has_texts, fn.IF(is_shuffled, total + _EXTRA_LINES, 1), 0))
    is_item = fn.AND(line > 1, line < length)
    item = rows.add(
        "part",
        when(is_item, fn.FIND(fn.MID(key.handed_out, line - 1, 1), CODES[: key.size.slots])),
        part=key.label,
    )
    label = rows.add(
        "label",
        cases(
            (is_item, when(key.items.is_texts.eq(0), key.names.name.pick(item))),
            (line.eq(1), key.label),
            otherwise="",
        ),
    )
    instruction = fn.IF(total > key.n, say("handout.choose", count=key.n), say("handout.order"))
    own_title = fn.MID(key.title, len(key.label) + 2, 200)
    text = cases(
        (is_item, key.items.text.pick(item)),
        (length.eq(1), say("handout.not_shuffled")),
        (line.eq(1), when(own_title.ne(""), own_title & " – ") & instruction),
        otherwise=say("handout.answer") & fn.REPT("____ → ", fn.MAX(0, key.n - 1)) & "____",
    )
    return label, rows.add("text", when(line <= length, text)), length


def handout_sheet(frame: Frame, keys: Sequence[Key]) -> None:
    work = Workings(frame, "handout")
    rows = work.table("handout_lines", max(size.slots for size in frame.sizes) + _EXTRA_LINES)
    labels, texts, lengths = zip(*(_block(rows, key) for key in keys), strict=True)
    questions = work.table("questions", len(keys))
    length = questions.each("lines", lengths)
    end = questions.running_total("lines_so_far", length)
    count = sum(size.slots + _EXTRA_LINES for size in frame.sizes)
    lines = work.table("printed_lines", count)
    question = lines.add(
        "question",
        when(lines.position <= end.at(len(keys) - 1), fn.COUNTIF(end.all, "<" & lines.position) + 1),
    )
    line = lines.add(
        "line", when(question.ne(""), lines.position - end.pick(question) + length.pick(question))
    )
    is_heading = frame.book.name("handout_headings", lines.add("is_heading", flag(line.eq(1)), "integer"))

    sheet, inputs = frame.sheet("handout", "result"), keys[0].inputs
    sheet.put(
        0,
        0,
        inputs.questions.title_or(frame.text("handout.title")),
        "title shrink",
        span=2,
    )
    sheet.put(1, 0, frame.text("handout.name_line"), span=2)
    sheet.footer = False
    table = sheet.table(_TOP, count)
    is_shuffled = fn.OR(*(key.texts.shuffled > 0 for key in keys))
    note = cases(
        (end.at(len(keys) - 1).eq(0), frame.text("handout.empty")),
        (is_shuffled, frame.say("handout.number", number=inputs.items.seed)),
        otherwise="",
    )
    for header, columns, style, width in ((None, labels, "bold centre", 7), (note, texts, "wrap", _WIDTH)):
        shown = when(question.ne(""), fn.CHOOSE(question, *(column.pick(line) for column in columns)))
        table.add(header, shown, style=style, header_style="note small right", width=width)
    frame.book.name("handout_lines", table.all)
    sheet.highlight(table.all, fn.INDEX(is_heading, table.position).eq(1), "band")
    given = [text for each in frame.quiz.questions for text in each.items.values()]
    room = max([2, *map(_lines_needed, given)]) if given else 3
    height, body = min(409, room * _LINE_HEIGHT + 2), range(table.first_row, table.first_row + count)
    sheet.heights |= {0: 30, 1: 34} | dict.fromkeys(body, height)
    per_page = _PAGE_HEIGHT // height
    sheet.page_breaks = [*body[per_page::per_page]]
    pages = fn.ROUNDUP(end.at(len(keys) - 1) / per_page, 0)
    sheet.put(1, 2, when(pages, frame.say("handout.pages", pages=pages)), "note indent wrap")
    sheet.print_area = sheet.area(0, 0, _TOP + count, 1)
    # Rows do not grow to fit what a formula gives, so say when one may need dragging. This is not printed.
    per_line = _WIDTH // (2 if frame.book.lang == "ja" else 1)
    table.add(
        None,
        when(fn.LEN(table.columns[1]) > room * per_line, frame.text("handout.long")),
        style="note small wrap",
        header_style="",
        width=30,
    )
