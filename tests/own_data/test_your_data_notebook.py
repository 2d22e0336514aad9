import pandas as pd
import papermill
import pytest
from bs4 import BeautifulSoup

import stslib
from stslib.corpora import load_sample
from stslib.corpora.tables import read_table
from stslib.running.runner import find_notebooks, run_notebooks


def test_plain_papermill_ends_in_one_self_contained_report(tmp_path):
    rows = load_sample()[::10].rename(columns={"sentence1": "old", "sentence2": "new", "gold": "mark"})
    rows["mark"] *= 20
    rows.iloc[0, 2:] = ["=1+1 <script>alert(1)</script>", "=1+1 <script>alert(1)</script>", -200]  # the worst error
    rows.iloc[1, 2] = ""
    rows.to_csv(tmp_path / "my pairs.csv", sep=";", decimal=",", index=False)
    given = {
        "data": "my pairs.csv",
        "columns": '["old", "new"]',
        "gold_column": "mark",
        "systems": "cosine,token-cosine",
    }
    papermill.execute_notebook(find_notebooks(["11"])[0], tmp_path / "out.ipynb", given, cwd=tmp_path)

    [run] = (tmp_path / "runs").iterdir()
    page = BeautifulSoup((run / "report.html").read_text("utf-8"), "html.parser")
    assert "Sentence 1: =1+1 <script>alert(1)</script>" in page.text
    assert "missing a sentence" in page.text
    assert not page(["script", "link"])
    assert [image["src"][:14] for image in page("img")] == ["data:image/png"] * 3
    assert (run / "figures/comparison.pdf").stat().st_size
    kept = pd.read_csv(run / "scores.csv")
    assert kept["id"].tolist() == rows["id"].tolist()
    assert kept["old"][0].startswith("'=")
    assert kept["cosine"].tolist() == pytest.approx(stslib.score(rows["old"], rows["new"], "cosine"), 1e-5, nan_ok=True)


def test_a_file_without_gold_is_scored(tmp_path):
    (tmp_path / "in.tsv").write_text("An owl flew.\tA bird flew.\n")
    run = run_notebooks(["your-data"], {"data": str(tmp_path / "in.tsv"), "systems": "cosine"}, tmp_path / "runs")
    assert "<p>No gold scores.</p>" in (run / "report.html").read_text("utf-8")
    assert read_table(run / "scores.csv").rows["cosine"].tolist() == ["1.666667"]
