import csv
import subprocess
import sys
import tomllib
from pathlib import Path
from string import Formatter

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import xlgen.i18n
from tests.editing import edit
from tests.engines import libre_office, saved_by_libreoffice
from xlgen.cli import main
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.scoring.score import OPTIONS
from xlgen.recalc import Values


@pytest.fixture
def table(tmp_path):
    def write(*rows, encoding="utf-8", delimiter=","):
        with (tmp_path / "essays.csv").open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return tmp_path / "essays.csv"

    return write


@pytest.fixture
def total(scored, table, good, prompt):
    """The score of the good essay, alone in a clean file."""
    return scored(table(["Essay"], [good]), "--prompt", prompt)[0]["total"]


def test_csv_columns_and_statuses(scored, templates, prompt, total, capsys):
    rows = scored(templates / "model-written-essays.csv", "--prompt-file", templates / "prompt.txt")
    assert list(rows[0])[: 6 + len(FEATURES)] == [
        "id",
        "name",
        "total",
        "rhetoric",
        "organization",
        "content",
        *FEATURES,
    ]
    assert rows[0]["total"] == total
    assert [(row["status"], row["total"]) for row in rows[12:14]] == [("empty", ""), ("not_japanese", "")]
    told = capsys.readouterr().err
    assert "No score (empty): 013 生徒13" in told
    assert "The prompt says 「500字以上」, so an essay loses points below 500 characters." in told
    assert {row["id"]: row["flags"] for row in rows if row["flags"]} == {
        "005": "unlike_class",
        "011": "copy",
        "016": "copy",
    }
    assert "016 生徒16 (No. 16): 「" in rows[10]["flag_details"]
    assert (rows[0]["corrections"], rows[14]["corrections"]) == ("0", "9")
    assert "【起きれなかった】日は、いつも… → 「起きられなかった」" in rows[14]["correction_details"]
    assert told.count("Loose order") == 1
    assert not any("loosely tied" in row["comments"] or "Little ties" in row["comments"] for row in rows)


@pytest.mark.parametrize(
    ("words", "options", "told", "is_cut"),
    [
        ("", [], "No length was found", False),
        ("二百字以内で", [], "below 160 characters or above 200", True),
        ("二百字以内で", ["--length", 500], "The length that you set", False),
        ("百字以内で要約し、二百字以内で", [], "several lengths", False),
    ],
    ids=range(4),
)
def test_the_command_says_which_length_it_used(words, options, told, is_cut, scored, table, good, capsys):
    (row,) = scored(table(["Essay"], [good]), "--prompt", f"学校について{words}述べよ。", *options)
    assert told in capsys.readouterr().err
    assert (float(row["length_penalty"]) > 0) == is_cut


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp932", ","), ("utf-16", "\t"), ("utf-8-sig", ";")])
def test_a_japanese_teachers_file(encoding, delimiter, scored, table, good, prompt, total):
    rows = [
        ["2年1組 小論文"],
        [],
        ["ID", "学籍番号", "氏名", "課題", "本文"],
        ["1", "007", "=生徒", prompt, good],
    ]
    (row,) = scored(table(*rows, encoding=encoding, delimiter=delimiter))
    assert (row["id"], row["name"], row["total"]) == ("007", "'=生徒", total)


def test_each_row_may_have_its_own_prompt(scored, table, good, prompt, total, capsys):
    source = table(["Prompt", "回答"], ["俳句と季語", good], ["", good])
    rows = scored(source, "--prompt", prompt, "--essay-column", "回答")
    assert float(rows[0]["content"]) < 0.5
    assert rows[1]["total"] == total
    assert "in place of --prompt: 1." in capsys.readouterr().err
    assert scored(source, "--essay-column", "B")[1]["status"] == "no_prompt"


