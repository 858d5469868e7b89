"""The checks of a question's settings that are the same for every kind."""

from functools import cache
from typing import Literal, get_args, get_origin, get_type_hints

from xlgen.assessment import limits
from xlgen.assessment.question import Question, QuestionKind
from xlgen.errors import XlgenError


@cache
def setting_choices(kind: QuestionKind) -> dict[str, tuple[str, ...]]:
    """The settings that take one of a few words, and those words."""
    return {
        setting: get_args(option)
        for setting, hint in get_type_hints(kind).items()
        for option in (hint, *get_args(hint))
        if get_origin(option) is Literal
    }


def check_settings(question: Question) -> None:
    """Refuse what is wrong whatever the key."""
    if question.method and question.method not in question.methods:
        known = ", ".join(question.methods) or "-"
        raise XlgenError("question.not_a_marking_method", name=question.method, known=known)
    for setting, allowed in setting_choices(type(question)).items():
        if (value := getattr(question, setting)) not in (None, *allowed):
            raise XlgenError("question.not_a_choice", setting=setting, value=value, known=", ".join(allowed))
    if not 0 < question.points <= limits.MAX_POINTS:
        raise XlgenError("question.points")
    if len(question.also_correct) >= limits.MAX_ORDERS:
        raise XlgenError("question.too_many_orders", limit=limits.MAX_ORDERS)
    if not all(0 < further.credit <= 1 for further in question.further_answers):
        raise XlgenError("question.credit")
