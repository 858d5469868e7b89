"""The command line beside the least that Python could do."""

import compileall
import csv
import sys
from pathlib import Path

import numpy as np

import xlgen
from benchmarks.measuring import KEY, XLGEN, answers, messy_answers, report, run
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.workbook import build
from xlgen.kinds import KINDS
from xlgen.ordering.question import Ordering

# Reads the same input, and writes the same output from rows that it already holds, off the clock.
CSV_ALONE = """
import csv, sys, time
rows = [*csv.reader(open(sys.argv[1], encoding="utf-8-sig", newline=""))]
started = time.perf_counter()
for source in sys.argv[3:]:
    for row in csv.reader(open(source, encoding="utf-8", newline="")):
        pass
with open(sys.argv[2], "w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows(rows)
print(time.perf_counter() - started, file=open(sys.argv[2], "w"))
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


MIXED_QUIZ = f"""
grades = {{ A = 80, B = 65, C = 0 }}
question = [
    {{ key = "{KEY}", points = 5, topic = "Reading" }},
    {{ key = "CADBE", points = 3, topic = "Reading" }},
    {{ kind = "choice", key = "B", topic = "Grammar" }},
    {{ kind = "choice", key = "D", topic = "Grammar" }},
    {{ kind = "choices", key = "B D", method = "right_minus_wrong", topic = "Grammar" }},
    {{ kind = "text", key = "because", topic = "Grammar" }},
    {{ kind = "number", key = 3.14, tolerance = 0.01 }},
]
"""


def _write(path: Path, columns: dict[str, list[str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    return path


def _people(count: int, seed: int = 1) -> dict[str, list[str]]:
    """In no order, so that no look-up is flattered."""
    numbers = np.random.default_rng(seed).permutation(count).tolist()
    return {"ID": [f"{number:06}" for number in numbers], "Name": [f"Student {number}" for number in numbers]}


def _class_file(path: Path, texts: list[str]) -> Path:
    return _write(path, _people(len(texts)) | {"Q1": texts})


def mixed_test(folder: Path, count: int) -> list[object]:
    """The arguments of `score --totals`, for seven questions of five kinds and a class list."""
    chance = np.random.default_rng(2)
    choices = ("ABCD", "ABCD", ["B, D", "B", "A, D", ""], ["because", "Because ", "so", "since", ""])
    cells = [answers(KEY, count), answers("ABCDE", count, " ")]
    cells += [chance.choice([*each], count).tolist() for each in choices]
    cells.append([f"{number:.2f}" for number in chance.normal(3.14, 0.1, count)])
    source = _write(
        folder / "class.csv", _people(count) | {f"Q{at}": each for at, each in enumerate(cells, 1)}
    )
    listed = _write(
        folder / "list.csv", _people(count, 3) | {"Class": [f"C{row // 40}" for row in range(count)]}
    )
    (folder / "quiz.toml").write_text(MIXED_QUIZ)
    return [source, "--quiz", folder / "quiz.toml", "--totals", "--class-list", listed]


def _beside_csv(folder: Path, what: str, arguments: list[object]) -> tuple[float, float]:
    marks, copy = folder / "marks.csv", folder / "copy.csv"
    ours, memory = run([*XLGEN, "score", *arguments, "-o", marks, "--force"], 3)
    if what:
        sources = [each for each in arguments if str(each).endswith(".csv")]
        command = [sys.executable, "-c", CSV_ALONE, marks, copy, *sources]
        theirs = min(run(command) and float(copy.read_text()) for _ in range(3))
        report(
            f"`xlgen score`, {what}",
            f"{ours:.2f} s, {memory:.0f} MB",
            f"{theirs:.2f} s",
            f"{ours / theirs:.1f}× the time",
        )
    return ours, memory


def _score(folder: Path, what: str, texts: list[str], *options: str) -> tuple[float, float]:
    return _beside_csv(folder, what, [_class_file(folder / "class.csv", texts), "--key", KEY, *options])


def _new(folder: Path, questions: int, students: int, *, compared: bool = True) -> tuple[float, float]:
    count, repeats = (
        build(Quiz([Ordering(KEY)] * questions, students=students), kinds=KINDS.values()).formula_count(),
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
        ("`xlgen score --totals`, 30 students, mixed kinds", ["score", *mixed_test(folder, 30)]),
    ):
        ours, _ = run([*XLGEN, *arguments], 10)
        report(what, f"{ours:.3f} s", f"{numpy:.3f} s", f"{ours / numpy:.1f}× the time")
    exam = answers(KEY, 500_000)
    _growth("`xlgen score`", _score(folder, "500,000 rows", exam), _score(folder, "", exam[:50_000]))
    _score(folder, "500,000 rows, `--methods all`", exam, "--methods", "all")
    _score(folder, "500,000 messy rows", messy_answers(500_000))
    _beside_csv(folder, "500,000 rows, `--totals`, mixed kinds, a class list", mixed_test(folder, 500_000))
    _new(folder, 1, 200)
    _new(folder, 1, 1000)
    _growth("`xlgen new`", _new(folder, 1, 5000, compared=False), _new(folder, 1, 500, compared=False))
    _new(folder, 5, 5000)
