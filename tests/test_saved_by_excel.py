"""A workbook in the shape that Excel saves must follow every edit in LibreOffice."""

from tests.excel_saving import save_as_excel_would
from tests.ordering.helpers import book_of, class_of
from xlgen.ordering.question import Ordering
from xlgen.ordering.quick import quick_workbook
from xlgen.short_answers.questions import Text

SHOWN = ("Marks", "Matrix", "Report", "Slips", "Gradebook", "Handout", "Compare")
ANSWERS = ["CADBE", "ACDBE", "EBDAC", "CAD"]
# Each turns a cell of the workings from empty to filled, which is what LibreOffice fails to pass on.
EDITS = [
    {"method_1": "mrs", "topic_1": "Reading"},
    {"key_3": "2 1 3", "written_as_3": "places"},
    {"distractors_1": "X", "match_case_2": "yes"},
    {"override_ids": "002", "override_questions": "1", "override_marks": 0.5},
    {"also_correct_questions": "1", "also_correct_names": "ACDBE"},
    {"answers_1": "E B D A C"},
]


def assert_follows(office, path, edits, sheets):
    def shown():
        return [office.get(f"{sheet}!A1:AD60") for sheet in sheets]

    office.open(path)
    for name, value in edits.items():
        office.type(name, value)
    followed = shown()
    office.recalculate()
    assert followed == shown(), edits


def test_the_full_workbook(tmp_path, office):
    questions = [Ordering("CADBE", room=6), Text("so"), Ordering(room=3)]
    save_as_excel_would(
        book_of(questions, class_of(ANSWERS, ["so", "So"], ["1 2 3", "2 1 3"])), path := tmp_path / "a.xlsx"
    )
    for edits in EDITS:
        assert_follows(office, path, edits, SHOWN)
    assert office.cell("mark_1") == 0


def test_the_quick_workbook(tmp_path, office):
    save_as_excel_would(quick_workbook(Ordering(), students=4), path := tmp_path / "a.xlsx")
    assert_follows(
        office, path, {"key_1": "the cat saw the dog", "answers_1": "cat the saw the dog"}, ["Marks"]
    )
    assert office.cell("lm_1") == 9
