"""Files that cannot be read, and the limits."""

import os
import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from tests.assessment.files.helpers import PLAIN, as_xlsx
from tests.engines import saved_by_libreoffice
from xlgen.assessment.answer_files.reading import read_answers
from xlgen.assessment.quiz import Quiz
from xlgen.errors import XlgenError
from xlgen.ordering.question import Ordering
from xlgen.readers.guards import MAX_FILE_BYTES

ODS_MANIFEST = (
    '<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">'
    '<manifest:file-entry manifest:full-path="content.xml"><manifest:encryption-data>'
    "</manifest:encryption-data>"
    "</manifest:file-entry></manifest:manifest>"
)


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def capped(path, megabytes=1000, seconds=10):
    """The refusal of a run that is stopped at so much memory and processor time."""
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    command = [sys.executable, "-m", "xlgen", "score", path, "--key", "CADBE"]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command, capture_output=True, text=True, preexec_fn=cap, env=environment, timeout=120
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\n ,,\n", "is empty"),
        ("a.xlsx", b"", "is empty"),
        ("a.xlsx", b"ID,Name,Q1", "damaged"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        ("a.xls", b"<html><table><tr><td>ID</td></tr></table></html>", "not a table"),
        ("a.pdf", b"%PDF-1.4\n\x00\x01", "not text or a workbook"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_unreadable_files(score, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    said = score(tmp_path / name).refusal
    assert name in said
    assert cause in said


def test_missing_files_and_folders(score, tmp_path):
    assert "none.csv was not found" in score(tmp_path / "none.csv").refusal
    assert "is a folder" in score(tmp_path).refusal


def test_archives_that_are_not_open_workbooks(score, tmp_path):
    assert "not a table" in score(zipped(tmp_path / "a.docx", {"word/document.xml": "<a/>"})).refusal
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": ODS_MANIFEST,
    }
    assert "password" in score(zipped(tmp_path / "a.ods", parts | {"content.xml": "secret"})).refusal
    assert "password" in score(zipped(tmp_path / "b.ods", parts | {"encrypted-package": "secret"})).refusal


def test_a_sheet_that_breaks_off_is_not_read_in_part(score, tmp_path):
    with zipfile.ZipFile(as_xlsx(tmp_path / "a.xlsx", PLAIN + PLAIN[1:] * 500)) as whole:
        parts = {name: whole.read(name) for name in whole.namelist()}
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"][:-5000]
    assert "damaged" in score(zipped(tmp_path / "b.xlsx", parts)).refusal


def test_a_workbook_that_inflates(tmp_path):
    path = zipped(tmp_path / "a.xlsx", {"xl/sharedStrings.xml": b" " * 60_000_000})
    assert "would unpack to 60 MB" in capped(path, megabytes=300, seconds=5)


def test_a_file_past_the_limit_of_size(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "limit of 500 MB" in capped(tmp_path / "a.csv", megabytes=300, seconds=5)


def test_one_row_past_two_million(tmp_path):
    (tmp_path / "a.csv").write_text("ID,Name,Q1\n" + "1,Student,CADBE\n" * 2_000_001)
    assert "more than 2,000,000 rows, which is the limit. Split it" in capped(tmp_path / "a.csv")


def test_too_many_columns_or_cells(tmp_path):
    (tmp_path / "a.csv").write_text("ID,Name,Q1" + ",x" * 20_000 + "\n1,Student,CADBE\n")
    assert "16,384 columns" in capped(tmp_path / "a.csv")
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Q1", *["CADBE"] * 5000])
        sheet.write(5001, 16_000, "stray")
    assert "40,000,000 cells" in capped(tmp_path / "b.xlsx", megabytes=400)


def test_a_stray_cell_in_the_far_corner(score, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Q1", "CADBE"])
        sheet.write(200_000, 1000, "stray")
    for path in (tmp_path / "a.xlsx", saved_by_libreoffice(tmp_path / "a.xlsx", tmp_path, "ods")):
        assert score(path)["status"] == ["ok", "blank"]


def test_a_smaller_limit_counts_students_and_points_to_score(tmp_path):
    path, quiz = tmp_path / "a.csv", Quiz([Ordering("CADBE")])
    path.write_text("Title\nID,Q1\n" + "1,CADBE\n,\n" * 10)
    assert len(read_answers(path, quiz, max_rows=10).responses) == 10
    with pytest.raises(XlgenError, match=r"more than 9 rows.*use xlgen score"):
        read_answers(path, quiz, max_rows=9)
