import pytest

from stslib.language.analysis import analyse
from stslib.rules import syntax


def parse(text):
    return analyse([text])[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The owl caught a mouse.", [("owl", "catch", "mouse")]),
        ("The mouse was caught by an owl.", [("owl", "catch", "mouse")]),
        ("The owl sleeps.", [("owl", "sleep", None)]),
        ("Close the door.", [(None, "close", "door")]),
        ("The owl sits on a branch and eats a mouse.", [("owl", "sit", "branch"), ("owl", "eat", "mouse")]),
        ("A red kettle.", []),
    ],
)
def test_clauses(text, expected):
    assert [tuple(t and t.lemma for t in clause) for clause in syntax.clauses(parse(text))] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A woman is tapping her fingers on a table.", "woman tapping fingers"),
        ("A white cat is licking and drinking milk kept on a plate.", "cat licking drinking milk kept plate"),
        ("The old farmer could have wanted to sell apples and pears in Oslo.", "farmer wanted apples pears Oslo"),
    ],
)
def test_important_information(text, expected):
    sentence = parse(text)
    assert [
        t.text for t, kind in zip(sentence, syntax.kinds(sentence), strict=True) if kind != "other"
    ] == expected.split()


def test_names_are_kept_apart_and_quantities_are_not_names():
    found = syntax.names(parse("On Monday, Ada Lovelace showed the Bank of England three engines."))
    assert [[token.text for token in name] for name in found] == [["Ada", "Lovelace"], ["Bank", "England"]]


def test_phrases():
    found = [[token.text for token in phrase] for phrase in syntax.phrases(parse("A tall man fed the brown horse."))]
    assert found == [["tall", "man"], ["brown", "horse"], ["fed", "brown", "horse"]]


def test_a_window_stays_in_its_subject_vp():
    sentence = parse("The bank lent money because the river flooded the town.")
    windows = {sentence[i].text: [t.text for t in window] for i, window in syntax.subject_vp_windows(sentence).items()}
    assert windows["bank"] == ["lent", "money"]
    assert windows["river"] == ["flooded", "town"]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("She sings.", True),
        ("She is singing.", True),
        ("She danced.", False),
        ("She sings what he wrote.", False),
        ("Songs.", False),
    ],
)
def test_past_against_present(other, expected):
    assert syntax.differ_in_tense(parse("She sang."), parse(other)) == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("It isn't hot.", True), ("No dog barked.", True), ("It is hot.", False)]
)
def test_negation(text, expected):
    assert syntax.is_negated(parse(text)) == expected
