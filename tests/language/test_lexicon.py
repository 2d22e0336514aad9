import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib.language.lexicon import entry, frequency, linked, senses
from stslib.language.resources import wordnet


def key(synset):
    return f"{synset.pos().replace('s', 'a')}{synset.offset():08}"


def nltk_senses(word):
    return tuple(dict.fromkeys(map(key, wordnet().synsets(word))))


@pytest.mark.parametrize("word", ["dog", "Geese", "ran", "better", "axes", "wolves", "ice_cream", "zzqx", "", "é"])
def test_senses_are_nltks(word):
    assert senses(word) == nltk_senses(word)


@pytest.fixture(scope="module")
def lemmas():
    return sorted(wordnet().all_lemma_names())


@given(st.integers(0, 140_000), st.sampled_from(["", "s", "es", "ed", "ing", "er"]))
def test_any_word_reads_as_in_nltk(lemmas, place, ending):
    assert senses(lemmas[place] + ending) == nltk_senses(lemmas[place] + ending)
    for synset in wordnet().synsets(lemmas[place]):
        assert list(entry(key(synset)).words) == synset.lemma_names()
        assert synset.definition().startswith(entry(key(synset)).definition)
        assert set(linked(key(synset), "~")) == set(map(key, synset.hyponyms()))


def test_a_definition_has_no_examples():
    assert entry(senses("breathe", "v")[0]).definition == "draw air into, and expel out of, the lungs"


def test_frequency_adds_up_the_senses():
    assert frequency("kettle") == sum(lemma.count() for lemma in wordnet().lemmas("kettle"))
    assert frequency("say") > 1000
    assert frequency("zzqx") == 0
