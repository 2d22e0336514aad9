import pytest

from stslib.language.lexicon import entry, senses
from stslib.rules.lesk import best_sense, extended_gloss, gloss, overlap


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("blue sky", 0),
        ("a fox", 1),
        ("fox red", 2),
        ("the red fox", 4),
        ("small red fox", 9),
        ("small red fox hunts", 16),
        ("small red cat hunts", 4 + 1),
    ],
)
def test_a_shared_phrase_is_worth_its_length_squared(other, expected):
    assert overlap(gloss("The small red fox hunts."), gloss(other)) == expected


def test_the_extended_gloss_holds_the_hypernyms_gloss():
    poodle = senses("poodle", "n")[0]
    assert "domesticated" not in entry(poodle).definition
    assert "domesticated" in extended_gloss((poodle,)).words


@pytest.mark.parametrize(
    ("word", "window", "in_definition"),
    [
        ("bank", ["money", "deposit", "loan"], "banking"),
        ("bank", ["river", "shore"], "sloping"),
        ("cone", ["pine", "tree"], "scales"),
    ],
)
def test_the_window_chooses_the_sense(word, window, in_definition):
    assert in_definition in entry(best_sense(senses(word, "n"), [senses(w, "n") for w in window])).definition


def test_without_a_window_the_most_frequent_sense_wins():
    assert best_sense(senses("bank"), [()]) == senses("bank")[0]
