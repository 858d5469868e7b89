"""The cost of scoring, beside that of only tokenising the same text and reading each token's fields.

python -m benchmarks.essays_speed ../shared/data/essays
"""

import argparse
import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.measuring import XLGEN
from xlgen.essays.training.corpora import read_corpora

CLASS_SIZES = (40, 500, 5000)
PROMPT = "情報社会で働くことの意味について、あなたの考えを述べなさい。"

TOKENISE = """
import csv, sys
from sudachipy import Dictionary
tokenizer = Dictionary().tokenizer()
for _, text in csv.reader(open(sys.argv[1], encoding="utf-8", newline="")):
    for word in tokenizer.tokenize(text):
        word.surface(), word.part_of_speech(), word.normalized_form(), word.reading_form()
"""


def seconds_for(command: list[object], cores: set[int]) -> float:
    """Start-up included."""
    started = time.perf_counter()
    subprocess.run(
        [*map(str, command)],
        check=True,
        capture_output=True,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="take the best of this many runs")
    args = parser.parse_args()
    corpora = read_corpora(args.corpora, "training", "tuning", "held_out")
    texts = [model.text for model in chain.from_iterable(corpora.values())]
    random.Random(0).shuffle(texts)
    print("| Essays | Characters | Cores | Tokenising | To CSV | To a workbook |\n|---|---|---|---|---|---|")
    every_core = os.sched_getaffinity(0)
    for size in CLASS_SIZES:
        with tempfile.TemporaryDirectory() as folder:
            source, essays = Path(folder, "essays.csv"), list(islice(cycle(texts), size))
            with source.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("ID", "Essay"), *enumerate(essays)])
            scoring = [*XLGEN, "essays", source, "--prompt", PROMPT, "--force", "-o"]
            commands = [[sys.executable, "-c", TOKENISE, source]]
            commands += [[*scoring, Path(folder, f"marks.{kind}")] for kind in ("csv", "xlsx")]
            for cores in ({min(every_core)}, every_core):
                runs = [[seconds_for(command, cores) for command in commands] for _ in range(args.repeats)]
                base, *costs = np.min(runs, axis=0)
                cells = " | ".join(f"{cost:.2f} s, {cost / base:.1f}×" for cost in costs)
                print(f"| {size:,} | {sum(map(len, essays)):,} | {len(cores)} | {base:.2f} s | {cells} |")
    print(f"Peak memory of one process: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
