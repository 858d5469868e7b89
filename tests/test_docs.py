"""The README's commands run, and the docs' links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from xlgen.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_commands(tmp_path, monkeypatch):
    (tmp_path / "templates").symlink_to(ROOT / "templates")
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^    (?:.* && )?xlgen (.*)", PAGES[0].read_text(encoding="utf-8"), re.MULTILINE)
    assert len(commands) == 6
    for command in commands:
        assert main(shlex.split(command, comments=True)) == 0, command


def test_the_readmes_python():
    assert doctest.testfile(str(PAGES[0]), module_relative=False, encoding="utf-8") == (0, 3)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
