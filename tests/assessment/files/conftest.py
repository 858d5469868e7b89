import csv
import io
from dataclasses import dataclass

import pytest

from xlgen.cli import main


@dataclass
class Run:
    status: int
    out: str
    err: str

    def __getitem__(self, column):
        assert self.status == 0, self.err
        return [row[column] for row in csv.DictReader(io.StringIO(self.out, newline=""))]

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, ""), self.err
        assert self.err.count("\n") == 1
        return self.err


@pytest.fixture
def score(tmp_path, capsys):
    """Run `xlgen score` on a path, or on a text or bytes saved as class.csv."""

    def run(source, *options, key="CADBE", quiz=None):
        path = source
        if isinstance(source, str | bytes):
            path = tmp_path / "class.csv"
            path.write_bytes(source.encode() if isinstance(source, str) else source)
        if quiz:
            (tmp_path / "quiz.toml").write_text(quiz, encoding="utf-8")
            described = ["--quiz", tmp_path / "quiz.toml"]
        else:
            described = [
                word for each in ([key] if isinstance(key, str) else key) for word in ("--key", each)
            ]
        status = main(["score", *map(str, [path, *described, *options])])
        return Run(status, *capsys.readouterr())

    return run
