import pytest

from stslib.features.aligner.similarity import describe, word_similarity
from stslib.features.aligner.spelling import numbers, plain


@pytest.mark.parametrize(
    ("token", "spelling", "held"),
    [
        ("café", "cafe", ()),
        ("u.s.", "us", ()),
        ("e-mail", "email", ()),
        ("``", '"', ()),
        ("-lrb-", "(", ()),
        ("...", "...", ()),
        ("seven", "7", ("7",)),
        ("forty-two", "42", ("42",)),
        ("second", "2nd", ("2",)),
        ("two-day", "twoday", ("2",)),
        ("100", "100", ("100",)),
        ("0.0", "0", ("0",)),
        ("-.50", "-0.5", ("-0.5",)),
        ("1,200.50", "1200.5", ("1200.5",)),
        ("3-1", "3-1", ("3", "1")),
    ],
)
def test_spelling(token, spelling, held):
    assert (plain(token), numbers(token)) == (spelling, held)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (("mice", "mouse"), ("mouse", "mouse"), 1),
        (("connection", "connection"), ("connected", "connect"), 1),
        (("seven", "seven"), ("7.0", "7.0"), 1),
        (("purchase", "purchase"), ("buy", "buy"), 0.9),
        (("ladder", "ladder"), ("whisper", "whisper"), 0),
        (("million", "million"), ("billion", "billion"), 0),
        (("5kg", "5kg"), ("5km", "5km"), 0),
    ],
)
def test_word_similarity(a, b, expected):
    assert word_similarity(describe(*a), describe(*b)) == word_similarity(describe(*b), describe(*a)) == expected
