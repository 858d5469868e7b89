import json
import random
from pathlib import Path
from statistics import median

import pytest

from benchmarks import essays_spoiling as spoiling
from tests.engines import shared_file
from xlgen.cli import main
from xlgen.errors import XlgenError
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.measure import measure
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.model.language import PROFILES, load_language
from xlgen.essays.scoring.profile import load_profile
from xlgen.essays.scoring.score import Settings, score, thresholds_of
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.training.corpora import ModelText, read_corpora
from xlgen.essays.training.language import train_language


@pytest.fixture
def models(tmp_path, examples):
    """Ten texts that all mix chopped sentences with an ordinary paragraph."""
    folder = tmp_path / "models"
    folder.mkdir()
    for number, essay in enumerate(list(examples.values())[:10]):
        (folder / f"{number}.txt").write_text(examples["004"].text + essay.text[:100], encoding="utf-8")
    return folder


def test_a_teachers_own_profile_sets_the_range(models, scored, templates, prompt, tmp_path):
    own = tmp_path / "own.json"
    assert main(["essay-profile", str(models), "-o", str(own)]) == 0
    assert own.read_text(encoding="utf-8").isascii()
    source = templates / "model-written-essays.csv"
    usual, by_own = (scored(source, "--prompt", prompt, "--profile", name)[3] for name in ("essay", own))
    assert float(by_own["rhetoric"]) > float(usual["rhetoric"]) + 1
    assert by_own["content"] == usual["content"]
    assert load_profile(own).spreads["prompt_echo"] == load_profile().spreads["prompt_echo"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_profile_opens_whole(version):
    """Each file stays as its version wrote it."""
    path = Path(__file__).with_name(f"format-{version}.json")
    stored = json.loads(path.read_text(encoding="utf-8"))["spreads"]
    loaded = {feature: list(spread) for feature, spread in load_profile(path).spreads.items()}
    assert loaded == {feature: stored[feature] for feature in FEATURES}


def test_too_few_model_texts_are_refused(models, tmp_path, capsys):
    (models / "0.txt").write_text("短い。", encoding="utf-8")
    assert main(["essay-profile", str(models), "-o", str(tmp_path / "own.json")]) == 2
    assert "has 9 usable" in capsys.readouterr().err


@pytest.mark.parametrize(
    "spoil",
    [
        lambda s: s[:-9],
        lambda s: s.replace("yule_k", "k"),
        lambda s: s.replace('"aa"', '"a"'),
        lambda s: s.replace("659.18", "NaN"),
        lambda s: s.replace('version": 2', 'version": 3'),
        lambda s: "[1]",
    ],
)
def test_a_damaged_profile_is_refused(spoil, tmp_path):
    (tmp_path / "own.json").write_text(
        spoil((PROFILES / "essay.json").read_text(encoding="utf-8")), encoding="utf-8"
    )
    with pytest.raises(XlgenError, match="not a profile"):
        load_profile(tmp_path / "own.json")


def test_the_shipped_files_are_under_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in PROFILES.iterdir()) < 10_000_000


def test_a_trained_language_survives_saving(examples, prompt, profile, good, tmp_path):
    language = train_language(ModelText("", essay.text) for essay in list(examples.values())[:12])
    language.save(tmp_path / "language.npz")
    before, after = (
        measure(analyse(normalise(good)), Prompt(prompt, each), profile.forward_after).values
        for each in (language, load_language(tmp_path / "language.npz"))
    )
    assert before == after
    assert before["lsi"] != 0


@pytest.mark.parametrize(("corpus", "name"), [("aozora", "essay"), ("white_papers", "formal")])
def test_held_out_texts_score_well_and_above_their_spoiled_copies(corpus, name, features):
    """A small sample of benchmarks/essays_quality.py, with bounds to suit."""
    settings, chance = Settings(thresholds=thresholds_of(load_profile(name))), random.Random(0)
    texts = chance.sample(read_corpora(shared_file("essays"), "held_out")[corpus], 30)
    cases = [
        spoiling.Case(title, text, "", chance)
        for title, text in texts
        if Prompt(title, load_language()).words
    ]

    def totals(spoil):
        return [score(features(spoil(case), case.title), settings).total for case in cases]

    intact = totals(lambda case: case.text)
    assert median(intact) >= 8.5
    blunt = ("run_on", "chopped", "all_kana", "looped", "connectives", "particles_wrong")
    for kind in (*blunt, "shuffled"):
        wins = sum(map(float.__gt__, intact, totals(getattr(spoiling, kind)), strict=False)) / len(cases)
        assert wins >= (0.75 if kind == "shuffled" else 0.95), kind
