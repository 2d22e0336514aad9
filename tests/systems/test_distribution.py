import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib.systems.distribution import expectation, to_distribution


def test_targets_have_six_classes():
    expected = [[1, 0, 0, 0, 0, 0], [0.6, 0.4, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0], [0, 0, 0, 0, 0, 1]]
    np.testing.assert_allclose(to_distribution([0, 0.4, 3, 5]), expected)


@given(st.floats(0, 5))
def test_a_target_sums_to_one_and_gives_its_score_back(gold):
    target = to_distribution([gold])
    assert target.sum() == pytest.approx(1)
    assert expectation(target)[0] == pytest.approx(gold)
