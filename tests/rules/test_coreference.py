import pytest

from stslib.language.analysis import analyse
from stslib.rules.coreference import antecedents, references
from stslib.rules.syntax import spell

CLINTON = [
    "Mrs Hillary Clinton explains her plan towards the Middle East countries",
    "Mrs Clinton meets their ambassadors",
]


def linked(first, second):
    return {(spell(mention), spell(partner)) for mention, partner in references(*analyse([first, second]))}


def test_the_papers_clinton_example():
    assert linked(*CLINTON) == {
        ("her", "Mrs Clinton"),
        ("Mrs Hillary Clinton", "Mrs Clinton"),
        ("the Middle East countries", "their"),
    }
    assert ("their", "the Middle East countries") in linked(*reversed(CLINTON))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLINTON[0], {"her": "Mrs Hillary Clinton"}),
        ("The man thanked the woman for her help.", {"her": "the woman"}),
        ("The farmers sold the tractor because it scared them.", {"it": "the tractor", "them": "The farmers"}),
        ("She thanked the man.", {"She": None}),
    ],
)
def test_within_a_sentence(text, expected):
    found = antecedents(analyse([text])[0])
    assert {pronoun.head.text: mention and spell(mention.tokens) for pronoun, mention in found.items()} == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("She opened the door.", "The woman opened the door.", {("She", "The woman")}),
        ("He opened the door.", "The woman opened the door.", set()),
        ("She opened the door.", "The woman was asleep.", set()),
        ("The EU raised the tax.", "The European Union raised the tax.", {("EU", "European Union")}),
        ("Bill Clinton spoke.", "Hillary Clinton spoke.", set()),
    ],
)
def test_across_two_sentences(first, second, expected):
    assert linked(first, second) == expected