def test_a_folder_of_files(scored, good, prompt, total, tmp_path):
    folder = tmp_path / "class"
    (folder / "late").mkdir(parents=True)
    (folder / "10_生徒10.txt").write_text(good, encoding="cp932")
    (folder / "prompt.txt").write_text(prompt, encoding="utf-8")
    for name in ("3.docx", "late/4.pdf", "~$2.docx", ".DS_Store"):
        (folder / name).write_bytes(b"\x00\x01 not a document")
    document = docx.Document()
    document.add_heading("私の意見")
    first, *rest = good.split("\n")
    ruby = "<w:r {}><w:ruby><w:rt><w:r><w:t>わたし</w:t></w:r></w:rt>"
    ruby += "<w:rubyBase><w:r><w:t>私</w:t></w:r></w:rubyBase></w:ruby></w:r>"
    paragraph = document.add_paragraph()
    paragraph._p.append(parse_xml(ruby.format(nsdecls("w"))))
    paragraph.add_run(first[1:])
    document.add_table(1, 1).cell(0, 0).text = "\n".join(rest)
    document.save(folder / "2 生徒2.docx")
    rows = scored(folder, "--prompt-file", folder / "prompt.txt")
    assert [(row["id"], row["name"], row["total"] or row["status"]) for row in rows] == [
        ("2", "生徒2", total),
        ("3", "", "unreadable"),
        ("10", "生徒10", total),
        ("late/4", "", "unreadable"),
    ]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_measuring_again_keeps_marks_and_settings(lang, table, good, examples, prompt, scored, tmp_path):
    source = table(["ID", "Essay", "Teacher mark"], ["01", "", "１５点"], ["02", examples["003"].text, "7,5"])
    first, second = tmp_path / "first.xlsx", tmp_path / "second.xlsx"
    options = ["--prompt", prompt, "--length", "800", "--profile", "formal", "--lang", lang]
    assert main(["essays", str(source), "-o", str(first), *options]) == 0
    workbook = openpyxl.load_workbook(first)
    for name, value in (("essay_texts", good), ("points_content", 13)):
        ((sheet, address),) = workbook.defined_names[name].destinations
        workbook[sheet][address.partition(":")[0].replace("$", "")] = value
    workbook.save(first)
    (tmp_path / "saved").mkdir()
    assert main(["essays", str(saved_by_libreoffice(first, tmp_path / "saved")), "-o", str(second)]) == 0
    values = libre_office(second)
    assert values.column("marks_given") == [15, 7.5]
    assert [values.cell(name) for name in ("length", "points_content", "profile")] == [800, 13, "formal"]
    (expected,) = scored(table(["Essay"], [good]), *options)
    assert values.column("rhetoric")[0] == pytest.approx(float(expected["rhetoric"]))


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ([["ID", "Answer"], ["1", "雨だ。"]], ["--prompt", "雨"], "--essay-column"),
        ([["Essay", "essay"], ["雨だ。", "晴れだ。"]], ["--prompt", "雨"], "several columns"),
        ([["ID", "Essay"]], ["--prompt", "雨"], "holds no essays"),
        ([["Essay"], ["雨だ。"]], [], "there is no prompt"),
        ([["Essay"], ["雨だ。"]], ["--prompt", "Write about the rain."], "names no subject"),
        ([["Essay"], ["雨だ。"]], ["--prompt", "雨", "--length", "0"], "--length must be"),
        ([["Essay"], ["雨だ。"]], ["--prompt", "雨", "--scale", "nan"], "--scale must be"),
        ([["Essay"], ["雨だ。"]], ["--prompt", "雨", "--length", "9", "--max-length", "8"], "less than"),
        ([["Essay"], ["雨だ。"]], ["--prompt", "雨", "--profile", "poem"], "essay, formal"),
        ([["Essay"], *[["雨だ。"]] * 5001], ["--prompt", "雨"], "5,000"),
    ],
    ids=range(10),
)
def test_refusals_name_the_mend(rows, options, words, table, tmp_path, capsys):
    assert main(["essays", str(table(*rows)), "-o", str(tmp_path / "marks.xlsx"), *options]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "marks.xlsx").exists()


def test_the_input_is_never_replaced(table, good):
    source = table(["Essay"], [good])
    before = source.read_bytes()
    assert main(["essays", str(source), "--prompt", "雨", "-o", str(source), "--force"]) == 2
    assert source.read_bytes() == before


def test_without_the_extra_the_command_says_what_to_install(tmp_path):
    hide = "import sys; sys.modules.update(dict.fromkeys(['sudachipy', 'scipy', 'docx']))"
    command = [sys.executable, "-c", f"{hide}; from xlgen.cli import main; sys.exit(main())"]
    result = subprocess.run(
        [*command, "essays", "a.csv", "-o", "b.xlsx"], capture_output=True, text=True, cwd=tmp_path
    )
    assert result.returncode == 2
    assert 'pip install ".[essays]"' in result.stderr


