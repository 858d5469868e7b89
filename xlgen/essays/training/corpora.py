"""The public reference texts, and the split that keeps some of them out of every shipped profile."""

import gzip
import json
import re
import zlib
from pathlib import Path
from typing import Literal, NamedTuple

type Part = Literal["training", "tuning", "held_out"]

FILES = {
    "aozora": "aozora_essays.jsonl.gz",
    "white_papers": "whitepaper_ict.jsonl.gz",
    "wikipedia": "wikipedia_jaquad.jsonl.gz",
}
CREDITS = {
    "aozora": "青空文庫 (public domain in Japan)",
    "white_papers": "「情報通信白書」（総務省） (CC BY 4.0)",
    "wikipedia": "Wikipedia contributors, via JaQuAD (CC BY-SA 3.0)",
}
# An author, a year's white paper or an article falls wholly on one side of the split.
_ORIGIN = re.compile(r"cards/\d+|data/\w+\.txt|wiki/\S+")


class ModelText(NamedTuple):
    title: str
    text: str


def _part(row: dict[str, str]) -> Part:
    origin = _ORIGIN.search(row["source"])
    if zlib.crc32((origin[0] if origin else row["id"]).encode()) % 5 == 1:
        return "held_out"
    return "tuning" if zlib.crc32(row["id"].encode()) % 3 == 0 else "training"


def holds_corpora(folder: Path) -> bool:
    return all((folder / name).is_file() for name in FILES.values())


def read_corpora(folder: Path, *parts: Part) -> dict[str, list[ModelText]]:
    """Each corpus's texts that fall in the given parts."""
    corpora = {}
    for corpus, name in FILES.items():
        rows = map(json.loads, gzip.decompress((folder / name).read_bytes()).splitlines())
        corpora[corpus] = [ModelText(r["title"], r["text"]) for r in rows if _part(r) in parts]
    return corpora
