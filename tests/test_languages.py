import re
import tomllib
from pathlib import Path

import pytest

from xlgen import i18n

FOLDER = Path(i18n.__file__).parent


def placeholders(table, prefix=""):
    found = {}
    for key, value in table.items():
        is_table = isinstance(value, dict)
        found |= (
            placeholders(value, f"{prefix}{key}.")
            if is_table
            else {prefix + key: {*re.findall(r"{(\w+)", value)}}
        )
    return found


@pytest.mark.parametrize("area", sorted({path.name.split(".")[0] for path in FOLDER.glob("*.toml")}))
def test_both_languages_have_the_same_sentences_and_placeholders(area):
    english, japanese = (
        tomllib.loads((FOLDER / f"{area}.{lang}.toml").read_text("utf-8")) for lang in i18n.LANGUAGES
    )
    assert placeholders(japanese) == placeholders(english)


def test_every_key_named_in_the_source_exists():
    areas = "|".join({path.name.split(".")[0] for path in FOLDER.glob("*.toml")})
    source = "".join(path.read_text("utf-8") for path in FOLDER.parent.rglob("*.py"))
    keys = {*re.findall(rf'(?:Error|Message)\(\s*"((?:{areas})\.[\w.]+)"', source)}
    assert len(keys) > 50
    assert all(i18n.template("en", key) for key in keys)
