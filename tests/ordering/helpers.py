from pathlib import Path

import numpy as np

from tests.engines import compute
from xlgen.ordering.check import compare
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.parsing import STATUSES
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.workbook import build


def class_of(*answers, **columns):
    """A class with one list of answers for each question, the shorter ones padded with blanks."""
    count = max(map(len, answers))
    padded = [each if len(each) == count else [*each, *[None] * (count - len(each))] for each in answers]
    ids, names = [f"{row + 1:03}" for row in range(count)], [f"Student {row + 1}" for row in range(count)]
    return ClassList(**{"ids": ids, "names": names, "answers": padded} | columns)


def book_of(questions, class_list, lang="en", **options):
    return build(Quiz(questions, **{"students": len(class_list)} | options), class_list, lang)


def assert_agrees(values):
    verdict = compare(values, Path("book.xlsx"))
    assert [str(difference) for difference in verdict.differences[:8]] == []
    assert verdict.compared > 0


def marked(folder, questions, class_list, engine="libreoffice", lang="en", **options):
    """What an engine computes, once every status, value, mark, total and alpha is known to equal the reference."""
    values = compute(book_of(questions, class_list, lang, **options), folder, engine)
    assert_agrees(values)
    return values


def statuses(values, question=1):
    return [STATUSES[code] for code in values.column(f"status_code_{question}")]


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
