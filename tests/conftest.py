import gc

import pytest

from tests.live import RUNNING, shared_office

pytest.register_assert_rewrite("tests.engines", "tests.ordering.helpers")
# A workbook is millions of objects, and searching them as often as usual takes an eighth of the run.
gc.set_threshold(500_000)


def pytest_collection_modifyitems(items):
    """Backwards, the quick tests of assessment/files come last, so the workers finish together."""
    items.sort(key=lambda item: item.path, reverse=True)


def pytest_sessionfinish():
    RUNNING.close()


@pytest.fixture
def office():
    """A running LibreOffice with no document open."""
    yield shared_office()
    shared_office().close()
