"""What holds for every system as it ships."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stslib
from stslib.corpora import load_sample, make_pairs
from stslib.systems import CLASSES, base, load

AWKWARD = [
    ("zzqx vrrk", "A kettle boils."),
    ("it is", "so it was"),
    ("Yes", "Yes indeed"),
    ("The well-lit café - it won 3-1. We left.", "The well-lit café - it won 3-1. We left."),
    ("...", "?"),
    ("猫が寝ている", "🦉"),
    ("NA", "null"),
    ("tea is hot", "The tea is warm."),
    ("one more word " * 17, "tea is hot"),
]
texts = st.lists(
    st.sampled_from(["The", "owl", "owls", "not", "hunts", "3", "three", "Paris", ",", ".", "-", "é"]), min_size=1
)


@pytest.fixture(scope="module", params=CLASSES)
def system(request):
    return load(request.param)


def test_awkward_pairs_get_scores_that_do_not_depend_on_their_company(system, monkeypatch):
    pairs = make_pairs(*zip(*AWKWARD, strict=True))
    together = system.predict(pairs)
    assert ((together >= 0) & (together <= 5)).all()
    monkeypatch.setattr(base, "CHUNK", 1)
    np.testing.assert_allclose(system.predict(pairs), together, atol=1e-5)


@settings(max_examples=8)
@given(st.lists(st.tuples(texts.map(" ".join), texts.map(" ".join)), min_size=1, max_size=10))
def test_scores_are_symmetric_and_in_range(system, rows):
    firsts, seconds = zip(*rows, strict=True)
    scores = system.predict(make_pairs(firsts, seconds))
    assert scores.tolist() == system.predict(make_pairs(seconds, firsts)).tolist()
    assert ((scores >= 0) & (scores <= 5)).all()


def test_scores_rise_with_similarity_and_survive_saving(system, tmp_path):
    sample = load_sample().iloc[::10]
    scores, firsts = system.predict(sample), sample["sentence1"].tolist()
    same, unrelated = (system.predict(make_pairs(firsts, seconds)) for seconds in (firsts, np.roll(firsts, 7).tolist()))
    assert same.mean() > scores.mean() > unrelated.mean()
    assert same.mean() - unrelated.mean() > 2.5
    system.save(tmp_path)
    assert stslib.score(sample["sentence1"], sample["sentence2"], tmp_path).tolist() == scores.tolist()
    np.testing.assert_array_equal(type(system).load(tmp_path).trained_on, system.trained_on)


def test_a_missing_sentence_keeps_its_place(system):
    scores = system.predict(make_pairs(["An owl.", " ", None, np.nan], ["An owl."] * 4))
    assert np.isnan(scores).tolist() == [False, True, True, True]
    assert system.predict(make_pairs([], [])).shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a", "b"], ["c"], "token-cosine"), "2 first sentences and 1 second"),
        ((["a", 3], ["b", "c"], "token-cosine"), "Pair 2: sentence1 is of type int"),
        (("a", "b" * 5001, "token-cosine"), "Pair 1: sentence2 has 5,001 characters"),
        (("a", "b", "lsmt"), "no system 'lsmt'. Choose from .*lstm"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(stslib.StsError, match=message):
        stslib.score(*arguments)
