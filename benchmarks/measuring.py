"""What the benchmarks share: seeded inputs, clocks and the table of results."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from xlgen.ordering.class_list import ClassList

KEY = "GCJAEHBIDF"
XLGEN = [str(Path(sys.executable).with_name("xlgen"))]


def orders(n: int, count: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).permuted(np.tile(np.arange(n), (count, 1)), axis=1)


def answers(labels: Sequence[str], count: int, separator: str = "", seed: int = 0) -> list[str]:
    return [separator.join(row) for row in np.array([*labels])[orders(len(labels), count, seed)].tolist()]


def messy_answers(count: int) -> list[str]:
    """Lower case, arrows, full-width letters and brackets in turn, and one in ten faulty."""
    wide = {ord(letter): ord(letter) + 0xFEE0 for letter in KEY}
    shapes = (
        lambda text: ", ".join(text.lower()),
        lambda text: "→".join(f"({letter})" for letter in text),
        lambda text: "、".join(text).translate(wide),
    )
    return [shapes[row % 3](text if row % 10 else text[1:]) for row, text in enumerate(answers(KEY, count))]


def class_list(*columns: list[str]) -> ClassList:
    """IDs are in no order, so that no look-up is flattered."""
    numbers = np.random.default_rng(1).permutation(len(columns[0])).tolist()
    return ClassList(
        [f"{number:06}" for number in numbers], [f"Student {number}" for number in numbers], columns
    )


def best(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def run(command: Sequence[object], repeats: int = 1) -> tuple[float, float]:
    """A command's best time in seconds, and its peak memory in MB."""
    peaks = []

    def once() -> None:
        quiet = subprocess.DEVNULL
        process = subprocess.Popen([*map(str, command)], stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command} failed")
        peaks.append(usage.ru_maxrss / 1024)

    return best(once, repeats), max(peaks)


def report(what: str, ours: str, theirs: str = "", ratio: str = "") -> None:
    print(f"| {what} | {ours} | {theirs} | {ratio} |", flush=True)
