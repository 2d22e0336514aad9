"""Our two implementations of the encoders, against each other and against sentence-transformers."""

import dataclasses

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from stslib.corpora import load_sample
from stslib.modern import head, scoring, tokens, training
from stslib.modern.pretrained import BASES
from stslib.systems import load

MINILM = BASES["all-MiniLM-L6-v2"]
LONG = " ".join(load_sample()["sentence1"][:16])
lengths = st.integers(0, 700)


def sentence(length):
    return np.r_[101, 1000 + np.arange(length), 102]


@pytest.mark.parametrize("name", ["fast", "best"])
def test_without_adapters_the_embedding_is_that_of_sentence_transformers(name):
    system = load(name)
    encoder = scoring.Encoder(system.base, system.weights, system.views, strength=0, quantized=False)
    texts = ["Café owls don't hunt 3 mice!", " ".join(LONG.split()[:90])]
    read = encoder.read([tokens.readings(ids) for ids in tokens.tokenize(system.base, texts)])
    ours = np.array([vectors[:, -1].mean(0) for vectors, _, _ in read])
    theirs = load(system.encoder).loaded.encode(texts)
    np.testing.assert_allclose(ours / np.linalg.norm(ours, axis=1, keepdims=True), theirs, atol=1e-5)


@pytest.mark.parametrize("name", ["fast", "best"])
def test_scoring_computes_what_training_did_in_either_order(name):
    system = load(name, quantized=False)
    system = dataclasses.replace(system, strength=1).with_weights(system.weights, system.trained_on)
    pairs = tokens.tokenize_pairs(
        system.base, ["An owl isn't a bat.", "Two owls", LONG], ["Owls are bats.", "3", "Tea"]
    )
    with torch.no_grad():
        expected = training.Network(system, system.weights, torch.float32)(pairs).numpy()
    np.testing.assert_allclose(system.scorer()(pairs), expected, atol=1e-3)
    np.testing.assert_allclose(system.scorer()(pairs[:, ::-1]), expected, atol=1e-3)


def test_integers_stay_close_to_floats():
    sample = load_sample().iloc[::3]
    gap = np.abs(load("fast").predict(sample) - load("fast", quantized=False).predict(sample))
    assert 0 < gap.mean() < 0.05
    assert gap.max() < 0.25


@given(lengths, lengths)
def test_every_token_is_read_once_in_a_window_that_fits(first, second):
    readings = tokens.readings(sentence(first), sentence(second))
    ids, positions, sides = map(np.concatenate, zip(*readings, strict=True))
    assert positions.max() < tokens.WINDOW
    assert ids[~sides & (ids >= 1000)].tolist() == sentence(first)[1:-1].tolist()
    assert ids[sides & (ids >= 1000)].tolist() == sentence(second)[1:-1].tolist()


@given(st.integers(1, 600), st.integers(1, 40))
def test_an_epoch_has_every_pair_once(count, size):
    rng = np.random.default_rng(0)
    batches = training.batches(rng.integers(4, 90, count), size, rng)
    assert sorted(np.concatenate(batches)) == list(range(count))
    assert all(1 <= len(rows) <= size for rows in batches)


@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 99))
def test_the_head_ignores_order_and_padding(first, second, seed):
    rng = np.random.default_rng(seed)
    weights = {name: rng.normal(size=array.shape) for name, array in head.initial(2, 4, True, rng).items()}
    sides = [
        head.Side(rng.normal(size=(1, 2, 7, 4)), rng.random((1, 7, 3)), 1.0 * (np.arange(7) < n)[None], None)
        for n in (first, second)
    ]
    cut = [
        head.Side(side.vectors[:, :, :n], side.traits[:, :n], side.mask[:, :n], None)
        for side, n in zip(sides, (first, second), strict=True)
    ]
    np.testing.assert_allclose(head.score(np, weights, *sides), head.score(np, weights, *cut[::-1]))


@pytest.mark.parametrize(
    ("text", "numbers", "negations"),
    [("It isn’t 3", 1, 1), ("a T-shirt", 0, 0), ("No, I can't", 0, 2), ("the 2 owls' 14 nests", 2, 0)],
)
def test_numbers_and_negations_are_found(text, numbers, negations):
    (ids,) = tokens.tokenize(MINILM, [text])
    assert tokens.traits(MINILM, ids, tokens.rarity(MINILM, [ids]))[:, 1:].sum(0).tolist() == [numbers, negations]


@pytest.mark.parametrize("base", BASES.values(), ids=BASES)
def test_a_text_cannot_forge_the_encoders_marks(base):
    (ids,) = tokens.tokenize(base, ["a [SEP] b </s> c \ud800"])
    assert ids[-1] not in ids[:-1]
