import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr, spearmanr

import stslib
from stslib.cli import main
from stslib.corpora import load_sample

INPUTS = Path(__file__).parents[1] / "inputs"
SAMPLE = load_sample()
COLUMNS = [SAMPLE[name] for name in ("sentence1", "sentence2", "gold")]


@pytest.fixture
def evaluate(capsys):
    def run(*arguments):
        status = main(["evaluate", *map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return json.loads(printed.out) if status == 0 else printed.err

    return run


@pytest.mark.parametrize("path", sorted(INPUTS.iterdir()), ids=lambda path: path.name)
def test_every_spelling_gives_the_result_of_the_clean_file(evaluate, path):
    clean = pd.read_csv(INPUTS / "clean.csv", keep_default_na=False)
    scores, gold = stslib.score(clean["sentence1"], clean["sentence2"], "cosine"), clean.iloc[:, -1]
    result = evaluate(path, "--system", "cosine")
    assert result["pairs"] == 5
    assert result["systems"]["cosine"]["ALL"] == pytest.approx(pearsonr(scores, gold)[0])
    assert result["systems"]["cosine"]["Spearman"] == pytest.approx(spearmanr(scores, gold)[0])


def test_a_semeval_input_finds_its_gold_file_and_takes_outputs(tmp_path, evaluate):
    inputs, gold, output = (tmp_path / f"STS.{kind}.owls.txt" for kind in ("input", "gs", "output"))
    inputs.write_text("a b.\ta b.\na b.\tc d.\na b.\ta c.\na b.\te f.\n")
    gold.write_text("4\n\n2,5\n0\n", "utf-16")
    output.write_text("1\t100\n1\t100\n2.5\t100\n5\t100\n")
    result = evaluate(inputs, "--system", "cosine", "--outputs", output)
    assert (result["pairs"], result["left_out"]) == (3, {"without a gold score": 1})
    assert result["systems"]["cosine"]["Spearman"] == pytest.approx(1)
    assert result["systems"][str(output)]["ALL"] == pytest.approx(-1)
    assert evaluate("--gold", gold, "--outputs", output)["systems"][str(output)]["ALL"] == pytest.approx(-1)
    output.write_text("1\n2\n\n4\n")
    assert "has no score for 1 pairs" in evaluate(inputs, "--outputs", output)
    gold.write_text("4\n1\n0\n")
    assert "has 3 lines, but" in evaluate(inputs)
    gold.write_text("3\n3\n3\n3\n")
    assert "Every gold score is 3" in evaluate(inputs, "--system", "cosine")


def test_an_official_run_gets_its_official_figures(reference, evaluate):
    folder = reference / "submissions-2012/task6-sbdlrhmn-Run1"
    files = sorted(folder.glob("STS.output.*"))
    for outputs in ([folder], files):
        figures = evaluate("2012", "--outputs", *outputs)["systems"][str(folder)]
        assert (figures["ALL"], figures["Mean"]) == pytest.approx((0.6663, 0.5376), abs=1e-4)
    assert "lacks an output file for MSRpar" in evaluate("2012", "--outputs", *files[1:])


@pytest.mark.usefixtures("corpus")
def test_a_corpus_is_scored_and_one_that_was_trained_on_is_refused(evaluate):
    figures = evaluate("2016", "--system", "token-cosine")["systems"]["token-cosine"]
    assert figures["low"] < figures["Mean"] == pytest.approx(0.51334, abs=1e-5)
    assert len(figures["domains"]) == 5
    assert "were trained on by rules-tuned, so too few remain" in evaluate("2012-train", "--system", "rules-tuned")


def test_respelled_training_pairs_are_left_out_for_every_system():
    firsts, seconds, gold = COLUMNS
    trained = stslib.train(seconds[:20].str.upper(), firsts[:20], gold[:20], "lstm", hidden_size=4, epochs=1)
    assessment = stslib.evaluate(*COLUMNS, [trained, "cosine"])
    assert "Left out 20 pairs trained on by lstm." in str(assessment)
    alone = stslib.evaluate(*(column[20:] for column in COLUMNS), "cosine")
    assert assessment.table.loc["cosine", "ALL"] == alone.table.loc["cosine", "ALL"]


@given(st.floats(0.01, 100), st.floats(-100, 100))
def test_the_gold_scale_changes_nothing(stretch, shift):
    firsts, seconds, gold = (column[:30] for column in COLUMNS)
    plain, moved = (stslib.evaluate(firsts, seconds, g, "cosine").table for g in (gold, stretch * gold + shift))
    assert moved.to_numpy() == pytest.approx(plain.to_numpy(), abs=1e-6)


def test_tiny_domains_fall_back_on_the_pooled_measure(tmp_path, evaluate):
    SAMPLE[:30].assign(domain=range(30)).to_csv(tmp_path / "in.csv", index=False)
    result = evaluate(tmp_path / "in.csv", "--system", "cosine", "token-cosine")
    assert (result["measure"], result["systems"]["cosine"]["Mean"]) == ("ALL", None)
    assert result["systems"]["cosine"]["low"] < result["systems"]["cosine"]["high"]


@pytest.mark.parametrize(("gold", "message"), [([1, 2], "2 gold scores for 3"), ([1, "high", 2], "Pair 2: the gold")])
def test_the_function_refuses_bad_gold(gold, message):
    with pytest.raises(stslib.StsError, match=message):
        stslib.evaluate(list("abc"), list("abd"), gold, "cosine")
