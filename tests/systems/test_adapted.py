"""`fast` and `best` as they ship, and as users train them."""

import os
import socket
import subprocess
import sys

import numpy as np
import pytest
import torch

import stslib
from stslib.corpora import load_sample, load_semeval, load_split, make_pairs, pair_hashes
from stslib.evaluation.metrics import pearson
from stslib.modern import leakage, scoring, training
from stslib.modern.pretrained import BASES
from stslib.systems import WEIGHTS, load
from stslib.systems.adapted import Best, Fast

SAMPLE = load_sample()


@pytest.fixture(params=["fast", "best"])
def system(request):
    return load(request.param)


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)


@pytest.mark.usefixtures("corpus")
def test_it_was_trained_by_default_on_the_earlier_years_and_nothing_of_2016(system):
    assert system.settings == type(system)().settings
    assert system.trained_on.tolist() == sorted(pair_hashes(leakage.without_2016(load_split("2016").train)))
    assert not system.seen(load_semeval("2016", unscored=True)).any()


def test_scores_are_on_the_scale(system):
    owl = "The owl caught a mouse in the barn."
    others = [
        owl,
        "In the barn, a mouse was caught by the owl.",
        "The owl didn't catch a mouse in the barn.",
        "Tax rose.",
    ]
    same, reworded, negated, unrelated = system.predict(make_pairs([owl] * 4, others))
    assert same > 4.7
    assert reworded > 4 > negated > 1 > unrelated


def test_the_end_of_a_long_text_counts(system):
    opening, ending = " ".join(SAMPLE["sentence1"][:65]), " ".join(SAMPLE["sentence1"][100:115])
    assert len(system.encode([opening], [opening])[0, 0]) > 512
    changed = f"{opening} {' '.join(SAMPLE['sentence1'][200:215])}"
    same, different = system.predict(make_pairs([f"{opening} {ending}"] * 2, [f"{opening} {ending}", changed]))
    assert same > different + 0.1


def test_a_score_does_not_move_with_its_batch(system):
    pairs = SAMPLE.iloc[::10]
    together, alone = system.predict(pairs), []
    for row in range(len(pairs)):
        load("fast").scorer().forget()
        alone.extend(system.predict(pairs.iloc[[row]]))
    np.testing.assert_allclose(alone, together, atol=1e-4)


def test_a_repeated_sentence_is_encoded_once_in_bounded_memory(monkeypatch):
    fast, encoded, run = load("fast"), [], scoring.Encoder.run
    monkeypatch.setattr(scoring.Encoder, "run", lambda self, batch: encoded.extend(batch) or run(self, batch))
    texts = SAMPLE["sentence1"].unique()[:50]
    pairs = make_pairs(np.repeat(texts, 50).tolist(), np.tile(texts, 50).tolist())
    fast.scorer().forget()
    scores = fast.predict(pairs)
    assert len(encoded) == 50

    monkeypatch.setattr(scoring, "MEMORY_BYTES", 500_000)
    np.testing.assert_allclose(fast.predict(pairs[:50]), scores[:50], atol=1e-4)
    assert 0 < sum(vectors.nbytes for vectors, _ in fast.scorer().memory.values()) <= 500_000


def test_the_explanation_pairs_the_words(system):
    explained = system.explain("A child rides a bicycle.", "The bike is ridden by a kid.")
    assert {("child", "kid"), ("bicycle", "bike")} <= {tuple(line.split()[:2]) for line in explained.lines}
    assert "(no tokens)" in system.explain("\u200b", "An owl.").lines


def test_scoring_needs_neither_torch_nor_spacy():
    code = "import sys, stslib; stslib.score('An owl.', 'A bird.', 'fast'); print(*sys.modules)"
    imported = set(python(code).stdout.split())
    assert "onnxruntime" in imported
    assert not imported & {"torch", "transformers", "spacy", "nltk"}


def test_a_missing_or_damaged_encoder_is_one_line(tmp_path):
    code = "import stslib\ntry: stslib.score('a', 'b', 'fast')\nexcept stslib.StsError as error: print(error)"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
        result = python(code, HF_HUB_CACHE=str(tmp_path), **offline)
        assert (len(result.stdout.splitlines()), result.stderr) == (1, "")
        assert "all-MiniLM-L6-v2 is not on this machine" in result.stdout

        revision = BASES["all-MiniLM-L6-v2"].revision
        snapshot = tmp_path / "models--sentence-transformers--all-MiniLM-L6-v2" / "snapshots" / revision
        snapshot.mkdir(parents=True, exist_ok=True)
        (snapshot / "tokenizer.json").write_text("{")
        assert "tokenizer.json is damaged" in python(code, HF_HUB_CACHE=str(tmp_path), **offline).stdout


def test_training_learns_a_users_own_scale_without_bfloat16(monkeypatch, tmp_path):
    monkeypatch.setattr(training, "precision", lambda: torch.float32)
    harsh = SAMPLE.assign(gold=SAMPLE["gold"] / 2)
    train, test = harsh.iloc[::2], harsh.iloc[1::2]
    Fast().fit(train).save(tmp_path)
    scores = load(tmp_path).predict(test)
    shipped = load("fast").predict(test)
    assert pearson(scores, test["gold"]) > pearson(shipped, test["gold"]) - 0.05
    assert np.abs(scores - test["gold"]).mean() < np.abs(shipped - test["gold"]).mean() / 2
    assert load(tmp_path).seen(train).all()


def test_training_repeats_for_one_seed():
    first, again, other = (Fast(seed=seed).fit(SAMPLE[:6]).weights["5.down.up"] for seed in (0, 0, 1))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Fast(views=[1, 3]), "end with 6"),
        (lambda: Fast(strength=2), "strength is 2"),
        (lambda: Best(fast={"epoch": 1}), "fast has no setting 'epoch'"),
        (lambda: Fast().predict(SAMPLE), "untrained"),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises(stslib.StsError, match=message):
        make()


def test_the_weights_fit_the_packages_allowance():
    assert sum(path.stat().st_size for path in WEIGHTS.rglob("*.safetensors")) < 40e6