def placeholders(entry):
    if isinstance(entry, dict):
        return {key: placeholders(value) for key, value in entry.items()}
    return {name for _, name, _, _ in Formatter().parse(entry) if name}


def test_both_languages_have_the_same_sentences():
    files = (Path(xlgen.i18n.__file__).with_name(f"essays.{lang}.toml") for lang in ("en", "ja"))
    english, japanese = (placeholders(tomllib.loads(file.read_text(encoding="utf-8"))) for file in files)
    assert english == japanese


def test_one_text_file_is_one_essay(good, prompt, scored, tmp_path):
    source = tmp_path / "012_生徒12.txt"
    source.write_text(good, encoding="cp932")
    (row,) = scored(source, "--prompt", prompt)
    assert (row["id"], row["name"], row["status"]) == ("012", "生徒12", "ok")


def test_a_huge_cell_costs_only_its_own_essay(scored, table, good, prompt, total):
    rows = scored(table(["Essay"], ["雨だ。" * 100_000], [good]), "--prompt", prompt)
    assert [row["total"] or row["status"] for row in rows] == ["too_long", total]


def test_measuring_again_keeps_each_status(scored, good, prompt, total, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    for name, text in {"1.txt": good, "2.pdf": "%PDF", "3.txt": "", "4.txt": "雨だ。" * 20_000}.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert main(["essays", str(folder), "--prompt", prompt, "-o", str(tmp_path / "marks.xlsx")]) == 0
    rows = scored(tmp_path / "marks.xlsx")
    assert [row["total"] or row["status"] for row in rows] == [total, "unreadable", "empty", "too_long"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_workbook_opens_whole(version, tmp_path, capsys):
    """Each file stays as its version wrote it, with a weight and the length edited."""
    stored, again = Path(__file__).with_name(f"format-{version}.xlsx"), tmp_path / "again.xlsx"
    assert main(["essays", str(stored), "-o", str(again)]) == 0
    assert ("has 7 faults" in capsys.readouterr().err) == (version == 1)
    before, values = Values(stored), libre_office(again)
    assert values.column("marks_given") == [17, 16, 8]
    assert values.column("status") == ["scored"] * 3
    assert (values.cell("length"), values.column("fault_long_sentences")[2]) == (600, 0.25)
    for name in (
        "essay_texts",
        "teacher_marks",
        "profile",
        *OPTIONS,
        *(f"fault_{rule.id}" for rule in RULES),
    ):
        assert values.column(name) == pytest.approx(before.column(name)), name


def test_a_stray_cell_in_the_far_corner_of_settings_is_named_as_the_cause(tmp_path, capsys):
    far = edit(Path(__file__).with_name("format-2.xlsx").copy_into(tmp_path), {"Settings!XFD1048576": "x"})
    assert main(["essays", str(far), "-o", str(tmp_path / "again.xlsx")]) == 2
    assert "Settings sheet has a stray cell" in capsys.readouterr().err


def test_a_fault_that_a_workbook_lacks_gets_its_default(scored, tmp_path, capsys):
    stored = Path(__file__).with_name("format-1.xlsx")
    workbook = openpyxl.load_workbook(stored)
    del workbook.defined_names["fault_off_topic"]
    workbook.save(tmp_path / "fewer.xlsx")
    assert scored(tmp_path / "fewer.xlsx") == scored(stored)
    assert "Faults that its Settings sheet lacks" in capsys.readouterr().err


def test_microsoft_forms_serial_number_is_not_the_id(scored, table, good, prompt):
    headings = [
        "ID",
        "開始時刻",
        "完了時刻",
        "メール",
        "名前",
        "出席番号を入力してください",
        "氏名（漢字）",
        "本文",
    ]
    row = ["1", "2027/1/5 9:00:00", "2027/1/5 9:40:00", "anonymous", "", "17", "生徒17", good]
    (found,) = scored(table(headings, row), "--prompt", prompt)
    assert (found["id"], found["name"], found["status"]) == ("17", "生徒17", "ok")
