import pytest

from tests.assessment.files.conftest import Run
from xlgen.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        return Run(main([*map(str, arguments)]), *capsys.readouterr())

    return command
