"""Workbooks in a running LibreOffice, beside the release's and beside the paper's layout."""

import csv
import subprocess
from collections.abc import Sequence
from itertools import combinations, pairwise
from pathlib import Path
from statistics import median

import numpy as np
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

import xlgen
from benchmarks.measuring import KEY, XLGEN, answers, messy_answers, report, run
from benchmarks.release import CHECKOUT, Release
from tests.live import Live, live_libreoffice
from xlgen.recalc import find_libreoffice

# What a teacher could be looking at, in the release and now.
MARKS = ("total_marks",)
REPORTS = (*MARKS, "Report!A1:T60", "alpha_lm", "method_correlations", "gradebook_rows")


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


def _rows(columns: Sequence[list[str]]) -> list[tuple[str, ...]]:
    """IDs are in no order, so that no look-up is flattered."""
    numbers = np.random.default_rng(1).permutation(len(columns[0])).tolist()
    return [
        (f"{number:06}", f"Student {number}", *row) for number, *row in zip(numbers, *columns, strict=True)
    ]


def _made(command: Sequence[object], path: Path, columns: Sequence[list[str]]) -> Path:
    """A workbook from `xlgen new`, with a question for each column of answers."""
    with path.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("ID", "Name", *(f"Q{at + 1}" for at in range(len(columns)))), *_rows(columns)]
        )
    options = ["--answers", path.with_suffix(".csv"), "--students", len(columns[0]), "--force", "-o", path]
    subprocess.run(
        [*map(str, (*command, "new", *["--key", KEY] * len(columns), *options))],
        check=True,
        capture_output=True,
    )
    return path


def _opening(live: Live, path: Path, names: Sequence[str] = (), repeats: int = 3) -> float:
    """Until the named results can be read."""
    times = []
    for _ in range(repeats):
        live.close()
        live.open(path)
        times.append(live.seconds + _reading(live, names))
    return min(times)


def _reading(live: Live, names: Sequence[str]) -> float:
    return sum((live.get(name), live.seconds)[1] for name in names)


def _recalculation(live: Live, path: Path, texts: list[str]) -> float:
    live.open(path)
    seconds = min((live.recalculate(), live.seconds)[1] for _ in range(3))
    found = [-1 if value == "" else value for value in live.column("mrs_1")]
    if found != np.nan_to_num(xlgen.score(texts, KEY)["mrs"], nan=-1).tolist():
        raise RuntimeError(f"{path.name} computed the wrong MRS")
    return seconds


def _edit(live: Live, names: Sequence[str], key: str = KEY) -> float:
    """The median time from a changed answer until the named results are up to date."""
    _reading(live, names)
    return median(
        (live.type("answers_1", text), live.seconds + _reading(live, names))[1]
        for text in answers(key, 5, seed=9)
    )


def _beside(what: str, ours: float, theirs: float, unit: str = "s") -> None:
    report(what, f"{ours:.2f} {unit}", f"{theirs:.2f} {unit}", f"{ours / theirs:.2f}")


def _megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


def _recalculations(live: Live, folder: Path, release: Release) -> None:
    for what, texts in (("clean", answers(KEY, 1000)), ("messy", messy_answers(1000))):
        paths = [
            _made(command, folder / f"{at}.xlsx", [texts])
            for at, command in enumerate((XLGEN, [release.xlgen]))
        ]
        ours, theirs = (_recalculation(live, path, texts) for path in paths)
        _beside(f"Full recalculation, 1,000 {what} answers of 10 items", ours, theirs)
        if what == "clean":
            _beside("Its file", *map(_megabytes, paths), unit="MB")
            write_subset_layout(subsets := folder / "subsets.xlsx", texts)
            _beside(
                "The same, against the paper's way to MRS alone", ours, _recalculation(live, subsets, texts)
            )


def _filled(live: Live, path: Path, students: int) -> list[float]:
    live.open(path)
    for number in (1, 2, 3):
        live.type(f"key_{number}", KEY)
    rows = _rows([answers(KEY, students, seed=seed) for seed in range(3)])
    for name, column in zip(
        ("student_ids", "student_names", "answers_1", "answers_2", "answers_3"),
        zip(*rows, strict=True),
        strict=True,
    ):
        live.paste(name, [[cell] for cell in column])
    return [_edit(live, names) for names in (MARKS, REPORTS)]


def _ready_made(live: Live, folder: Path, release: Release) -> None:
    # A copy, since LibreOffice leaves lock files beside what it opens.
    generated = (CHECKOUT / "generated").copy_into(folder)
    paths = generated / "ordering.xlsx", release.source / "generated/ordering.xlsx"
    ours, their_opening = (_opening(live, path) for path in paths)
    _beside("`ordering.xlsx`: opening", ours, their_opening)
    _beside("Its file", *map(_megabytes, paths), unit="MB")
    for students in (200, 35):
        own, theirs = (_filled(live, path, students) for path in paths)
        for what, *times in zip(("the marks", "every report"), own, theirs, strict=True):
            _beside(f"One edit, 3 questions, {students} students: {what}", *times)
    _beside(
        "`quick.xlsx`: opening, against the release's `ordering.xlsx`",
        _opening(live, generated / "quick.xlsx"),
        their_opening,
    )
    live.type("key_1", KEY)
    live.paste("student_names", [row[1:] for row in _rows([answers(KEY, 35)])])
    _beside("One edit in it, 35 students", _edit(live, ("mark_1", "move_1", "pairs_1")), theirs[1])
    report("`example.xlsx`: opening", f"{_opening(live, generated / 'example.xlsx', MARKS):.2f} s")
    for what, names in (("the marks", MARKS), ("every report", REPORTS)):
        report(f"One edit in it: {what}", f"{_edit(live, names, 'ABCDEF'):.2f} s")


def _large(live: Live, folder: Path, release: Release) -> None:
    columns, figures = [answers(KEY, 200, seed=seed) for seed in range(50)], []
    for command in (XLGEN, [release.xlgen]):
        path = _made(command, folder / "large.xlsx", columns)
        opening, edit = _opening(live, path, MARKS, repeats=1), _edit(live, MARKS)
        live.close()
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        _, memory = run(
            [
                find_libreoffice(),
                profile,
                "--headless",
                "--convert-to",
                "csv",
                "--outdir",
                folder / "out",
                path,
            ]
        )
        figures.append((opening, edit, memory / 1000))
    for what, unit, *both in zip(("opening", "one edit", "memory"), ("s", "s", "GB"), *figures, strict=True):
        _beside(f"50 questions of 10 items, 200 students: {what}", *both, unit=unit)


def _growth(live: Live, folder: Path) -> None:
    def seconds(students: int, questions: int) -> float:
        columns = [answers(KEY, students, seed=seed) for seed in range(questions)]
        return _recalculation(
            live, _made(XLGEN, folder / f"{students}x{questions}.xlsx", columns), columns[0]
        )

    _beside("Full recalculation, 3,000 students against 300", seconds(3000, 1), seconds(300, 1))
    _beside("Full recalculation, 20 questions against 2, for 100 students", seconds(100, 20), seconds(100, 2))


def measure(folder: Path, release: Release) -> None:
    with live_libreoffice() as live:
        _ready_made(live, folder, release)
        _recalculations(live, folder, release)
        _growth(live, folder)
        _large(live, folder, release)
