import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib import StsError
from stslib.corpora import load_sample, load_split, make_pairs
from stslib.evaluation.metrics import evaluate
from stslib.systems import load
from stslib.systems.rule_based import Rules, RulesTuned

WORDS = "the a she it their Ada Lovelace EU owl owls hunts ate not 3 million twenty - , . shot gun shotgun zzqx 猫 <b>"
TEXTS = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12).map(" ".join)


@pytest.fixture(scope="module", params=["rules", "rules-tuned"])
def system(request):
    return load(request.param)


@given(TEXTS, TEXTS)
def test_the_explanation_has_the_score_in_either_order(system, first, second):
    score = system.predict(make_pairs(first, second))[0]
    assert 0 <= score <= 5
    assert system.explain(first, second).score == pytest.approx(score, abs=1e-12)
    assert system.explain(second, first).score == pytest.approx(score, abs=1e-12)


@given(TEXTS)
def test_a_text_scores_five_against_itself(system, text):
    assert system.predict(make_pairs(text, text))[0] == 5


@pytest.mark.parametrize(
    "text", ["a " * 2499, "his " * 1249, "1 " * 2499, "Jo, " * 1249, "\u200b", "?!"], ids=lambda t: t[:3]
)
def test_degenerate_texts(system, text):
    same, different = system.predict(make_pairs([text, text], [text, "A kettle boils."]))
    assert same == 5
    assert 0 <= different < 1.5


def test_the_terminal_view(system):
    text = str(system.explain("Two men bought a couch.", "2 men bought a sofa in Oslo.\x1b[2J"))
    rows = [line.split() for line in text.splitlines()]
    assert ["couch", "object", "sofa", "1.00", "strong", "synonym"] in rows
    assert ["Two", "number", "2", "1.00", "strong", "number"] in rows
    assert "P = 80, D = 20" in text
    assert "\x1b" not in text


def test_the_notebook_view_keeps_text_as_text(system):
    html = system.explain("<script>alert(1)</script> costs $5", "<img src=x> costs $6 & more")._repr_html_()
    assert "<script" not in html
    assert "<img" not in html
    assert "&lt;script&gt;" in html


@pytest.mark.parametrize(
    ("second", "message"),
    [(" ", "empty"), (3, "Give a string"), ("a" * 5001, "limit")],
    ids=["blank", "number", "long"],
)
def test_explain_refuses_what_predict_cannot_score(system, second, message):
    with pytest.raises(StsError, match=message):
        system.explain("Owls hunt.", second)


def test_settings_are_checked():
    with pytest.raises(StsError, match="'path' or 'wup'"):
        Rules(measure="lin")
    with pytest.raises(StsError, match="untrained"):
        RulesTuned().explain("Owls hunt.", "Owls sleep.")


def test_another_count_table_is_used_and_saved(tmp_path):
    (tmp_path / "hearst.txt").write_text("zzqx\tbird\t7\n")
    pair = "The zzqx sings.", "The bird sings."
    Rules(counts=tmp_path / "hearst.txt").save(tmp_path / "model")
    assert load(tmp_path / "model").explain(*pair).missing == [[], ["bird"]]
    assert Rules().explain(*pair).missing == [["zzqx"], ["bird"]]


def test_a_trained_card_survives_saving(tmp_path):
    pairs = load_sample().iloc[:60]
    trained = RulesTuned(measure="wup").fit(pairs)
    trained.save(tmp_path)
    assert "wup score" in str(load(tmp_path).card)
    assert np.array_equal(load(tmp_path).predict(pairs), trained.predict(pairs))


def test_the_hash_seed_changes_nothing():
    code = (
        "from stslib.corpora import load_sample; from stslib.systems import load\n"
        "pairs = load_sample()[['sentence1', 'sentence2']].to_numpy()[::5]\n"
        "for system in map(load, ['rules', 'rules-tuned']): print(ascii([system.explain(*pair) for pair in pairs]))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second


def test_the_shipped_card_is_what_the_training_set_gives(corpus):
    train, test = load_split("2012")
    shipped = load("rules-tuned")
    assert str(RulesTuned().fit(train).card) == str(shipped.card)
    assert not shipped.seen(test).any()
    assert evaluate(test, shipped.predict(test))["ALL"] >= 0.76
