"""How much room a workbook needs, refusing at once what is past a limit."""

from xlgen.book import Book
from xlgen.errors import XlgenError
from xlgen.ordering import limits
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.grid import Grid
from xlgen.ordering.quiz import Question, Quiz
from xlgen.ordering.scheme import Scheme, schemes
from xlgen.ordering.sheets.frame import Frame, Size

_SPARE_DISTRACTORS = 3
_SPARE_OTHER_MARKS = 2


def _size(number: int, question: Question, scheme: Scheme | None, answers: object, spare: bool) -> Size:
    n, total = (scheme.items.n, len(scheme.items.all)) if scheme else (limits.MIN_ITEMS, 0)
    room = n if question.room is None else question.room
    if not n <= room <= limits.MAX_ITEMS:
        problem = XlgenError("ordering.setting.room", low=n, limit=limits.MAX_ITEMS)
        raise XlgenError("ordering.setting.in_question", number=number, problem=problem)
    grid_width = len(answers.columns) if isinstance(answers, Grid) else 0
    slots = max(room + max(total - n, 0) + spare * _SPARE_DISTRACTORS, grid_width, len(question.items))
    return Size(
        room, min(slots, limits.MAX_ITEMS), min(1 + len(question.also_correct) + spare, limits.MAX_ORDERS)
    )


def refuse_past_formula_limit(count: int) -> None:
    if count > limits.MAX_FORMULAS:
        raise XlgenError("ordering.limit.formulas", count=f"{count:,}", limit=f"{limits.MAX_FORMULAS:,}")


def plan(quiz: Quiz, class_list: ClassList, lang: str) -> Frame:
    made = schemes(quiz, keys_needed=False)
    students = max(limits.DEFAULT_STUDENTS, len(class_list)) if quiz.students is None else quiz.students
    if not 0 < students <= limits.MAX_STUDENTS:
        raise XlgenError("ordering.limit.students", count=students, limit=limits.MAX_STUDENTS)
    if students < len(class_list):
        raise XlgenError("ordering.limit.too_few_rows", count=len(class_list), students=students)
    if len(quiz.other_marks) > limits.MAX_OTHER_MARKS:
        raise XlgenError(
            "ordering.limit.other_marks", count=len(quiz.other_marks), limit=limits.MAX_OTHER_MARKS
        )
    answers = class_list.answers or [()] * len(made)
    sizes = [_size(k + 1, quiz.questions[k], made[k], answers[k], quiz.spare) for k in range(len(made))]
    # A lower bound, so that a hopeless request is not laid out first.
    refuse_past_formula_limit(
        sum((students + 3) * (s.orders * (s.room * (s.room + 9) // 2 + 24) + 50) for s in sizes)
    )
    other_marks = len(quiz.other_marks) + quiz.spare * _SPARE_OTHER_MARKS
    return Frame(Book(lang, quiz.title), quiz, made, sizes, students, other_marks)
