"""Whom the flags pick out, and how their cost grows with the class.

python -m benchmarks.essays_flags ../shared/data/essays
"""

import argparse
import random
import time
import tracemalloc
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

from benchmarks.essays_quality import school_essays
from xlgen.essays.flags import with_flags
from xlgen.essays.marking import Measured, measure_class
from xlgen.essays.reading.submissions import Submission, read_submissions
from xlgen.essays.scoring.profile import load_profile
from xlgen.essays.training.corpora import read_corpora

TEMPLATES = Path(__file__).parents[1] / "templates" / "essays"
OFF_TOPIC_EXAMPLE = "005"


def measured(texts: Iterable[str | None]) -> list[Measured]:
    prompt = (TEMPLATES / "prompt.txt").read_text(encoding="utf-8")
    essays = measure_class((Submission("", "", text, prompt) for text in texts), load_profile())
    return [essay for essay in essays if essay.findings]


def count(flag: str, essays: list[Measured]) -> int:
    return sum(flag in essay.flags for essay in with_flags(essays))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora, chance = read_corpora(parser.parse_args().corpora, "held_out"), random.Random(0)
    examples = read_submissions(TEMPLATES / "model-written-essays.csv", most=99).submissions
    classmates = measured(each.text for each in examples if each.id != OFF_TOPIC_EXAMPLE)
    school = measured(essay.text for tuning in (True, False) for essay in school_essays(tuning))
    caught = sum("unlike_class" in with_flags([*classmates, essay])[-1].flags for essay in school)
    print(
        f"Essays on other subjects, each put among {len(classmates)}: {caught} of {len(school)} unlike the class"
    )

    genres = {"school": school} | {name: measured(each.text for each in own) for name, own in corpora.items()}
    for name, essays in genres.items():
        unlike = sum(count("unlike_class", chance.sample(essays, 30)) for _ in range(100)) / 3000
        print(
            f"{name}: {count('copy', essays)} of {len(essays)} copies; {unlike:.1%} unlike a random class of 30"
        )

    # The texts come round again and again, so every essay is a copy: the slow case.
    for size in (500, 5000):
        essays = [*islice(cycle(genres["aozora"]), size)]
        started = time.process_time()
        with_flags(essays)
        seconds = time.process_time() - started
        tracemalloc.start()
        with_flags(essays)
        print(f"{size:,} essays: {seconds:.2f} s, {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
