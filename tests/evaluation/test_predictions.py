import json

import numpy as np
import pandas as pd
import pytest

from stslib import StsError
from stslib.corpora import make_pairs
from stslib.evaluation.predictions import Store, describe_pairs, runs_of
from stslib.evaluation.publishing import Publisher

IDS = [f"2016/news/{n}" for n in range(1, 5)]


def put(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(columns).to_csv(path, index=False)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def stored(tmp_path):
    folder = tmp_path / "checkout/data/predictions"
    put(folder / "2016/pairs.csv", id=IDS, domain="NA", gold=[0, 1, 2, 3], length=5)
    put(folder / "2016/lstm.csv", id=IDS, score=1.0)
    put(folder / "2016/features.csv", id=IDS[::-1], score=[3.0, 2.0, 1.0, 0.0])
    return folder


def a_run(tmp_path, ids=IDS, score=2.0, finished=True, **parameters):
    put(tmp_path / "run/predictions/2016/lstm.csv", id=ids, score=score)
    record = {"finished": finished, "notebooks": ["04_lstm"], "parameters": parameters, "versions": {"torch": "2"}}
    (tmp_path / "run/run.json").write_text(json.dumps(record))
    return tmp_path / "run"


def test_no_text_is_stored():
    pairs = make_pairs("Owls hunt.", "Mice hide in barns.").assign(id="a", domain="b", gold=1.0)
    assert describe_pairs(pairs).to_dict("records") == [{"id": "a", "domain": "b", "gold": 1.0, "length": 3.0}]


def test_runs_are_grouped_by_variant():
    assert runs_of(pd.Index(["id", "all/0", "no x/0", "all/1"])) == {"all": ["all/0", "all/1"], "no x": ["no x/0"]}


def test_scores_are_matched_by_id(stored):
    scored = Store(None, stored).read("2016", "features")
    assert scored["features"].tolist() == scored["gold"].tolist()
    assert set(scored["domain"]) == {"NA"}


def test_a_runs_own_file_comes_first_and_may_narrow_the_pairs(stored, tmp_path):
    store = Store(a_run(tmp_path, IDS[:3]), stored)
    assert store.read("2016", "lstm", "features")[["lstm", "features"]].to_numpy().tolist() == [[2, 0], [2, 1], [2, 2]]
    assert "own predictions: 2016/lstm." in store.sources("2016")


def test_a_stored_file_may_not_be_short_or_missing(stored):
    put(stored / "2016/lstm.csv", id=IDS[:3], score=1.0)
    for name, message in (("lstm", "lacks some pairs"), ("best", "no predictions")):
        with pytest.raises(StsError, match=message):
            Store(None, stored).read("2016", name)


def test_promotion_replaces_the_runs_files_only_and_records_their_settings(stored, tmp_path):
    store, run = Store(None, stored), a_run(tmp_path, retrain="true", seed="4")
    put(run / "predictions/sample/lstm.csv", id=["x"], score=1.0)
    assert store.promote(run) == store.promote(run) == ["2016/lstm"]
    assert store.read("2016", "lstm", "features")[["lstm", "features"]].sum().tolist() == [8, 6]
    assert [json.loads(text)["seed"] for text in store.table("origins")["parameters"]] == ["4"]


@pytest.mark.parametrize(
    "fault",
    [
        {"finished": False},
        {"max_pairs": "100"},
        {"train_file": "mine.csv"},
        {"ids": IDS[:3]},
        {"ids": IDS + IDS[:1]},
        {"score": np.nan},
    ],
)
def test_only_a_finished_full_run_is_promoted(stored, tmp_path, fault):
    before = contents(stored)
    with pytest.raises(StsError):
        Store(None, stored).promote(a_run(tmp_path, **fault))
    assert contents(stored) == before


def test_only_publish_touches_the_checkout(stored, tmp_path):
    root, run = tmp_path / "checkout", a_run(tmp_path)
    tables = {"t": ("A caption.", pd.DataFrame({"r": [0.5]}, index=pd.Index(["lstm"], name="system")))}
    with pytest.raises(StsError, match="checkout"):
        Publisher(None, True, None, root)
    (root / "docs").mkdir()
    for page in ("README.md", "docs/results.md"):
        (root / page).write_text("Before\n<!-- t -->\nstale\n<!-- /t -->\nAfter\n")
    before = contents(root)
    Publisher(None, False, None, root).write(tables)
    Publisher(str(run), False, None, root).write(tables)
    with pytest.raises(StsError, match="Set publish"):
        Publisher(None, False, str(run), root)
    assert contents(root) == before
    assert (run / "figures/t.tex").is_file()

    publisher = Publisher(str(run), True, None, root)
    publisher.write(tables)
    assert publisher.store.read("2016", "lstm")["lstm"].eq(1).all()
    assert (root / "figures/t.csv").read_text() == "system,r\nlstm,0.50000\n"
    assert (root / "README.md").read_text().endswith("| lstm | 0.500 |\n<!-- /t -->\nAfter\n")
    assert Publisher(None, True, str(run), root).store.read("2016", "lstm")["lstm"].eq(2).all()
