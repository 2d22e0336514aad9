import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib.benchmark.peers import nltk_similarity
from stslib.language.lexicon import senses
from stslib.rules.measures import Neighbourhood, similarity

WORDS = "dog cat man woman run walk slice cut ladder whisper purple hungry Paris city quickly inhibit restrain zzqx"


@given(st.sampled_from(WORDS.split()), st.sampled_from(WORDS.split()))
def test_path_equals_nltks_over_all_senses(first, second):
    assert similarity(first, second) == nltk_similarity(first, second)


@pytest.mark.parametrize("pair", [("owl", "hawk"), ("violin", "cello"), ("onion", "garlic"), ("stroll", "walk")])
def test_wu_palmer_equals_nltks(pair):
    assert similarity(*pair, "wup") == pytest.approx(nltk_similarity(*pair, "wup"))


@pytest.mark.parametrize("measure", ["path", "wup"])
def test_there_is_no_false_root(measure):
    assert similarity("ladder", "whisper", measure) == similarity("whisper", "ladder", measure) > 0
    assert similarity("ladder", "whisper", measure, "v") == 0
    assert similarity("purple", "hungry", measure) == 0


def test_parent_and_child_are_strongly_related_only_under_wu_palmer():
    assert similarity("poodle", "dog") == 0.5
    assert similarity("poodle", "dog", "wup") > 0.85


@given(st.sampled_from(WORDS.split()), st.lists(st.sampled_from(WORDS.split())), st.sampled_from(["path", "wup"]))
def test_a_neighbourhood_finds_the_best_of_its_words(word, others, measure):
    score, partner = Neighbourhood((other, senses(other)) for other in others).nearest(senses(word), measure)
    assert score == max((similarity(word, other, measure) for other in others), default=0)
    assert score == similarity(word, partner, measure)
