"""Each stage, on sentences small enough to check by eye."""

import pytest

from stslib.features.aligner import links
from stslib.language.analysis import analyse_tokens


def linked(first, second):
    a, b = first.split(), second.split()
    return {(a[i], b[j], stage) for i, j, stage in links(analyse_tokens(a), analyse_tokens(b))}


def positions(first, second):
    return {(i, j): stage for i, j, stage in links(analyse_tokens(first.split()), analyse_tokens(second.split()))}


@pytest.mark.parametrize(
    ("first", "second", "stage", "expected"),
    [
        ("The owl hunts", "At dusk the OWL wakes", "identical run", "The/the owl/OWL"),
        ("A well-lit room", "It was well lit", "hyphenated", "well-lit/well well-lit/lit"),
        ("The ceasefire held", "A cease - fire", "hyphenated", "ceasefire/cease ceasefire/- ceasefire/fire"),
        ("A two-day fair", "Our two day trip", "hyphenated", "two-day/two two-day/day"),
        ("Maria Lopez resigned", "They thanked Lopez warmly", "name", "Lopez/Lopez"),
        ("The U.N. objected", "Ask the United Nations", "name", "U.N./United U.N./Nations"),
        ("BOM objected", "Ask Bank of Mars", "name", "BOM/Bank BOM/of BOM/Mars"),
        ("The WHO objected", "Ask World Health Organization", "name", "WHO/World WHO/Health WHO/Organization"),
        ("An owl chased mice", "Mice were chased by owls", "dependency", "owl/owls chased/chased mice/Mice"),
        ("They painted the fence", "I saw a painted wooden fence", "dependency", "painted/painted fence/fence"),
        ("She will purchase it", "Never buy anything", "window", "purchase/buy"),
        ("It is a lantern", "My lantren", "variant", "lantern/lantren"),
        ("An Oslo-based firm", "We left Oslo", "variant", "Oslo-based/Oslo"),
        ("Ask Gregory", "Greg knows", "variant", "Gregory/Greg"),
        ("Feed the old goat", "Look , the goat", "stop word", "the/the"),
        ("I love the gloaming", "At twilight", "variant", "gloaming/twilight"),
        ("Tom sleeps under the bridge", "Tom sleeps beside the bridge", "slot", "under/beside"),
    ],
)
def test_a_stage_makes_its_links(first, second, stage, expected):
    found = {f"{a}/{b}" for a, b, name in linked(first, second) if name == stage}
    assert found == set(expected.split())


@pytest.mark.parametrize(
    ("first", "second", "a", "b"),
    [
        ("He paid 12 dollars", "He paid 13 dollars", "12", "13"),
        ("He paid 1200 dollars", "He paid 12000 dollars", "1200", "12000"),
        ("He paid two dollars", "He paid three dollars", "two", "three"),
        ("It cost a million", "It cost a billion", "million", "billion"),
        ("She came first today", "She came second today", "first", "second"),
        ("It was -5 outside", "It was 5 outside", "-5", "5"),
        ("They won 31", "They won 3 - 1", "31", "3"),
        ("He painted the horse red", "He painted the house red", "horse", "house"),
        ("The cat sat there", "The piano sat there", "cat", "piano"),
        ("The UN objected", "An ugly noise", "UN", "ugly"),
        ("Of cabbages we know little really", "Seven tall ships sailed north out of Cadiz", "Of", "of"),
    ],
)
def test_words_that_stay_apart(first, second, a, b):
    assert (a, b) not in {link[:2] for link in linked(first, second)}


def test_the_longest_run_wins():
    found = positions("red fox cubs play", "red fox dens hide red fox cubs")
    assert found == {(0, 4): "identical run", (1, 5): "identical run", (2, 6): "identical run"}


def test_stop_words_alone_are_no_run():
    assert "identical run" not in positions("Cats sleep in the sun", "Ships sank in the bay").values()


def test_dependencies_outrank_position():
    found = positions("A dog yawned while another big dog loudly barked", "Dogs bark")
    assert found[6, 0] == "dependency"


def test_the_window_outranks_position():
    found = positions("tea ; bread ; jam ; nuts ; figs ; tea with lemon", "lemon or tea , then rice , eggs and beans")
    assert (10, 2) in found


def test_an_equal_word_outranks_a_paraphrase():
    assert ("buy", "buy", "window") in linked("buy", "purchase or buy")


def test_each_use_of_a_compound_is_linked():
    assert set(positions("seabird or seabird", "sea bird , sea bird")) >= {(0, 0), (0, 1), (2, 3), (2, 4)}
