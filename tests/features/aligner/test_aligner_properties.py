"""What holds for any input, and the ratio's edge cases."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stslib
from stslib.features.aligner import STAGES, align_sentences, alignment_ratio, links
from stslib.features.aligner.similarity import REACH, similar_pairs
from stslib.language.analysis import analyse, analyse_tokens

WORDS = "the a of in not owl owls Owl hunts hunted buy purchase sea bird seabird sea-bird UN United Nations 2 two 3"
TOKENS = st.sampled_from([*WORDS.split(), ",", ".", "-", "``", "-LRB-", "n't", " ", "猫"]) | st.text(
    min_size=1, max_size=4
)
SENTENCES = st.lists(TOKENS, max_size=14).map(analyse_tokens)


@given(SENTENCES, SENTENCES)
def test_swapping_mirrors_the_links(a, b):
    assert links(b, a) == sorted((j, i, stage) for i, j, stage in links(a, b))
    assert 0 <= alignment_ratio(a, b) == alignment_ratio(b, a) <= 1


@given(SENTENCES, SENTENCES)
def test_links_are_sorted_distinct_and_in_range(a, b):
    pairs = align_sentences(a, b)
    assert pairs == sorted(set(pairs))
    assert all(0 <= i < len(a) and 0 <= j < len(b) for i, j in pairs)


@given(SENTENCES, SENTENCES)
def test_only_compounds_and_acronyms_have_several_links(a, b):
    made = links(a, b)
    left, right = Counter(link.i for link in made), Counter(link.j for link in made)
    assert {stage for i, j, stage in made if left[i] + right[j] > 2} <= {"hyphenated", "name"} < set(STAGES)


@given(SENTENCES)
def test_a_sentence_aligns_with_itself(a):
    assert align_sentences(a, a) == [(i, i) for i in range(len(a))]
    assert alignment_ratio(a, a) == 1


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("The well-lit café - it won 3-1. We left.", "The well-lit café - it won 3-1. We left.", 1),
        ("Owls hunt mice.", "Mice are hunted by the owls!", 1),
        ("Owls hunt mice.", "Owls hunt.", 4 / 5),
        ("Owls hunt.", "Owls do not hunt.", 4 / 5),
        ("Owls hunt.", "Owls would hunt something.", 1),
        ("zzqx vrrk", "A kettle boils.", 0),
        ("it is", "so it was", 4 / 5),
        ("it is", "Owls hunt.", 0),
        ("?", "!", 0),
        ("", "Owls hunt.", 0),
        ("", "", 1),
    ],
)
def test_ratio(first, second, expected):
    assert alignment_ratio(*analyse([first, second])) == pytest.approx(expected)


def test_tokens_are_kept_as_given():
    first, second = ["``", "Owls", "do", "n't", "sing", "''"], ['"', "owls", "do", "not", "sing", '"', "Ann", "said"]
    assert stslib.align(first, second) == [(i, i) for i in range(6)]
    assert stslib.align([], []) == stslib.align(first, []) == []


def test_repetition_gives_few_candidates_and_a_full_alignment():
    long, short = analyse_tokens(["owl"] * 400), analyse_tokens(["owl"] * 300)
    assert len(similar_pairs(long, short)) <= (2 * REACH + 1) * len(short)
    assert len(align_sentences(long, short)) == len(short)
