"""Every sentence that a user reads, from `<area>.<language>.toml` beside this file."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ja")


@cache
def _catalogue(area: str, lang: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{area}.{lang}.toml").read_text(encoding="utf-8"))


def template(lang: str, key: str, /) -> str:
    """The sentence for a dotted key, whose first part names the file, with its {placeholders} unfilled."""
    area, *path = key.split(".")
    entry: Any = _catalogue(area, lang)
    for part in path:
        entry = entry[part]
    return str(entry)


def text(lang: str, key: str, /, **values: object) -> str:
    """The sentence for a dotted key, filled in."""
    return template(lang, key).format(**values)
