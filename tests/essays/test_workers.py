import csv

from xlgen.essays import workers


def test_a_class_shared_among_processes_gets_the_same_scores(examples, prompt, scored, tmp_path, monkeypatch):
    source = tmp_path / "essays.csv"
    with source.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("ID", "Essay"), *enumerate([e.text for e in examples.values()] * 4)])
    alone = scored(source, "--prompt", prompt)
    monkeypatch.setattr(workers, "FEWEST_FOR_A_WORKER", 10)
    monkeypatch.setattr(workers.os, "process_cpu_count", lambda: 2)
    with workers.shared_out(len(alone)) as each:
        assert each is not map
    assert scored(source, "--prompt", prompt) == alone
