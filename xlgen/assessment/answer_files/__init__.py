"""Teachers' files and forms' exports to a `ClassList`, and the marks back out as CSV."""

from xlgen.ordering.answer_files.account import repeated_students
from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.reading import Answers, read_answers

__all__ = ["Answers", "Choices", "read_answers", "repeated_students"]
