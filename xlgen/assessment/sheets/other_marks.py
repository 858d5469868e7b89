"""Parts of a mixed test that the teacher marks herself."""

from dataclasses import dataclass

from xlgen.book import Cell
from xlgen.formula import cases, flag, fn, when
from xlgen.ordering.limits import MAX_POINTS
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.questions import QuestionsSheet
from xlgen.ordering.sheets.text_steps import as_number


@dataclass(frozen=True)
class OtherPart:
    name: Cell
    maximum: Cell
    in_use: Cell
    problem: Cell


def other_part(work: Workings, questions: QuestionsSheet, index: int) -> OtherPart:
    frame, typed = work.frame, questions.others[index]
    label = frame.text("common.other", number=index + 1)
    own_name = fn.IFERROR(fn.TRIM(typed.title & ""), "")
    name = work.step("other_name", fn.IF(own_name.eq(""), label, own_name), part=label)
    in_use = work.step("other_in_use", flag(fn.IFERROR(fn.TRIM(typed.points & ""), "").ne("")), part=label)
    maximum = work.step("other_maximum", fn.IF(in_use, as_number(typed.points, 0), 0), part=label)
    is_bad = fn.AND(in_use, fn.OR(maximum <= 0, maximum > MAX_POINTS))
    problem = work.step("other_problem", when(is_bad, frame.say("ordering.setting.points")), part=label)
    typed.check.content = cases(
        (problem.ne(""), problem), (in_use, frame.say("questions.other_ready")), otherwise=""
    )
    questions.flag_problem(typed.check, work.step("has_problem", flag(problem.ne(""))))
    return OtherPart(name, maximum, in_use, problem)
