"""A third engine, which shares no code with the other two, on every sheet that a teacher sees."""

from dataclasses import replace

import pytest

from templates.rebuild import TEMPLATES, quick_example
from tests.engines import assert_same_on_show, compute, iron_calc
from tests.ordering.helpers import assert_agrees
from xlgen.assessment.answer_files.reading import read_answers
from xlgen.assessment.quiz_file import load_quiz
from xlgen.assessment.workbook import build
from xlgen.kinds import KINDS


def every_option():
    found = read_answers(TEMPLATES / "every-option.csv", load_quiz(TEMPLATES / "every-option.toml", KINDS))
    return build(replace(found.quiz, students=10), found.responses, kinds=KINDS.values())


@pytest.mark.parametrize(
    "make", [lambda: quick_example("example", "en"), every_option], ids=["quick", "every option"]
)
def test_it_agrees_with_libreoffice(tmp_path, make):
    expected = compute(book := make(), tmp_path)
    assert expected.cell("mark_1") > 0
    assert_agrees(expected)
    assert_same_on_show(book, expected, iron_calc(tmp_path / "book.xlsx"))
