"""xlgen new, check and handout, and filled workbooks read back."""

import csv
import io
import resource
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from xlgen.ordering.quiz import Question

from tests.ordering.helpers import assert_agrees, book_of, class_of
from tests.ordering.spellings import by_question
from xlgen.book import write
from xlgen.cli import main
from xlgen.recalc import ALWAYS_RECALCULATE, computed_results, recalculate

FORMAT_1 = Path(__file__).with_name("format-1.xlsx")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = main([*map(str, arguments)])
        return status, *capsys.readouterr()

    return command


def rows_of(printed):
    return [*csv.DictReader(io.StringIO(printed))]


def test_new_sizes_the_workings_to_the_key_and_names_the_places(run):
    assert run("new", "--key", "CADBE", "--key", "P12 P7 P9", "--students", 3, "-o", "quiz.xlsx")[0] == 0
    workbook = openpyxl.load_workbook("quiz.xlsx")
    for name, value in {"student_ids": "007", "answers_1": "cdabe", "answers_2": "p7 p12 p9"}.items():
        ((sheet, address),) = workbook.defined_names[name].destinations
        workbook[sheet][address][0][0].value = value
    workbook.save("quiz.xlsx")
    values = recalculate(Path("quiz.xlsx"))
    assert [values.block(f"pairs_{number}")[0] for number in (1, 2)] == [
        [1, 1, 1, 1, 0, 1, 1, 1, 1, 1],
        [0, 1, 1],
    ]
    assert values.column("total_marks") == [pytest.approx(0.9 + 2 / 3), None, None]


def test_an_existing_file_is_never_lost(run):
    Path("quiz.xlsx").write_text("precious")
    assert "--force" in run("new", "--key", "BA", "-o", "quiz.xlsx")[2]
    assert run("new", "--key", "AAB", "-o", "quiz.xlsx", "--force")[0] == 2
    Path("~$quiz.xlsx").touch()
    assert "open in another program" in run("new", "--key", "BA", "-o", "quiz.xlsx", "--force")[2]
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
        (["--key", "BA"] * 51, "50 questions"),
        (["--key", " ".join(map(str, range(100))), "--students", 1000], "limit is 5,000,000"),
        (["--key", "ABCDEFGHIJ"] * 6 + ["--students", 5000], "limit is 5,000,000"),
    ],
    ids=range(10),
)
def test_a_refusal_is_quick_and_names_the_cause(tmp_path, arguments, reason):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (3, 3))
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))

    command = [sys.executable, "-m", "xlgen", "new", "-o", "quiz.xlsx", *map(str, arguments)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n"), [*tmp_path.iterdir()]) == (2, 1, [])
    assert reason in done.stderr


def test_every_spelling_through_a_filled_workbook_and_the_command(run):
    questions, cases = zip(*by_question(), strict=True)
    write(book_of(questions, class_of(*([case[0] for case in each] for each in cases))), Path("filled.xlsx"))
    rows = rows_of(run("score", "filled.xlsx", "--methods", "lm")[1])
    for number, each in enumerate(cases):
        found = [(row["status"], int(row["lm"]) if row["lm"] else None) for row in rows[number :: len(cases)]]
        assert found[: len(each)] == [(status, lm) for _, status, lm in each]


def test_check_passes_a_sound_workbook_and_catches_a_planted_value(run):
    book = book_of([Question("CADBE")], class_of(["CDABE", "CDAB"]))
    results = computed_results(book)
    write(book, Path("sound.xlsx"), results)
    assert run("check", "sound.xlsx")[0] == 0
    results["Marks"][book.names["mark_1"].top, book.names["mark_1"].left] = 0.5
    write(book, Path("planted.xlsx"), results)
    status, printed, _ = run("check", "planted.xlsx")
    assert status == 1
    assert "mark_1: the file stores 0.5, but its formula gives 0.9" in printed


def test_check_says_what_it_cannot_check(run, monkeypatch):
    openpyxl.Workbook().save("other.xlsx")
    Path("broken.xlsx").write_bytes(FORMAT_1.read_bytes()[:5000])
    assert "not an ordering workbook" in run("check", "other.xlsx")[2]
    assert "broken.xlsx" in run("check", "broken.xlsx")[2]
    monkeypatch.setenv("XLGEN_SOFFICE", "no-such-program")
    assert "LibreOffice was not found" in run("check", FORMAT_1)[2]


def test_a_workbook_of_format_1_moves_whole_to_a_bigger_one(run):
    """The file is kept as that release wrote it, and is never rebuilt."""
    before = run("score", FORMAT_1, "--methods", "all")[1]
    assert [float(row["mark"]) for row in rows_of(before)[:7]] == pytest.approx([5, 3, 2, 1, 5, 3 * 4 / 7, 2])
    assert (
        run(
            "new",
            "--quiz",
            FORMAT_1,
            "--answers",
            FORMAT_1,
            "--students",
            9,
            "--lang",
            "ja",
            "-o",
            "big.xlsx",
        )[0]
        == 0
    )
    assert run("score", "big.xlsx", "--methods", "all")[1] == before
    assert run("check", "big.xlsx")[0] == run("check", FORMAT_1)[0] == 0
    assert "answers to question 2" in run("score", FORMAT_1, "--key", "CADBE")[2]


def test_users_text_stays_text_in_every_sheet(tmp_path):
    question = Question("B A", title="=1+1", items={"A": '=HYPERLINK("x")', "B": "@y"})
    pupils = class_of(["A B"], names=["=SUM(1,1)"], ids=["+81"], classes=["-1"])
    write(book_of([question], pupils, title="=2+2"), tmp_path / "book.xlsx")
    values = recalculate(tmp_path / "book.xlsx")
    assert values.block("gradebook_rows")[0][:4] == ["=SUM(1,1)", "+81", "-1", 0]
    assert values.block("handout_lines")[1] == ["A", '=HYPERLINK("x")']
    assert values.sheets["Handout"][0, 0] == "=2+2"


@pytest.mark.parametrize("locale", ["de-DE", "fr-FR", "ja-JP"])
def test_other_locales_give_the_same_marks(tmp_path, locale):
    questions, cases = zip(*by_question()[:6], strict=True)
    answers = [[case[0] for case in each] for each in cases]
    pupils = class_of(*answers, overrides={0: [0.5, *[None] * (len(answers[0]) - 1)]})
    write(book_of(questions, pupils), tmp_path / "book.xlsx")
    settings = ALWAYS_RECALCULATE | {("/org.openoffice.Setup/L10N", "ooSetupSystemLocale"): locale}
    values = recalculate(tmp_path / "book.xlsx", settings=settings)
    assert_agrees(values)
    assert ("0.5" if locale == "ja-JP" else "0,5") in values.column("slips")[1]
