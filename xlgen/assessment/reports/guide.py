"""The Start sheet, and the guide to the methods."""

from xlgen.formula import cases
from xlgen.ordering.methods import guide_order
from xlgen.ordering.methods.method import EXAMPLE_ANSWER, EXAMPLE_KEY
from xlgen.ordering.sheets.frame import TOP, Frame
from xlgen.ordering.sheets.lists import method_label
from xlgen.ordering.sheets.warnings import Warnings

# The sheets for the teacher, in the order of their tabs.
CONTENTS = (
    *("questions", "answers", "marks", "report", "slips", "student", "gradebook", "items", "handout"),
    *("columns", "options", "weights", "compare", "by_method", "guide"),
)
_STEPS = CONTENTS[:3]


def guide_sheet(frame: Frame) -> None:
    sheet = frame.page("guide", "guide", note_span=4, note_height=48)
    sheet.landscape, sheet.frozen, sheet.repeat_rows = True, (TOP + 1, 1), (TOP, TOP)
    methods = guide_order()
    table = sheet.table(TOP, len(methods))
    table.add(
        frame.text("questions.method"),
        values=[method_label(frame, m.id) for m in methods],
        style="box bold wrap",
        width=28,
    )
    for key in ("what", "example", "when"):
        header = frame.text(f"guide.{key}", answer=EXAMPLE_ANSWER, key=EXAMPLE_KEY)
        table.add(
            header,
            values=[frame.text(f"methods.{m.id}.{key}", value=m.example) for m in methods],
            style="box wrap",
            width=44,
        )
    sheet.heights |= dict.fromkeys(range(table.first_row, table.first_row + table.rows), 62)


def start_sheet(warnings: Warnings) -> None:
    marks, frame = warnings.marks, warnings.marks.frame
    sheet = frame.page("start", "guide", note_span=2, note_height=34)
    sheet.widths = {0: 18, 1: 84}
    state = cases(
        (warnings.count, warnings.nth(1)),
        (marks.parts.eq(0), frame.say("start.no_key")),
        (marks.present.eq(0), frame.say("start.no_answers")),
        otherwise=frame.say("start.all_well", count=marks.present),
    )
    cell = sheet.put(2, 0, state, "good bold wrap indent", span=2)
    sheet.heights[2] = 36
    sheet.highlight(cell, frame.book.name("warning_count", warnings.count) > 0, "warning")
    row = TOP
    for key in CONTENTS:
        if key in (_STEPS[0], CONTENTS[len(_STEPS)]):
            sheet.put(row, 0, frame.text("start.steps" if key in _STEPS else "start.more"), "heading")
            sheet.heights[row] = 30
            row += 1
        name = frame.pages[key].name
        sheet.put(
            row,
            0,
            f"{_STEPS.index(key) + 1}. {name}" if key in _STEPS else name,
            "link ruled bold" if key in _STEPS else "link ruled",
        )
        sheet.put(row, 1, frame.text(f"start.about.{key}"), "ruled wrap")
        sheet.links[row, 0], sheet.heights[row] = name, 48 if key in _STEPS else 19
        row += 1
    room = frame.text("start.room", questions=len(frame.sizes), items=frame.widest, students=frame.students)
    for offset, (words, height) in enumerate(((room, 48), (frame.text("start.credit"), 34)), start=1):
        sheet.put(row + offset, 0, words, "note wrap top", span=2)
        sheet.heights[row + offset] = height
