"""Teachers' files and forms' exports to a `ClassList`, and the marks back out as CSV."""

from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.reading import Answers, read_answers, repeated_students

__all__ = ["Answers", "Choices", "read_answers", "repeated_students"]
