import pytest

from stslib.language.analysis import analyse
from stslib.rules.matching import Comparison, Match
from stslib.rules.table import apply_rules
from stslib.systems.rule_based import Rules


def score(strong, others=(), verb=None, swapped=None, **reading):
    """Two sentences with the same word scores: `strong` of 1, `others` as (kind, score), and perhaps a verb."""
    sentence = analyse(["word"])[0]
    listed = [("other", 1.0)] * strong + list(others) + ([] if verb is None else [("main verb", verb)])
    words = [Match(sentence[0], "word", kind, value, "", "") for kind, value in listed]
    return apply_rules(Comparison((sentence, sentence), (words, words), swapped), **reading)[-1].value


@pytest.mark.parametrize(
    ("strong", "others", "expected"),
    [
        (19, [("other", 0.1)], 5),
        (19, [("other", 0.85), ("name", 0.85)], 5),
        (19, [("name", 0.1)], 3),
        (4, [("other", 0.5)], 4 + 0.9),
        (8, [("other", 0.3), ("other", 0.1)], 4 + 0.3),
        (12, [("other", 0.5), ("other", 0.1), ("other", 0.2)], 4 + 0.15),
        (8, [("name", 0.1), ("other", 0.2)], 4 + 0.15),
        (1, [("object", 0.5)], 3),
        (1, [("other", 0.5)], 2 + 0.75),
        (1, [("object", 0.1)] * 4, 2 + 0.1),
        (1, [("object", 0.1)] * 5, 0 + 0.1),
    ],
)
def test_each_branch(strong, others, expected):
    assert score(strong, others) == pytest.approx(expected)


def test_the_descriptions_reading_needs_only_one_important_word():
    assert score(8, [("name", 0.1), ("other", 0.2)], any_important=True) == pytest.approx(3 + 0.15)


def test_shared_stop_words_count_but_articles_and_unshared_ones_do_not():
    pair = "The owl is in a barn.", "The owl is near the barn."
    assert [word.text for word in Rules().explain(*pair).pair.matches[0]] == ["owl", "is", "barn"]
    assert [word.text for word in Rules(stop_words=False).explain(*pair).pair.matches[0]] == ["owl", "barn"]


def test_strong_verbs_alone_give_one():
    assert score(0, [("object", 0.1)] * 5, verb=1) == pytest.approx(1.1)


@pytest.mark.parametrize(
    ("strong", "verb", "swapped", "is_zero"),
    [
        (1, 0.2, (0, 0), True),
        (1, 0.2, (4, 0), True),
        (1, 0.2, (4, 1), False),
        (1, 0.3, (0, 0), False),
        (1, 0.2, None, False),
        (2, 0.2, (0, 0), False),
        (0, 0.2, None, True),
        (0, 0.3, None, False),
    ],
)
def test_different_topics(strong, verb, swapped, is_zero):
    assert (score(strong, verb=verb, swapped=swapped) == 0) == is_zero


@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        ("The tall farmer feeds the horse.", "The tall farmer fed the horse.", "Special case 2"),
        (
            "The big brown horse was fed with fresh hay in the old red barn near the river.",
            "A tall farmer fed the big brown horse with fresh hay in the old red barn near the river.",
            "Special case 1",
        ),
    ],
)
def test_a_special_case_goes_to_value_three(first, second, rule):
    assert any(step.rule.startswith(rule) and step.value == 3 for step in Rules().explain(first, second).steps)
    assert Rules(special_cases=False).explain(first, second).score > Rules().explain(first, second).score


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("A man is playing football", "The man plays football", 5),
        ("A man is singing and playing", "The man plays", 3),
        ("A woman is putting on makeup.", "A band is singing.", 0),
        ("The man fires rifle", "The man cuts lemon", 0),
        ("the man smokes", "the man cooks", 0),
        ("The man shoots the thief", "The man eats an apple", 0),
    ],
)
def test_the_papers_scores(first, second, expected):
    assert Rules().explain(first, second).score == expected


def test_the_papers_baby_cannot_share_a_topic_under_its_own_definitions():
    """Section 2.1 equates "talking" with "trying to say", but an infinitive is no main verb there (notebook 02)."""
    explanation = Rules().explain("A baby is talking.", "A boy is trying to say firetruck.")
    verbs = {w.text: w.score for words in explanation.pair.matches for w in words if w.kind == "main verb"}
    assert verbs.keys() == {"talking", "trying"}
    assert max(verbs.values()) < 0.3
    assert explanation.steps[-1].rule.startswith("Different topics")


def test_the_papers_table_is_unimportant():
    explanation = Rules().explain("A woman is tapping her fingers.", "A woman is tapping her fingers on a table.")
    assert explanation.missing == [[], []]
    assert 4 <= explanation.score < 5


def test_the_papers_hampton_is_important():
    places = "King George County, Norfolk and Virginia Beach."
    explanation = Rules().explain(
        f"Besides Hampton and Newport News, the grant funds water testing in Yorktown, {places}",
        f"The grant also funds beach testing in {places}",
    )
    assert explanation.missing == [["Hampton", "Newport", "News", "Yorktown"], []]
    assert 3 <= explanation.score < 4


def test_the_papers_hillary_is_not_missing():
    pair = (
        "Mrs Hillary Clinton explains her plan towards the Middle East countries",
        "Mrs Clinton meets their ambassadors",
    )
    assert Rules().explain(*pair).missing[0] == ["explains", "plan"]
    assert "Hillary" in Rules(coreference=False).explain(*pair).missing[0]


def test_the_papers_cat_misses_the_same_words_but_has_a_lower_p():
    explanation = Rules().explain(
        "The cat is drinking milk.", "A white cat is licking and drinking milk kept on a plate."
    )
    assert explanation.missing == [[], ["licking", "kept", "plate"]]
    assert explanation.pair.p == 50  # the paper's 66 is 8 of 12, stop words and all
