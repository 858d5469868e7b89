import random

import numpy as np
import pytest

from benchmarks.essays_quality import school_essays
from xlgen.essays import flags
from xlgen.essays.marking import measure_class
from xlgen.essays.reading.submissions import Submission
from xlgen.essays.text.layout import Layout

ON_TOPIC = ("001", "002", "003", "004", "006", "007", "008", "009", "010", "011", "012")


@pytest.fixture
def flagged(prompt, profile):
    def run(*texts, prompt=prompt):
        essays = flags.with_flags([*measure_class((Submission("", "", t, prompt) for t in texts), profile)])
        return {place: essay.flags for place, essay in enumerate(essays) if essay.flags}

    return run


@pytest.mark.parametrize(
    "copy",
    [
        lambda text, other: text,
        lambda text, other: "題名\n" + text.replace("生徒", "学生").replace("だ。", "です。"),
        lambda text, other: other[:280] + text[280:],
    ],
    ids=["exact", "reworded", "half"],
)
def test_a_copy_names_its_partner_and_the_passage(copy, good, examples, flagged):
    found = flagged(good, "", examples["002"].text, copy(good, examples["012"].text))
    assert {place: own["copy"].values["partner"] for place, own in found.items()} == {
        0: "(No. 4)",
        3: "(No. 1)",
    }
    assert found[3]["copy"].values["passage"][:30] in good.replace("\n", "")


def test_every_member_of_a_ring_is_flagged(good, examples, flagged):
    assert [*flagged(good, good, examples["002"].text, good, good)] == [0, 1, 3, 4]


def test_honest_essays_share_too_little(flagged):
    assert flagged(*(essay.text for tuning in (True, False) for essay in school_essays(tuning))) == {}


def test_quoting_the_prompts_passage_is_no_copying(examples, prompt, flagged):
    passage = examples["012"].text
    texts = (passage + examples[key].text[:200] for key in ("001", "002"))
    assert flagged(*texts, prompt=passage + prompt) == {}


def test_a_students_second_attempt_is_no_copy(good, prompt, scored, tmp_path):
    (source := tmp_path / "essays.csv").write_text(f'ID,Essay\n7,"{good}"\n007,"{good}"\n', encoding="utf-8")
    assert [row["flags"] for row in scored(source, "--prompt", prompt)] == ["", ""]


@pytest.mark.parametrize(
    ("classmates", "expected"), [(11, {0: ["unlike_class"]}), (9, {0: ["unlike_class"]}), (8, {})]
)
def test_an_essay_in_disguise_is_unlike_a_large_enough_class(classmates, expected, examples, flagged):
    disguised = examples["005"].text.replace("。", "。スマートフォンの持ち込みを認める。", 3)
    found = flagged(disguised, *(examples[key].text for key in ON_TOPIC[:classmates]))
    assert {place: [*own] for place, own in found.items()} == expected


def test_likeness_is_the_cosine_with_the_sum_of_the_others(examples, measured):
    essays = [measured(examples[key].text) for key in ON_TOPIC]
    keys = np.unique(np.concatenate([essay.terms[0] for essay in essays]))
    table = np.zeros((len(essays), len(keys)))
    for row, essay in zip(table, essays, strict=True):
        row[keys.searchsorted(essay.terms[0])] = essay.terms[1]
    others = table.sum(axis=0) - table
    expected = (table * others).sum(axis=1) / np.linalg.norm(others, axis=1)
    assert flags.likeness(essays) == pytest.approx(expected, abs=1e-6)


def test_a_large_class_is_not_compared_pair_by_pair(good, measured):
    """Every essay opens alike, and every hundredth is the same."""
    chance, essay = random.Random(0), measured(good)
    letters = [chr(code) for code in range(0x4E00, 0x4F00)]
    texts = [good[:60] + "".join(chance.choices(letters, k=400)) if n % 100 else good for n in range(2000)]
    essays = [essay._replace(layout=Layout("", text)) for text in texts]
    assert len([*flags._likely_partners(essays)]) < 2 * len(essays)
    assert [n for n, each in enumerate(flags.with_flags(essays)) if each.flags] == [*range(0, 2000, 100)]
