import numpy as np
import pytest

from stslib import StsError, score
from stslib.corpora import load_sample, load_semeval, load_sick, load_stsb, pair_hashes, read_semeval
from stslib.evaluation.metrics import evaluate


def semeval_files(folder, gold, ending="\n"):
    (folder / "input").write_text(ending.join(['"a b\ta b', "NA\tnull", "c d\te f", ""]), newline="")
    (folder / "gold").write_text(gold.replace("\n", ending), newline="")
    return folder / "input", folder / "gold"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_blank_gold_line_is_scored_but_not_evaluated(tmp_path, ending):
    pairs = read_semeval(*semeval_files(tmp_path, "4\n\n0\n", ending))
    assert pairs["sentence1"].tolist() == ['"a b', "NA", "c d"]
    np.testing.assert_array_equal(pairs["gold"], [4, np.nan, 0])
    assert score(pairs["sentence1"], pairs["sentence2"], "token-cosine").tolist() == [2.5, 0, 0]
    assert evaluate(pairs, [2.5, 99, 0])["ALL"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("gold", "message"), [("4\n0\n", "has 2 lines"), ("4\n0\n1\n2\n", "has 4 lines"), ("4\nhigh\n0\n", "line 2")]
)
def test_a_gold_file_that_does_not_fit_is_refused(tmp_path, gold, message):
    with pytest.raises(StsError, match=message):
        read_semeval(*semeval_files(tmp_path, gold))


@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize(
    ("load", "counts"),
    [
        (load_semeval, {"2012-train": 2234, "2012-test": 3108, "2013": 1500, "2014": 3750, "2015": 3000, "2016": 1186}),
        (load_sick, {"train": 4500, "trial": 500, "test": 4927}),
        (load_stsb, {"train": 5749, "dev": 1500, "test": 1379}),
    ],
)
def test_every_pair_is_read_with_an_id_of_its_own(load, counts):
    parts = {part: load(part) for part in counts}
    assert {part: len(pairs) for part, pairs in parts.items()} == counts
    assert len({name for pairs in parts.values() for name in pairs["id"]}) == sum(counts.values())
    assert all(pairs["gold"].between(0, 5).all() for pairs in parts.values())


def test_an_id_names_a_line_whether_or_not_unscored_pairs_are_kept(corpus):
    scored, everything = load_semeval("2016").set_index("id"), load_semeval("2016", unscored=True).set_index("id")
    assert everything.loc[scored.index].equals(scored)
    _, domain, line = scored.index[-1].split("/")
    lines = (corpus / f"sts/2016/STS2016.input.{domain}.txt").read_text("utf-8").split("\n")
    assert lines[int(line) - 1].startswith(scored["sentence1"].iloc[-1] + "\t")


def test_the_sample_covers_the_scale_in_every_domain():
    sample = load_sample()
    assert len(sample) == sample["id"].nunique() == len(set(pair_hashes(sample))) == 300
    assert sample["gold"].round().groupby(sample["domain"]).nunique().tolist() == [6] * 5
