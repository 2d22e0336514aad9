import math
import random

import pytest
from sacrebleu import TER

from stslib import StsError
from stslib.corpora.splits import load_semeval
from stslib.features.mt import ter_score, terp_score
from stslib.features.mt.tokens import tokens

INSERTION, DELETION, SUBSTITUTION, SHIFT = 0.258853, 1.426936, 1.556548, 0.562054


def assert_ter_equals_sacrebleu(hypothesis, reference):
    expected = TER().sentence_score(" ".join(hypothesis), [" ".join(reference)]).score / 100
    assert ter_score(hypothesis, reference) == pytest.approx(expected), (hypothesis, reference)


@pytest.mark.parametrize(
    ("pairs", "lengths", "vocabulary"),
    [
        (200, [(0, 10), (0, 10)], 4),
        (40, [(10, 25), (10, 25)], 12),
        (3, [(30, 35), (30, 35)], 2),
        (3, [(60, 80), (60, 80)], 100),
        (20, [(1, 4), (100, 160)], 30),
        (10, [(70, 90), (1, 6)], 30),
    ],
    ids=["short", "medium", "out of tries", "past the band", "widened band", "long hypothesis"],
)
def test_ter_equals_sacrebleu_on_random_tokens(pairs, lengths, vocabulary):
    rng = random.Random(0)
    for _ in range(pairs):
        assert_ter_equals_sacrebleu(
            *([str(rng.randrange(vocabulary)) for _ in range(rng.randint(*n))] for n in lengths)
        )


@pytest.mark.usefixtures("corpus")
def test_ter_equals_sacrebleu_on_corpus_pairs():
    pairs = load_semeval("2012-train", "2014").sample(200, random_state=0)
    for first, second in zip(pairs["sentence1"], pairs["sentence2"], strict=True):
        assert_ter_equals_sacrebleu(tokens(first), tokens(second))
        assert_ter_equals_sacrebleu(tokens(second), tokens(first))


def paraphrase(probability, edits):
    return -0.230658 + edits * (-0.146947 * math.log10(probability) - 0.078437 * probability + 0.177086)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "cost"),
    [
        ("dogs bark", "dog barks", 0),
        ("purchase a couch", "buy a sofa", 0),
        ("owls often hunt", "owls hunt", INSERTION),
        ("owls hunt", "owls often hunt", DELETION),
        ("owls hunt", "cats hunt", SUBSTITUTION),
        ("among owls", "amongst owls", paraphrase(0.1, SUBSTITUTION)),
        ("last night owls hunted mice", "owls hunted mice last night", SHIFT),
        ("couch owls hunt", "owls hunt sofa", SHIFT),
        ("the owls hunt", "owls hunt the", INSERTION + DELETION),
    ],
)
def test_terp_costs(hypothesis, reference, cost):
    assert terp_score(hypothesis, reference) == pytest.approx(cost / len(reference.split()), abs=1e-5)


GAVE_UP = paraphrase(0.5, SUBSTITUTION + 2 * DELETION)


@pytest.mark.parametrize(
    ("hypothesis", "reference", "cost"),
    [
        ("old owls quit", "old owls threw in towels", GAVE_UP),
        ("quit old owls", "old owls threw in towels", GAVE_UP + SHIFT),
        ("old owls threw in towels", "old owls quit", SUBSTITUTION + 2 * INSERTION),
        ("at dawn old owls hunt", "old owls hunt early", SHIFT),
        ("owls hunt at grey dawn", "owls hunt early", SUBSTITUTION + 2 * INSERTION),
        ("among owls", "amongst owls", SUBSTITUTION),
    ],
    ids=["in place", "shifted", "one-way", "shifted whole", "broken up", "no PPDB"],
)
def test_terp_with_a_phrase_table(hypothesis, reference, cost):
    phrases = {("threw in towels", "quit"): 0.5, ("early", "at dawn"): 1.0, ("amongst", "among"): 0.0}
    assert terp_score(hypothesis, reference, phrases) == pytest.approx(cost / len(reference.split()), abs=1e-5)


def test_terp_takes_another_stop_list():
    assert terp_score("the owls hunt", "owls hunt the", stops=set()) == pytest.approx(SHIFT / 3, abs=1e-5)


@pytest.mark.parametrize("phrases", [{("", "a"): 0.5}, {("a", "b"): -1.0}, {("a", "b"): math.nan}])
def test_a_bad_phrase_table_is_refused(phrases):
    with pytest.raises(StsError, match="phrase table"):
        terp_score("a", "b", phrases)
