import pytest

from tests.assessment.exams import ready_made
from xlgen.book import write


@pytest.fixture(scope="package")
def small_file(tmp_path_factory):
    write(ready_made(), path := tmp_path_factory.mktemp("ready") / "ordering.xlsx")
    return path


@pytest.fixture
def live(office, small_file):
    """A small ready-made workbook, newly opened."""
    office.open(small_file)
    return office
