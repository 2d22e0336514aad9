import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.nist_score import sentence_nist
from sacrebleu import sentence_bleu

from stslib.features.mt import bleu_score, nist_score


def sentences(shortest):
    return st.lists(st.sampled_from(["w", "X", "y", "z", "1.5", "it's", "end."]), min_size=shortest, max_size=15)


@given(sentences(0), sentences(1))
def test_bleu_equals_sacrebleu(hypothesis, reference):
    h, r = " ".join(hypothesis), " ".join(reference)
    assert bleu_score(h, r) == pytest.approx(sentence_bleu(h, [r], lowercase=True).score / 100)


@given(sentences(5), sentences(5))
def test_nist_is_nltks_as_a_share_of_the_perfect_score(hypothesis, reference):
    share = sentence_nist([reference], hypothesis) / sentence_nist([reference], reference)
    assert nist_score(hypothesis, reference) == pytest.approx(min(share, 1))


@pytest.mark.parametrize(
    ("metric", "hypothesis", "reference", "expected"),
    [
        (bleu_score, "Yes", "Yes indeed", math.exp(-1)),
        (bleu_score, "Yes indeed", "Yes", 0.5),
        (nist_score, "Yes indeed", "Yes", 0.5),
        (nist_score, "owls hunt", "owls hunt mice", 0.5),
        (nist_score, "No", "Yes", 0),
    ],
)
def test_short_sentences(metric, hypothesis, reference, expected):
    assert metric(hypothesis, reference) == pytest.approx(expected)
