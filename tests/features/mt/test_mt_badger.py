import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib.features.mt import badger_score
from stslib.features.mt.characters import SIMILAR_GROUPS, local_similarity


def slow_similarity(a, b):
    """Smith and Waterman's recurrence as they wrote it, trying every length of gap."""
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            pair = 5 if x == y else 3 if any(x in group and y in group for group in SIMILAR_GROUPS) else -3
            down = [table[i - k][j] - (4 + k) for k in range(1, i + 1)]
            across = [table[i][j - k] - (4 + k) for k in range(1, j + 1)]
            table[i][j] = max(0, table[i - 1][j - 1] + pair, *down, *across)
    return max(map(max, table)) / (5 * min(len(a), len(b)))


strings = st.text("aedtxyz 猫", min_size=5, max_size=25)


@given(strings, strings)
def test_equals_the_slow_recurrence_in_both_orders(a, b):
    assert local_similarity(a, b) == local_similarity(b, a) == slow_similarity(a, b)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("hot", "Tea is HOT", 1), ("bad", "bat", 13 / 15), ("workshop", "workxxxshop", (40 - 7) / 40), ("x", "y", 0)],
)
def test_worked_examples(first, second, expected):
    assert badger_score(first, second) == pytest.approx(expected)
