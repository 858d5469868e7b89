"""Which version a student sat, and where each question stands on its paper."""

from collections.abc import Sequence

from xlgen.assessment.question import VERSIONS
from xlgen.assessment.quiz import Quiz
from xlgen.errors import XlgenError
from xlgen.spelling.folding import folded, replace_all

# What may stand beside a version's letter or number, once the cell is folded.
VERSION_FILLERS = ("version", "ver", "form", "test", "バージョン", "問題", "用紙", "版", "型", *" .()")

_LETTERS = {name: letter for at, letter in enumerate(VERSIONS, 1) for name in (letter.lower(), str(at))}


def version_letters(cells: Sequence[str]) -> list[str]:
    """B for `b`, `Ｂ`, `Form B` or 2, and nothing for a cell that names no version."""
    fillers = [(word, "") for word in VERSION_FILLERS]
    letters = {cell: _LETTERS.get(replace_all(folded(cell), fillers), "") for cell in set(cells)}
    return list(map(letters.__getitem__, cells))


def paper_numbers(quiz: Quiz) -> dict[str, list[int]]:
    """For each version, every question's index on its paper. Those without a number fill the gaps in order."""
    count, papers = len(quiz.questions), {}
    for letter in quiz.versions:
        versions = (question.versions.get(letter) for question in quiz.questions)
        numbers = [version.number if version else None for version in versions]
        for number in numbers:
            if number is not None and (not 0 < number <= count or numbers.count(number) > 1):
                raise XlgenError("question.version_number", version=letter, number=number, count=count)
        gaps = (number for number in range(1, count + 1) if number not in numbers)
        papers[letter] = [(number or next(gaps)) - 1 for number in numbers]
    return papers
