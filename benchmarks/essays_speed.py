"""The cost of scoring, beside that of only tokenising the same text and reading each token's fields.

python benchmarks/essays_speed.py ../shared/data/essays
"""

import argparse
import csv
import random
import resource
import subprocess
import sys
import tempfile
from itertools import chain, cycle, islice
from pathlib import Path

from xlgen.essays.corpora import read_corpora

CLASS_SIZES = (500, 5000)
PROMPT = "情報社会で働くことの意味について、あなたの考えを述べなさい。"

TOKENISE = """
import csv, sys
from sudachipy import Dictionary
tokenizer = Dictionary().tokenizer()
for _, text in csv.reader(open(sys.argv[1], encoding="utf-8", newline="")):
    for word in tokenizer.tokenize(text):
        word.surface(), word.part_of_speech(), word.normalized_form(), word.reading_form()
"""
XLGEN = "import sys; from xlgen.cli import main; sys.exit(main())"


def processor_seconds(*arguments: object) -> float:
    """The processor time of a Python process, start-up included. Other load affects it little."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", *map(str, arguments)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora = read_corpora(parser.parse_args().corpora, "training", "tuning", "held_out")
    texts = [model.text for model in chain.from_iterable(corpora.values())]
    random.Random(0).shuffle(texts)
    print("| Essays | Characters | Tokenising | To CSV | To a workbook |\n|---|---|---|---|---|")
    for size in CLASS_SIZES:
        with tempfile.TemporaryDirectory() as folder:
            source, essays = Path(folder, "essays.csv"), list(islice(cycle(texts), size))
            with source.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("ID", "Essay"), *enumerate(essays)])
            base = processor_seconds(TOKENISE, source)
            outputs = (Path(folder, f"marks.{kind}") for kind in ("csv", "xlsx"))
            costs = (processor_seconds(XLGEN, "essays", source, "--prompt", PROMPT, "-o", o) for o in outputs)
            cells = " | ".join(f"{cost:.1f} s, {cost / base:.1f}×" for cost in costs)
            print(f"| {size:,} | {sum(map(len, essays)):,} | {base:.1f} s | {cells} |")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
