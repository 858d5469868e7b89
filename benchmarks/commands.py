"""The command line beside the least that Python could do."""

import compileall
import csv
import sys
from pathlib import Path

from xlgen.ordering.quiz import Question, Quiz
from xlgen.ordering.workbook import build

import xlgen
from benchmarks.measuring import KEY, XLGEN, answers, class_list, messy_answers, report, run

# Reads the same input, and writes the same output from rows that it already holds, off the clock.
CSV_ALONE = """
import csv, sys, time
rows = [*csv.reader(open(sys.argv[2], encoding="utf-8-sig", newline=""))]
started = time.perf_counter()
for row in csv.reader(open(sys.argv[1], encoding="utf-8", newline="")):
    pass
with open(sys.argv[3], "w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows(rows)
print(time.perf_counter() - started, file=open(sys.argv[3], "w"))
"""
XLSXWRITER_ALONE = """
import sys, xlsxwriter
rows, count = int(sys.argv[2]), int(sys.argv[3])
with xlsxwriter.Workbook(sys.argv[1], {"constant_memory": True}) as workbook:
    sheet = workbook.add_worksheet()
    for row in range(rows):
        formula = f"IF(A{row + 1}<B{row + 1},1,0)"
        for col in range(count // rows):
            sheet.write_formula(row, col + 2, formula, None, "")
"""


def _class_file(path: Path, texts: list[str]) -> Path:
    students = class_list(texts)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("ID", "Name", "Q1"), *zip(students.ids, students.names, texts, strict=True)]
        )
    return path


def _score(folder: Path, what: str, texts: list[str], *options: str) -> tuple[float, float]:
    source, marks, copy = _class_file(folder / "class.csv", texts), folder / "marks.csv", folder / "copy.csv"
    ours, memory = run([*XLGEN, "score", source, "--key", KEY, *options, "-o", marks, "--force"], 3)
    if what:
        theirs = min(
            run([sys.executable, "-c", CSV_ALONE, source, marks, copy]) and float(copy.read_text())
            for _ in range(3)
        )
        report(
            f"`xlgen score`, {what}",
            f"{ours:.2f} s, {memory:.0f} MB",
            f"{theirs:.2f} s",
            f"{ours / theirs:.1f}× the time",
        )
    return ours, memory


def _new(folder: Path, questions: int, students: int, *, compared: bool = True) -> tuple[float, float]:
    count, repeats = (
        build(Quiz([Question(KEY)] * questions, students=students)).formula_count(),
        3 if students < 2000 else 1,
    )
    command = [
        *XLGEN,
        "new",
        *["--key", KEY] * questions,
        "--students",
        students,
        "-o",
        folder / "new.xlsx",
        "--force",
    ]
    ours, memory = run(command, repeats)
    if compared:
        theirs, _ = run(
            [sys.executable, "-c", XLSXWRITER_ALONE, folder / "bare.xlsx", students, count], repeats
        )
        report(
            f"`xlgen new`, {count:,} formulas",
            f"{ours:.1f} s, {memory:.0f} MB",
            f"{theirs:.1f} s",
            f"{ours / theirs:.2f}× the time",
        )
    return ours, memory


def _growth(what: str, large: tuple[float, float], small: tuple[float, float]) -> None:
    report(
        f"{what}, ten times the students",
        f"{large[0]:.2f} s",
        f"{small[0]:.2f} s",
        f"{large[0] / small[0]:.1f}×; memory {large[1] / small[1]:.1f}×",
    )


def measure(folder: Path) -> None:
    # As pip does on installing.
    compileall.compile_dir(Path(xlgen.__file__).parent, quiet=1)
    numpy, _ = run([sys.executable, "-c", "import numpy"], 10)
    small = _class_file(folder / "thirty.csv", answers(KEY, 30))
    for what, arguments in (
        ("`xlgen --help`", ["--help"]),
        ("`xlgen score`, 30 students", ["score", small, "--key", KEY]),
    ):
        ours, _ = run([*XLGEN, *arguments], 10)
        report(what, f"{ours:.3f} s", f"{numpy:.3f} s", f"{ours / numpy:.1f}× the time")
    exam = answers(KEY, 500_000)
    _growth("`xlgen score`", _score(folder, "500,000 rows", exam), _score(folder, "", exam[:50_000]))
    _score(folder, "500,000 rows, `--methods all`", exam, "--methods", "all")
    _score(folder, "500,000 messy rows", messy_answers(500_000))
    _new(folder, 1, 200)
    _new(folder, 1, 1000)
    _growth("`xlgen new`", _new(folder, 1, 5000, compared=False), _new(folder, 1, 500, compared=False))
    _new(folder, 5, 5000)
