"""The whole workbook, put together."""

from xlgen.book import Book
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.reports.classes import Classes
from xlgen.ordering.reports.compare import CompareSheet
from xlgen.ordering.reports.gradebook import gradebook_sheet
from xlgen.ordering.reports.guide import CONTENTS, guide_sheet, start_sheet
from xlgen.ordering.reports.handout import handout_sheet
from xlgen.ordering.reports.report import ReportSheet
from xlgen.ordering.reports.slips import slips_sheet
from xlgen.ordering.reports.student import StudentSheet
from xlgen.ordering.sheets.answers import AnswersSheet
from xlgen.ordering.sheets.columns import ColumnsSheet
from xlgen.ordering.sheets.frame import Frame, Workings
from xlgen.ordering.sheets.item_texts import ItemsSheet
from xlgen.ordering.sheets.key import Inputs, Key
from xlgen.ordering.sheets.key_report import report_key
from xlgen.ordering.sheets.lists import Lists
from xlgen.ordering.sheets.marks import MarksSheet
from xlgen.ordering.sheets.options import OptionsSheet
from xlgen.ordering.sheets.other_marks import other_part
from xlgen.ordering.sheets.questions import QuestionsSheet
from xlgen.ordering.sheets.roster import Roster
from xlgen.ordering.sheets.scoring import Scoring
from xlgen.ordering.sheets.sizes import plan, refuse_past_formula_limit
from xlgen.ordering.sheets.warnings import Warnings
from xlgen.ordering.sheets.weights import WeightsSheet


def build(quiz: Quiz, class_list: ClassList | None = None, lang: str = "en") -> Book:
    class_list = ClassList([], [], []) if class_list is None else class_list
    frame = plan(quiz, class_list, lang)
    lists = Lists(frame)
    inputs = Inputs(lists, QuestionsSheet(frame, lists), OptionsSheet(frame, lists), ItemsSheet(frame))
    weights, whole_test = WeightsSheet(frame), Workings(frame, "test")
    keys = [Key(frame, index, inputs) for index in frame.questions]
    others = [other_part(whole_test, inputs.questions, index) for index in range(frame.other_marks)]
    columns = ColumnsSheet(
        frame, lists, AnswersSheet(frame, class_list), keys, [other.in_use for other in others]
    )
    roster = Roster(whole_test, columns)
    scorings = [Scoring(key, columns, weights, roster.who) for key in keys]
    guesses = [report_key(scoring) for scoring in scorings]
    marks = MarksSheet(whole_test, roster, columns, scorings, others)
    warnings = Warnings(whole_test, marks)
    classes = Classes(whole_test, roster)
    CompareSheet(ReportSheet(warnings, classes, guesses).statistics, lists)
    StudentSheet(marks, lists)
    slips_sheet(marks, classes, whole_test)
    gradebook_sheet(warnings)
    handout_sheet(frame, keys)
    guide_sheet(frame)
    start_sheet(warnings)
    _order_tabs(frame, scorings)
    if lang == "ja":
        _loosen_rows(frame)
    refuse_past_formula_limit(frame.book.formula_count())
    return frame.book


def _order_tabs(frame: Frame, scorings: list[Scoring]) -> None:
    """What a teacher needs comes first, then each question's workings from key to pairs, then the rest."""
    sheets = [frame.pages[key] for key in ("start", *CONTENTS)]
    for scoring in scorings:
        sheets += [scoring.key.work.sheet, scoring.reading.sheet, *(order.sheet for order in scoring.orders)]
    frame.book.sheets = [*dict.fromkeys([*sheets, *frame.book.sheets])]


def _loosen_rows(frame: Frame) -> None:
    """Japanese fonts set their lines further apart, so rows of wrapped text need more height."""
    for sheet in frame.pages.values():
        if sheet.role != "result":
            sheet.heights = {row: round(1.2 * height) for row, height in sheet.heights.items()}
