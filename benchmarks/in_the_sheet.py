"""Workbooks in a running LibreOffice, beside the paper's layout."""

from itertools import combinations, pairwise
from pathlib import Path

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

import xlgen
from benchmarks.measuring import KEY, answers, class_list, messy_answers, report
from tests.live import Live, live_libreoffice
from xlgen.book import write
from xlgen.ordering.quiz import Question, Quiz
from xlgen.ordering.workbook import build

READY_MADE = Path(__file__).parents[1] / "generated" / "ordering.xlsx"


def write_subset_layout(path: Path, texts: list[str]) -> None:
    """MRS alone: a column for each item's place, one for each subset of two or more, and their maximum."""
    places = [xl_col_to_name(1 + item) + "{0}" for item in range(len(KEY))]
    formulas = [f'FIND("{label}",A{{0}})' for label in KEY]
    for size in range(2, len(KEY) + 1):
        for subset in combinations(places, size):
            formulas.append(f"IF(AND({','.join(f'{a}<{b}' for a, b in pairwise(subset))}),{size - 1},0)")
    formulas.append(f"MAX({xl_col_to_name(len(KEY) + 1)}{{0}}:{xl_col_to_name(len(formulas))}{{0}})")
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Subsets")
        for row, text in enumerate(texts):
            sheet.write_string(row, 0, text)
            for col, formula in enumerate(formulas, start=1):
                sheet.write_formula(row, col, formula.format(row + 1), None, "")
        workbook.define_name(
            "mrs_1", f"=Subsets!${xl_col_to_name(col)}$1:${xl_col_to_name(col)}${len(texts)}"
        )


def _recalculation(live: Live, path: Path, texts: list[str], key: str = KEY) -> float:
    live.open(path)
    times = []
    for _ in range(5):
        live.recalculate()
        times.append(live.seconds)
    found = [-1 if value == "" else value for value in live.column("mrs_1")]
    if found != [value if value == value else -1 for value in xlgen.score(texts, key)["mrs"]]:
        raise RuntimeError(f"{path.name} computed the wrong MRS")
    return min(times)


def _ours(live: Live, folder: Path, texts: list[str], key: str = KEY) -> tuple[float, float]:
    path = folder / "ours.xlsx"
    write(build(Quiz([Question(key)], students=len(texts)), class_list(texts)), path)
    return _recalculation(live, path, texts, key), path.stat().st_size / 1e6


def _delay(live: Live, place: str, values: list[str]) -> float:
    """The median time from an edit until the marks and the reports are all up to date."""
    times = []
    for value in values:
        live.type(place, value)
        times.append(live.seconds)
        for name in ("total_marks", "report_item_rest_1", "method_correlations", "slips", "gradebook_rows"):
            live.get(name)
            times[-1] += live.seconds
    return sorted(times)[len(times) // 2]


def _ready_made(live: Live, folder: Path, students: int) -> None:
    live.open(READY_MADE)
    pasted = class_list(*(answers(KEY, students, seed=seed) for seed in range(3)))
    for number in (1, 2, 3):
        live.type(f"key_{number}", KEY)
    live.paste("student_ids", [*zip(pasted.ids, pasted.names, *pasted.answers, strict=True)])
    delay = _delay(live, "Answers!C3", answers(KEY, 5, seed=9))
    live.save(folder / "filled.xlsx")
    live.open(folder / "filled.xlsx")
    report(f"Ready-made workbook, {students} students: open", f"{live.seconds:.1f} s")
    report(f"Ready-made workbook, {students} students: one edit", f"{delay:.2f} s")


def measure(folder: Path) -> None:
    texts = answers(KEY, 1000)
    write_subset_layout(folder / "subsets.xlsx", texts)
    with live_libreoffice() as live:
        theirs, their_size = (
            _recalculation(live, folder / "subsets.xlsx", texts),
            (folder / "subsets.xlsx").stat().st_size / 1e6,
        )
        ours, size = _ours(live, folder, texts)
        report(
            "Full recalculation, 1,000 answers, n = 10",
            f"{ours:.2f} s",
            f"{theirs:.2f} s",
            f"{theirs / ours:.1f}× faster",
        )
        report("Its file", f"{size:.1f} MB", f"{their_size:.1f} MB", f"{size / their_size:.2f} of the size")
        report("The same, messy answers", f"{_ours(live, folder, messy_answers(1000))[0]:.2f} s")
        labels = [str(label) for label in range(30, 0, -1)]
        report(
            "The same, n = 30",
            f"{_ours(live, folder, answers(labels, 1000, ' '), ' '.join(labels))[0]:.2f} s",
        )
        small, large = (_ours(live, folder, answers(KEY, count))[0] for count in (500, 5000))
        report(
            "Recalculation, 5,000 students against 500",
            f"{large:.2f} s",
            f"{small:.2f} s",
            f"{large / small:.1f}×",
        )
        live.open(READY_MADE)
        report("Ready-made workbook, as shipped: open", f"{live.seconds:.1f} s")
        for students in (35, 200):
            _ready_made(live, folder, students)
