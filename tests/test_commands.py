"""xlgen new and check, and what every command does when it cannot finish."""

import os
import resource
import signal
import subprocess
import sys
import time
from itertools import batched
from pathlib import Path

import openpyxl
import pytest

from tests.assessment.files.conftest import Run
from tests.editing import edit
from tests.engines import compute, libre_office, write_to_compute
from tests.live import live_libreoffice
from tests.ordering.helpers import assert_agrees, book_of, class_of
from tests.ordering.spellings import by_question
from xlgen.assessment.responses import Responses
from xlgen.book import write
from xlgen.cli import main
from xlgen.ordering.question import Ordering
from xlgen.ordering.quick import quick_workbook
from xlgen.students.people import People

FORMAT_1 = Path(__file__).parent / "stored" / "format-1.xlsx"
XLGEN = [sys.executable, "-m", "xlgen"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: Run(main([*map(str, arguments)]), *capsys.readouterr())


def test_new_sizes_the_workings_to_the_key_and_names_the_places(run):
    assert run("new", "--key", "CADBE", "--key", "P12 P7 P9", "--students", 3, "-o", "quiz.xlsx").status == 0
    edit("quiz.xlsx", {"student_ids": "007", "answers_1": "cdabe", "answers_2": "p7 p12 p9"})
    values = libre_office(Path("quiz.xlsx"))
    assert [values.block(f"pairs_{number}")[0] for number in (1, 2)] == [
        [1, 1, 1, 1, 0, 1, 1, 1, 1, 1],
        [0, 1, 1],
    ]
    assert values.column("total_marks") == [pytest.approx(0.9 + 2 / 3), None, None]


def test_an_existing_file_is_never_lost(run):
    Path("quiz.xlsx").write_text("precious")
    assert "--force" in run("new", "--key", "BA", "-o", "quiz.xlsx").err
    assert run("new", "--key", "AAB", "-o", "quiz.xlsx", "--force").status == 2
    Path("~$quiz.xlsx").touch()
    assert "open in another program" in run("new", "--key", "BA", "-o", "quiz.xlsx", "--force").err
    assert Path("quiz.xlsx").read_text() == "precious"
    assert sorted(path.name for path in Path().iterdir()) == ["quiz.xlsx", "~$quiz.xlsx"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--key", "AABCD"], "Question 1: A is in the key"),
        (["--key", "AABCD", "--lang", "ja"], "問1：A が正答"),
        (["--key", "BA", "-o", "none/quiz.xlsx"], "does not exist"),
        (["--key", "BA", "-o", "quiz.csv"], "writes .xlsx"),
        (["--key", "BA", "--students", "many"], "xlgen new --help"),
        (["--key", "BA", "--students", 5001], "5000 students"),
        (["--key", " ".join(map(str, range(101)))], "limit is 100"),
        (["--key", "BA"] * 201, "200 questions"),
        (["--key", " ".join(map(str, range(100))), "--students", 3000], "limit is 10,000,000"),
        (["--key", "ABCDEFGHIJ"] * 20 + ["--students", 5000], "limit is 10,000,000"),
    ],
    ids=range(10),
)
def test_a_refusal_is_quick_and_names_the_cause(tmp_path, arguments, reason):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (3, 3))
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))

    command = [*XLGEN, "new", "-o", "quiz.xlsx", *map(str, arguments)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n"), [*tmp_path.iterdir()]) == (2, 1, [])
    assert reason in done.stderr


def test_every_spelling_through_a_filled_workbook_and_the_command(run):
    questions, cases = zip(*by_question(), strict=True)
    write(book_of(questions, class_of(*([case[0] for case in each] for each in cases))), Path("filled.xlsx"))
    marked = run("score", "filled.xlsx", "--methods", "lm")
    rows = [
        (status, int(lm) if lm else None) for status, lm in zip(marked["status"], marked["lm"], strict=True)
    ]
    for number, each in enumerate(cases):
        assert rows[number :: len(cases)][: len(each)] == [(status, lm) for _, status, lm in each]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_new_workbook_keeps_which_attempt_was_never_handed_in(run, lang):
    Path("class.csv").write_text("ID,Completed,Response 1\n1,1 May,B;D;A;C\n1,-,C;A;D;B\n")
    run("new", "--key", "BDAC", "--answers", "class.csv", "--students", 3, "--lang", lang, "-o", "q.xlsx")
    values = libre_office(Path("q.xlsx"))
    assert values.column("student_counted")[:2] == [1, 0]
    assert_agrees(values)


def test_check_catches_a_planted_value_and_nothing_else(run):
    book = quick_workbook(Ordering("CADBE"), class_of(["CDABE", "CDAB"]), students=3)
    results = compute(book, Path()).sheets
    results[book.names["mark_1"].sheet][book.names["mark_1"].top, book.names["mark_1"].left] = 0.5
    write(book, Path("planted.xlsx"), results)
    checked = run("check", "planted.xlsx")
    assert checked.status == 1
    assert "the file stores 0.5, but its formula gives 0.9" in checked.out
    assert "differences: 1." in checked.out


def test_check_says_what_it_cannot_check(run, monkeypatch):
    openpyxl.Workbook().save("other.xlsx")
    Path("broken.xlsx").write_bytes(FORMAT_1.read_bytes()[:5000])
    assert "not a marking workbook" in run("check", "other.xlsx").err
    assert "broken.xlsx" in run("check", "broken.xlsx").err
    monkeypatch.setenv("XLGEN_SOFFICE", "no-such-program")
    assert "LibreOffice was not found" in run("check", FORMAT_1).err


def test_check_names_a_stray_cell_in_the_far_corner_as_the_cause(run, monkeypatch):
    # LibreOffice would take half a minute to save the million rows.
    monkeypatch.setattr("xlgen.stored.check.convert", lambda path, _: path)
    write(quick_workbook(Ordering("BA"), students=2), Path("far.xlsx"))
    assert (
        "Marks sheet has a stray cell" in run("check", edit(Path("far.xlsx"), {"Marks!XFD1048576": "x"})).err
    )


def test_users_text_stays_text_in_every_sheet(tmp_path):
    question = Ordering("B A", title="=1+1", items={"A": '=HYPERLINK("x")', "B": "@y"})
    pupils = Responses(People(["+81"], ["=SUM(1,1)"], classes=["-1"]), [["A B"]])
    values = compute(book_of([question], pupils, title="=2+2"), tmp_path)
    assert values.block("gradebook_rows")[0][:5] == ["=SUM(1,1)", "+81", "-1", None, 0]
    handout = " ".join(map(str, values.sheets["Handout"].values()))
    assert "=2+2" in handout
    assert '=HYPERLINK("x")' in handout


@pytest.mark.parametrize(
    "arguments",
    [["new", "--key", "CADBE", "-o", "old.xlsx"], ["score", "class.csv", "--key", "CADBE", "-o", "old.csv"]],
)
def test_a_full_disk_is_one_line_and_leaves_the_old_file_whole(tmp_path, arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    (tmp_path / "class.csv").write_text("Q1\n" + "CADBE\n" * 5_000)
    (tmp_path / arguments[-1]).write_text("precious")
    command, scratch = (
        [*XLGEN, *arguments, "--force"],
        {"TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
    )
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=cap, env=os.environ | scratch
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    assert "File too large" in done.stderr.splitlines()[-1]
    assert done.stderr.count("File too large") == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.csv", arguments[-1]]
    assert (tmp_path / arguments[-1]).read_text() == "precious"


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing_behind(tmp_path, sign):
    (tmp_path / "old.xlsx").write_text("precious")
    command = [*XLGEN, "new", *["--key", "ABCDEFGHIJ"] * 3, "--students", "3000", "-o", "old.xlsx", "--force"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        # A shell may have told a background job to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Until the scratch folder is in use.
        while process.poll() is None and not [*tmp_path.glob("xlgen-*/*")]:
            time.sleep(0.01)
        process.send_signal(sign)
        assert (process.stderr.read(), process.wait()) == ("Stopped. No file was changed.\n", 130)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.xlsx": "precious"}


@pytest.mark.parametrize("locale", ["de-DE", "ja-JP"])
def test_other_locales_give_the_same_marks(tmp_path, locale):
    parts = [(own, some) for own, cases in by_question()[:6] for some in batched(cases, 10, strict=False)]
    questions, answers = [own for own, _ in parts], [[case[0] for case in some] for _, some in parts]
    pupils = class_of(*answers, overrides={0: ["0,5", *[None] * (len(answers[0]) - 1)]})
    path = write_to_compute(book_of(questions, pupils), tmp_path / "book.xlsx")
    with live_libreoffice(locale) as office:
        values = libre_office(path, office)
    assert_agrees(values)
    assert values.column("mark_1")[0] == 0.5
