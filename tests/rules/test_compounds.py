import pytest

from stslib.language.analysis import analyse
from stslib.rules.compounds import compounds
from stslib.rules.syntax import spell


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("He fired two shot guns.", "He fired a shotgun.", [("shot guns", "shotgun")]),
        ("They co-operate.", "They cooperate.", [("co-operate", "cooperate")]),
        ("She took out the tray.", "She removed the tray.", [("took out", "removed")]),
        ("A trash can fell.", "An ashcan fell.", [("trash can", "ashcan")]),
        ("After the shot, gun sales fell.", "He has a shotgun.", []),
        ("It won 3-1.", "It won 31.", []),
    ],
)
def test_compounds(first, second, expected):
    assert [(spell(phrase), word.text) for phrase, word in compounds(*analyse([first, second]))] == expected
