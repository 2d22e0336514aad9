"""The committed tables and pages against the stored predictions, and those against the corpus and the systems."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from stslib.corpora import load_semeval, load_split
from stslib.evaluation import claims, typesetting
from stslib.evaluation.predictions import KEPT, MODERN, Store, describe_pairs
from stslib.evaluation.publishing import PAGES, Publisher
from stslib.evaluation.results import Results
from stslib.systems import BASES, load

ROOT = Path(__file__).parents[2]
STALE = "disagrees with data/predictions. Run make figures."


@pytest.fixture(scope="module")
def tables():
    return Results().tables()


def test_the_pages_agree_with_the_stored_predictions(tables):
    for page, text in Publisher(None, True, None).pages(tables).items():
        assert (ROOT / page).read_text("utf-8") == text, f"{page} {STALE}"


def test_the_pages_show_every_table(tables):
    shown = [block[2] for page in PAGES for block in typesetting.BLOCK.finditer((ROOT / page).read_text("utf-8"))]
    assert shown[0] == "headline"
    assert sorted(shown) == sorted(tables)


def test_the_table_files_agree_with_the_stored_predictions(tables):
    for name, text in typesetting.files(tables).items():
        assert (ROOT / "figures" / name).read_text("utf-8") == text, f"figures/{name} {STALE}"


def test_changed_predictions_would_be_noticed(tables, tmp_path):
    stored = shutil.copytree(Store().stored, tmp_path / "predictions")
    shutil.copy(stored / "2016/lstm.csv", stored / "2016/ensemble.csv")
    headline = tables["headline"][0], Results(Store(None, stored)).headline()
    readme = (ROOT / "README.md").read_text("utf-8")
    assert typesetting.renewed(readme, {"headline": headline}) != readme


def test_the_papers_numbers_of_pairs():
    assert Store().read("2016").groupby("domain").size().tolist() == [254, 249, 230, 244, 209]


def test_the_first_seed_is_the_shipped_system():
    scored = Store().read("2016", *BASES, "seeds")
    for name in BASES:
        assert np.abs(scored[name] - scored[f"{name}/0"]).max() < 0.001
        assert np.abs(scored[f"{name}/1"] - scored[f"{name}/2"]).max() > 0.01


def pairs_of(label):
    if label == "2012-train":
        return load_semeval(label)
    if label == "sick-unseen":
        sick = load_split("sick").test
        return sick[~load("fast").seen(sick)].reset_index(drop=True)
    return load_split("2016").train if label == "2016-folds" else load_split(label).test


@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize("label", KEPT)
def test_the_stored_pairs_are_the_corpus(label):
    pd.testing.assert_frame_equal(Store().read(label), describe_pairs(pairs_of(label)), check_dtype=False)


@pytest.mark.usefixtures("corpus")
@pytest.mark.parametrize("label", ["2016", "2012"])
def test_the_stored_scores_are_the_shipped_systems(label):
    pairs, stored = pairs_of(label).sample(40, random_state=0), Results().scored(label).set_index("id")
    for name in stored.columns.intersection(KEPT[label]).drop([*MODERN, "rules-wup"], errors="ignore"):
        assert load(name).predict(pairs) == pytest.approx(stored.loc[pairs["id"], name].to_numpy(), abs=0.002), name


@pytest.mark.usefixtures("corpus")
def test_the_example_is_the_papers():
    assert "sourdough starter" in pairs_of("2016").set_index("id").loc[claims.SOURDOUGH, "sentence2"]
