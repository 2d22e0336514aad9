import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib.language.analysis import analyse
from stslib.rules.numbers import closeness, numbers


def values(text):
    return [number.value for number in numbers(analyse([text])[0])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 million", [3e6]),
        ("3,000,000", [3e6]),
        ("three million", [3e6]),
        ("a million", [1e6]),
        ("$2.5 billion", [2.5e9]),
        ("1.5bn", [1.5e9]),
        ("twenty-five", [25]),
        ("two hundred and forty one thousand six hundred", [241_600]),
        ("two dozen", [24]),
        ("the 3rd and the third time", [3, 3]),
        ("1/2 of .5", [0.5, 0.5]),
        ("it fell to -4", [-4]),
        ("it won 3-1", [3, 1]),
        ("five and six", [5, 6]),
        ("one hundred and two hundred", [100, 200]),
        ("zero", [0]),
        ("wait a second", []),
        ("1/0 - + st 1,2,3 " + "9" * 400, []),
    ],
)
def test_values(text, expected):
    assert values(text) == pytest.approx(expected)


@given(st.integers(0, 10**12))
def test_thousands_separators_change_nothing(n):
    assert values(f"about {n:,} or {n} bees") == [n, n]


def test_rounding_does_not_part_equal_numbers():
    assert closeness(*values("8.2 million or 8,200,000")) == 1


@given(st.integers(-(10**12), 10**12), st.integers(-(10**12), 10**12))
def test_only_equal_numbers_are_strongly_related(a, b):
    assert closeness(a, b) == closeness(b, a)
    assert closeness(a, b) == 1 if a == b else 0 <= closeness(a, b) < 0.5
