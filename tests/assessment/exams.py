"""An invented term exam, with every kind of question, and three classes who sat it."""

import random

from xlgen.assessment.question import Version
from xlgen.assessment.quiz import OtherMark, Quiz
from xlgen.assessment.responses import Responses
from xlgen.assessment.versions import paper_numbers
from xlgen.assessment.workbook import build
from xlgen.kinds import KINDS
from xlgen.ordering.question import Ordering
from xlgen.short_answers.questions import Choice, Choices, Number, Text
from xlgen.students.people import People

QUIZ = Quiz(
    [
        Ordering("CADBE", points=5, topic="Reading", versions={"B": Version("DBEAC")}),
        Ordering("FBDAEC", points=3, method="mrs", rounding="halves", topic="reading"),
        Choice("B", points=2, topic="Words", versions={"B": Version("D", number=6)}),
        Choice("C", points=2, topic="Words", also_correct=["A"]),
        Choices("B D", points=3, method="right_minus_wrong", rounding="whole", topic="Words"),
        Text("because", topic="Grammar"),
        Number("3.14", tolerance=0.01),
    ],
    title="Term test",
    other_marks=[OtherMark("Summary", 10, "Writing")],
    grades={"B": 65, "A": 80, "C": 30},
    total_rounding="halves",
    attempt="best",
)


def workbook(quiz, responses=None, **options):
    return build(quiz, responses, kinds=KINDS.values(), **options)


def ready_made(questions=6, students=12, lang="en"):
    quiz = Quiz([Ordering(room=6)] * questions, students=students, spare=True, shared_rows=3 * students)
    return workbook(quiz, lang=lang)


def _answer(chance, question, version, skill):
    key = question.versions.get(version, Version()).key or question.key
    if chance.random() < 0.04:
        return chance.choice(["", "", "-", "?!"])
    if isinstance(question, Ordering):
        order = list(key)
        while chance.random() > skill:
            order.insert(chance.randrange(len(order)), order.pop(chance.randrange(len(order))))
        return "".join(order)
    wrong = {"text": ["since", "so"], "number": ["3", "3.2"], "choices": ["B", "A B D", "C"]}
    return key if chance.random() < skill else chance.choice(wrong.get(question.kind, "ABCD"))


def sitting(quiz=QUIZ, students=48, seed=0):
    """The class list and the responses: a few students are absent, answer twice, or are not on the list."""
    chance, papers = random.Random(seed), paper_numbers(quiz)
    listed = [(f"{n % 16 + 1:03}", f"Student {n + 1}", f"2-{'BCA'[n // 16 % 3]}") for n in range(students)]
    rows = [*chance.sample(listed, students - 2), ("99", "Visitor", "2-A")]
    rows += chance.sample(rows, 4)
    answers, versions = [[] for _ in quiz.questions], []
    for _ in rows:
        version, skill, is_absent = (
            chance.choice(quiz.versions),
            chance.uniform(0.25, 0.95),
            chance.random() < 0.05,
        )
        versions.append("" if chance.random() < 0.03 else chance.choice([version, f"form {version.lower()}"]))
        for question, place in zip(quiz.questions, papers[version], strict=True):
            code = chance.choice(["", "ABS.", "欠席"])
            answers[place].append(code if is_absent else _answer(chance, question, version, skill))
    sat = [any(cells[row] not in ("", "ABS.", "欠席") for cells in answers) for row in range(len(rows))]
    marks = [chance.choice([*range(3, 11), "７", "8,5", "90%", 6.5, None]) if each else None for each in sat]
    overrides = [chance.choice([1, "2.5", "80%", 7]) if chance.random() < 0.15 else None for _ in rows]
    ids, names, classes = zip(*rows, strict=True)
    people = People([each.lstrip("0") for each in ids], names, (), classes)
    others = {0: marks} if quiz.other_marks else {}
    ids, names, classes = zip(*listed, strict=True)
    return People(ids, names, (), classes), Responses(people, answers, versions, {0: overrides}, {}, others)
