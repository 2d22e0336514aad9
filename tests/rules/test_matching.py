from collections import Counter

import pytest

from stslib.language.analysis import analyse
from stslib.rules.counts import BANDS, Counts
from stslib.rules.matching import Matcher

COUNTS = Counts(
    {"fire": Counter(rifle=538), "cut": Counter(lemon=45), "squeeze": Counter(rifle=2)},
    {"rihanna": Counter(girl=30, group=3, singer=900)},
    BANDS,
)


def compare(first, second, **options):
    return Matcher(**{"counts": COUNTS} | options).compare(*analyse([first, second]))


def best(word, first, second, **options):
    match = next(match for match in compare(first, second, **options).matches[0] if match.text == word)
    return match.score, match.partner, match.source


@pytest.mark.parametrize(
    ("word", "first", "second", "expected"),
    [
        ("mice", "Owls hunt mice.", "An owl hunts a mouse.", (1, "mouse", "same word")),
        ("election", "The election of a mayor.", "They elected a mayor.", (1, "elected", "same stem")),
        ("couch", "He sat on the couch.", "He sat on the sofa.", (1, "sofa", "synonym")),
        ("poodle", "A poodle barks.", "A dog barks.", (0.5, "dog", "path, Lesk senses")),
        ("3 million", "It cost 3 million euros.", "It cost 7 or 3,000,000 euros.", (1, "3,000,000", "number")),
        ("two", "Two cats and two dogs.", "Four dogs and 90 cats.", (0.25, "Four", "number")),
        ("shot", "He fired a shot gun.", "He fired a shotgun.", (1, "shotgun", "compound")),
        ("shotgun", "He fired a shotgun.", "He fired a shot gun.", (1, "shot gun", "compound")),
        ("email", "Send an email.", "Send an e-mail.", (1, "e-mail", "compound")),
        ("popsicle", "She ate a popsicle.", "She ate an ice lolly.", (1, "ice lolly", "compound")),
        ("woman", "The woman opened the door.", "She opened the door.", (1, "She", "coreference")),
    ],
)
def test_each_source_of_a_score(word, first, second, expected):
    assert best(word, first, second) == expected


def test_hyphens_change_nothing():
    assert compare("Each part-of-speech has a tag.", "Each part of speech has a tag.").p == 100


def test_the_papers_rihanna_example():
    pair = "A video clip of Rihanna leaving a taxi.", "A group of girls are exiting a taxi"
    assert best("Rihanna", *pair) == (0.2, "girl", "is-a count")
    assert best("Rihanna", *pair, counts=None) == (0, "", "unknown word")


@pytest.mark.parametrize(
    ("second", "expected"),
    [("The man cuts lemon", (0, 0)), ("The man squeezes a lemon", (0, 2)), ("The man sits and cuts a lemon", None)],
)
def test_the_swap_test(second, expected):
    assert compare("The man fires rifle", second).swapped == expected


def test_lesk_rules_out_a_far_fetched_sense():
    pair = "The cat drinks milk.", "The man drinks milk."  # a cat is also a fellow
    assert best("cat", *pair, lesk=False)[0] == 0.5
    assert best("cat", *pair)[0] < 0.3


def test_unshared_stop_words_count_only_where_there_is_nothing_else():
    assert [match.text for match in compare("It is in the tea.", "it is").matches[0]] == ["It", "is", "tea"]
    assert [match.score for match in compare("it is", "so it was").matches[1]] == [0, 1, 1]
