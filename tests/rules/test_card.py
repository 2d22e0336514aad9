import numpy as np
import pytest

from stslib.corpora import load_sample
from stslib.language.analysis import analyse
from stslib.rules.card import RULES, Card, Evidence, Thresholds, amounts
from stslib.rules.matching import Matcher
from stslib.rules.tuning import fit_card

THRESHOLDS = Thresholds("path", 0.2, 1.0, 0.8)


def evidence(firsts, seconds, measure="path"):
    matcher = Matcher(measure, lesk=False)
    return Evidence([matcher.compare(a, b) for a, b in zip(analyse(firsts), analyse(seconds), strict=True)])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("The farmer feeds a goat.", "The farmer feeds a goat.", {}),
        ("The farmer feeds a goat.", "The farmer fed a goat.", {"past": 1}),
        ("The farmer feeds a goat.", "The farmer does not feed a goat.", {"negated": 1}),
        ("The farmer feeds a goat.", "The hungry farmer feeds a goat.", {"other unmatched": 1 / 8, "shorter": 1 / 4}),
        ("The farmer feeds 3 goats.", "The farmer feeds 4 goats.", {"numbers": 1 / 4, "simple": 1, "has a number": 1}),
        (
            "The farmer feeds a goat.",
            "The farmer feeds a meter.",
            {"unmatched objects": 1 / 3, "simple": 1, "have objects": 1},
        ),
        ("Oslo sleeps.", "Zzqx sleeps.", {"names": 1 / 2, "simple": 1, "at most one": 1}),
    ],
)
def test_which_rules_apply(first, second, expected):
    wanted = [sum(amount for part, amount in expected.items() if part in rule) for rule in RULES]
    assert amounts(evidence([first], [second]), THRESHOLDS)[0].tolist() == pytest.approx(wanted, abs=0.02)


def test_a_paraphrase_earns_its_credit():
    card = Card(THRESHOLDS, np.ones(len(RULES)))
    pair, _ = card.trace(evidence(["A huge ship sank."], ["A massive ship sank."]).pairs[0])
    assert pair.matches[0][0][-3:] == (0.8, "massive", "PPDB")


@pytest.mark.parametrize("thresholds", [Thresholds("path", 0.25, 0.7, 0.9), Thresholds("wup", 0.6, 0.95, 1.0)])
def test_fitting_recovers_the_card_that_made_the_scores(thresholds):
    sample = load_sample()
    words = {measure: evidence(sample["sentence1"], sample["sentence2"], measure) for measure in ("path", "wup")}
    true = Card(thresholds, np.array([2, 1.5, 1, 2, 2.5, 0.5, 0.8, 0.3, 0.2, 0.4, 0, 0.1, 0.6]))
    fitted = fit_card(words, true.running_scores(words[thresholds.measure])[:, -1])
    assert fitted.thresholds == thresholds
    assert fitted.costs.tolist() == true.costs.tolist()
