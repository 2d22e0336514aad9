"""How `predict` orders, cuts and shares out its work."""

import numpy as np
import pytest

from stslib.corpora import load_sample, make_pairs
from stslib.language import analysis
from stslib.modern import scoring
from stslib.systems import base, load


@pytest.mark.parametrize("name", ["rules", "ensemble"])
def test_worker_processes_give_the_same_scores_in_the_same_places(name, monkeypatch):
    pairs = load_sample().sample(60, replace=True, random_state=0).reset_index(drop=True)
    pairs.loc[7, "sentence1"] = ""
    monkeypatch.setattr(base, "CHUNK", 1_000)
    alone = load(name).predict(pairs)
    monkeypatch.setattr(base, "WORTH_WORKERS", 0)
    monkeypatch.setattr(base, "cores", lambda: 2)
    monkeypatch.setattr(base, "worker_count", lambda: 2)
    analysis._parsed.clear()
    np.testing.assert_allclose(load(name).predict(pairs), alone, atol=1e-5)
    assert not analysis._parsed
    assert np.flatnonzero(np.isnan(alone)).tolist() == [7]


@pytest.mark.parametrize("by_query", [True, False])
def test_ranking_more_sentences_than_are_remembered_encodes_each_once(by_query, monkeypatch):
    sample, system, encoded = load_sample(), load("fast"), []
    queries, documents = sample["sentence1"].unique()[:4], sample["sentence2"].unique()[100:180]
    rows = [(query, document) for query in queries for document in documents]
    read = scoring.Encoder.read
    monkeypatch.setattr(scoring.Encoder, "read", lambda self, texts: encoded.append(len(texts)) or read(self, texts))
    monkeypatch.setattr(scoring, "MEMORY_BYTES", 2**21)  # about 30 sentences
    monkeypatch.setattr(scoring, "GROUP_TOKENS", 1_000)
    system.scorer().forget()
    system.predict(make_pairs(*zip(*(rows if by_query else sorted(rows, key=lambda row: row[1])), strict=True)))
    assert sum(encoded) == len({*queries, *documents})
    assert len(system.scorer().memory) < len(documents) / 2


def test_remembered_parses_are_bounded_by_their_length(monkeypatch):
    monkeypatch.setattr(analysis, "REMEMBERED", 500)
    for n in range(6):
        analysis.analyse([f"Owl {n} hunts at night. " * 10])
    assert sum(map(len, analysis._parsed)) < 750


@pytest.mark.parametrize("rows", [[], [""]])
def test_nothing_to_score(rows):
    assert np.isnan(load("rules").predict(make_pairs(rows, rows))).tolist() == [True] * len(rows)
