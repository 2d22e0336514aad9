import pytest

from stslib import StsError
from stslib.running.parameters import check_injected

CELL = """
retrain = True
corpus = "2016"
rate = 0.1
max_pairs: int = None
bases: dict[str, dict] = {}
span: list[float] = []
"""


def injected(source):
    namespace = {"In": ["", CELL, f"# Parameters\n{source}\n", "import stslib"]}
    exec(CELL + source, namespace)
    check_injected(namespace)
    return namespace


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("retrain", "false", False),
        ("retrain", "No", False),
        ("retrain", 0, False),
        ("corpus", 2015, "2015"),
        ("rate", "1e-3", 0.001),
        ("max_pairs", "20", 20),
        ("max_pairs", "None", None),
        ("span", "0, 1", [0.0, 1.0]),
        ("span", "[0, 1]", [0.0, 1.0]),
        ("bases", '{"lstm": {"epochs": 1}}', {"lstm": {"epochs": 1}}),
    ],
)
def test_a_value_takes_its_declared_type(name, given, expected):
    value = injected(f"{name} = {given!r}")[name]
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("epocs = 1", "no parameter epocs. The valid names are bases, corpus, max_pairs, rate, retrain, span."),
        ("retrain = 'maybe'", "retrain is 'maybe'"),
        ("max_pairs = 1.5", "max_pairs is 1.5"),
    ],
)
def test_a_mistake_is_refused(source, message):
    with pytest.raises(StsError, match=message):
        injected(source)
