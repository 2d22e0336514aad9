import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib import StsError
from stslib.features import mt
from stslib.features.mt import METRICS, mt_scores

EQUAL = [1, 1, 1, 1, 0, 0]
VOCABULARY = ["the", "a", "dog", "dogs", "couch", "sofa", "buy", "purchase", "ran", "run", ",", "3.5", "é"]
texts = st.text(max_size=40) | st.lists(st.sampled_from(VOCABULARY), max_size=12).map(" ".join)


@given(texts, texts)
def test_scores_are_bounded_and_swap_with_the_sentences(first, second):
    scores = mt_scores(first, second)
    assert scores.shape == (2, len(METRICS))
    assert ((scores >= 0) & (scores <= 1)).all()
    assert (scores == mt_scores(second, first)[::-1]).all()


@given(texts, texts)
def test_the_first_row_holds_the_plain_functions(first, second):
    plain = [min(getattr(mt, f"{name}_score")(first, second), 1) for name in METRICS]
    assert mt_scores(first, second)[0].tolist() == plain


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Yes", "yes"),
        ("Owls hunt", "owls  hunt"),
        ("It’s a café.", "it's a cafe\u0301 ."),
        ("猫 が 好き", "猫 が 好き"),
        ("a " * 2500, "a " * 2500),
    ],
    ids=["one word", "two words", "respelt", "Japanese", "repetitive"],
)
def test_equal_texts_get_perfect_scores(first, second):
    assert mt_scores(first, second) == pytest.approx(np.array([EQUAL, EQUAL]))


def test_an_empty_text_matches_nothing():
    assert mt_scores("", "tea is hot")[0].tolist() == [0, 0, 0, 0, 1, 1]
    assert mt_scores("tea is hot", " ")[0].tolist() == [0, 0, 0, 0, 1, 1]


def test_ter_is_capped_only_as_a_feature():
    assert mt.ter_score("please wait here", "stop") == 3.0
    assert mt_scores("please wait here", "stop")[0, METRICS.index("ter")] == 1.0


@pytest.mark.parametrize(
    ("first", "second"), [("!?" * 2500, "?!!" * 1666), ("a", "a " * 2500), ("\ud800 x", "x")], ids="abc"
)
def test_degenerate_texts_get_bounded_scores(first, second):
    scores = mt_scores(first, second)
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize(
    ("text", "message"), [(None, "NoneType"), ([1], "list of strings"), ("!" * 5001, "5,001")], ids="abc"
)
def test_bad_input_is_refused(text, message):
    with pytest.raises(StsError, match=message):
        mt_scores(text, "tea")
