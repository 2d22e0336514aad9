from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from stslib.features.mt import meteor_score
from stslib.features.mt.chunks import align
from stslib.features.mt.matching import EXACT, PARAPHRASE, STEM, SYNONYM, UNRELATED
from stslib.features.mt.meteor import meteor_matches


@pytest.mark.parametrize(
    ("first", "second", "stages"),
    [
        ("dogs bark", "dog barks", [STEM, STEM]),
        ("couch", "sofa", [SYNONYM]),
        ("purchase", "buy", [SYNONYM]),
        ("bought", "purchases", [SYNONYM]),
        ("among", "amongst", [PARAPHRASE]),
        ("sofa", "couch sofa", [EXACT]),
        ("ladder", "whisper", []),
    ],
)
def test_stages_match_in_both_orders(first, second, stages):
    a, b = tuple(first.split()), tuple(second.split())
    assert list(meteor_matches(a, b).values()) == list(meteor_matches(b, a).values()) == stages


def test_the_formula_on_a_worked_example():
    matched = 0.25 * 1 + 0.75 * 0.8 + 0.75 * 0.6  # the, couch ~ sofa, creaks ~ creaked: in two chunks
    precision, recall = matched / (0.25 + 2 * 0.75), matched / (2 * 0.25 + 3 * 0.75)
    expected = precision * recall / (0.85 * precision + 0.15 * recall) * (1 - 0.6 * (2 / 3) ** 0.2)
    assert meteor_score("The couch creaks", "The green sofa creaked.") == pytest.approx(expected)


def test_a_repeated_word_joins_the_longer_chunk():
    assert list(meteor_matches(("the", "mat"), ("the", "cat", "on", "the", "mat"))) == [(0, 3), (1, 4)]


def merit(table, columns):
    pairs = {(i, j) for i, j in enumerate(columns) if j >= 0}
    if any(table[pair] == UNRELATED for pair in pairs) or len({j for _, j in pairs}) < len(pairs):
        return (-1,)
    return (
        sum(2 if table[pair] == EXACT else 1 for pair in pairs),
        -sum((i - 1, j - 1) not in pairs for i, j in pairs),
        -sum(abs(i - j) for i, j in pairs),
    )


@given(arrays(np.uint8, (3, 5), elements=st.sampled_from([UNRELATED, STEM, EXACT]), fill=st.nothing()))
def test_the_beam_finds_the_best_of_all_small_alignments(table):
    assert merit(table, align(table)) == max(merit(table, columns) for columns in product(range(-1, 5), repeat=3))
