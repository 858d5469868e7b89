import csv
from pathlib import Path

import pytest

from xlgen.cli import main
from xlgen.essays.marking import measure_class
from xlgen.essays.reading.submissions import Submission, read_submissions
from xlgen.essays.scoring.profile import load_profile

TEMPLATES = Path(__file__).parents[2] / "templates" / "essays"


@pytest.fixture(scope="session")
def templates():
    return TEMPLATES


@pytest.fixture(scope="session")
def prompt():
    return (TEMPLATES / "prompt.txt").read_text(encoding="utf-8").strip()


@pytest.fixture(scope="session")
def examples():
    """The example essays by their IDs. templates/essays/README.md says what each was written to show."""
    return {
        each.id: each
        for each in read_submissions(TEMPLATES / "model-written-essays.csv", most=99).submissions
    }


@pytest.fixture(scope="session")
def good(examples):
    return examples["001"].text


@pytest.fixture(scope="session")
def profile():
    return load_profile()


@pytest.fixture(scope="session")
def measured(prompt, profile):
    return lambda text, prompt=prompt: next(measure_class([Submission("", "", text, prompt)], profile))


@pytest.fixture(scope="session")
def features(measured):
    return lambda *texts: measured(*texts).findings.values


@pytest.fixture
def scored(tmp_path):
    """Run the command, and return the rows of its CSV."""

    def run(source, *options):
        output = tmp_path / "scores.csv"
        assert main(["essays", str(source), "-o", str(output), "--force", *map(str, options)]) == 0
        with output.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run
