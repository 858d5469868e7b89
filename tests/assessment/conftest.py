import pytest

from tests.assessment.exams import ready_made
from tests.engines import write_to_compute


@pytest.fixture(scope="package")
def small_file(tmp_path_factory):
    return write_to_compute(ready_made(), tmp_path_factory.mktemp("ready") / "ordering.xlsx")
