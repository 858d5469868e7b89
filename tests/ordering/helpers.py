import numpy as np

from tests.engines import compute
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.statuses import STATUSES
from xlgen.assessment.workbook import build
from xlgen.kinds import KINDS
from xlgen.stored.check import compare
from xlgen.students.people import People


def class_of(*answers, **columns):
    """A class with one list of answers for each question, the shorter ones padded with blanks."""
    count = max(map(len, answers))
    padded = [each if len(each) == count else [*each, *[None] * (count - len(each))] for each in answers]
    ids, names = [f"{row + 1:03}" for row in range(count)], [f"Student {row + 1}" for row in range(count)]
    return Responses(People(ids, names), padded, **columns)


def book_of(questions, responses, lang="en", **options):
    return build(
        Quiz(questions, **{"students": len(responses)} | options), responses, kinds=KINDS.values(), lang=lang
    )


def assert_agrees(values):
    verdict = compare(values)
    assert [str(difference) for difference in verdict.differences[:8]] == []
    assert verdict.compared > 0


def marked(folder, questions, responses, engine="libreoffice", lang="en", **options):
    """What an engine computes, once every status, value, mark, total and alpha is known to equal the reference."""
    values = compute(book_of(questions, responses, lang, **options), folder, engine)
    assert_agrees(values)
    return values


def statuses(values, question=1):
    return [None if code is None else STATUSES[code] for code in values.column(f"status_code_{question}")]


def beside_key(values, question):
    """What the Questions sheet says in a question's row."""
    sheet, address = values.names[f"key_{question}"]
    row = int(address.rpartition("$")[2]) - 1
    return " | ".join(str(cell) for (at, _), cell in values.sheets[sheet].items() if at == row)


def random_orders(labels, count, seed, separator=" "):
    """From nearly right to wholly shuffled, because long right runs never come by chance."""
    chance, orders = np.random.default_rng(seed), []
    for _ in range(count):
        order = list(labels)
        for _ in range(int(len(order) ** chance.uniform(-0.2, 1.5))):
            order.insert(chance.integers(len(order)), order.pop(chance.integers(len(order))))
        orders.append(separator.join(order))
    return orders


def scrambled(n, seed=0):
    return [str(label) for label in np.random.default_rng(seed).permutation(n) + 1]


def warnings_of(values):
    return [words for words in values.column("warnings") if words]


def type_in(book, name, value):
    """As a teacher would, with none of the checks that building a workbook makes."""
    cell = book.names[name]
    sheet = next(sheet for sheet in book.sheets if sheet.name == cell.sheet)
    column = next(column for table in sheet.tables for column in table.columns if column.col == cell.col)
    column.values = [*column.values, *[None] * column.table.rows][: column.table.rows]
    column.values[cell.row - column.table.first_row] = value
