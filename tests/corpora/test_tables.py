from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib import StsError
from stslib.corpora.output import write_table
from stslib.corpora.scored import scored_pairs
from stslib.corpora.tables import read_table

INPUTS = Path(__file__).parents[1] / "inputs"
EXPECTED = [
    ['"Wait, she said at the gate', "She told us to wait at the gate.", 4.2],
    ["The café shut at 9:30; we left.", "We went home when the café closed.", 3.8],
    ["NA", "null", 0.0],
    ['A 12" pipe burst.', "Owls hunt mice at night.", 0.4],
    ["=1+1 is what the sign said.", "The sign showed a sum.", 3.0],
]


def read(folder, text, name="pairs.csv", columns=None):
    (folder / name).write_text(text, "utf-8")
    return read_table(folder / name, columns)


def rows_of(path):
    return scored_pairs(read_table(path))[["sentence1", "sentence2", "gold"]].to_numpy().tolist()


@pytest.mark.parametrize("path", sorted(INPUTS.iterdir()), ids=lambda path: path.name)
def test_every_spelling_of_the_table_reads_the_same(path):
    assert rows_of(path) == EXPECTED


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ('"Go\tWe went.\nHe left\tand stay"\n', None, [['"Go', "We went."], ["He left", 'and stay"']]),
        ('"Go," I said.\tGo, go; go.\n', None, [['"Go," I said.', "Go, go; go."]]),
        ('s1,s2\n"Two\nlines",One.\n', None, [["Two\nlines", "One."]]),
        ("s1,s2\nAlone.,\n,\nA.,B.\n", None, [["Alone.", ""], ["A.", "B."]]),
        ("sep=;\ns1;s2\nA, b.;C, d.\n", None, [["A, b.", "C, d."]]),
        ("s1;s2\nA, b.;C, d.\nE, f.;G, h.\n", None, [["A, b.", "C, d."], ["E, f.", "G, h."]]),
        ("old,new,rating\nA b.,C d.,3\n", None, [["A b.", "C d."]]),
        ("note,old,new\nx,A b.,C d.\n", ["new", "old"], [["C d.", "A b."]]),
        ("x,A b.,C d.\n", ["2", "3"], [["A b.", "C d."]]),
        ("sentence1,sentence2\n", None, []),
    ],
)
def test_ordinary_files(tmp_path, text, columns, expected):
    assert read(tmp_path, text, columns=columns).pairs().to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("s1,s2\nWell, yes.,No.\n", "line 2 has 3 cells"),
        ('s1,s2\nA.,B.\n"Wait,No.\nC.,D.\n', "line 3: a cell opens with a quotation mark"),
        ("One here.,Two here.,Three here.\n", "Cannot tell which two columns"),
        ("old,new\nAn owl flew.,A bird flew.\n", "Cannot tell which two columns"),
        ("id,text,gold\np1,An owl.,1\np2,A bat.,2\np3,A cat.,3\n", "Cannot tell which two columns"),
        ("s1,s2,s1\nA.,B.,C.\n", "the same name"),
        ('{"s1": "A.", "s2": "B."}\n[1]\n', "line 2 is not a JSON object"),
        ("s1,s2,gold\nA.,B.,high\n", "line 2: the gold score 'high'"),
        ("s1,s2,score,label\nA.,B.,1,2\n", "several columns named like gold scores: score, label"),
        ("\0\1\2", "not a text file"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(StsError, match=message):
        scored_pairs(read(tmp_path, text))


texts = st.text("ab =+-@'\",;\té\n", min_size=1, max_size=8).filter(
    lambda text: text.strip() == text and "\t" not in text
)


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "xlsx"])
@given(rows=st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, ending, rows):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{ending}"
    write_table(pd.DataFrame(rows, columns=["sentence1", "sentence2"]), path)
    assert read_table(path).pairs().to_numpy().tolist() == [list(row) for row in rows]


def test_a_formula_stays_text_in_a_spreadsheet(tmp_path):
    table = pd.DataFrame({"sentence1": ["=1+1"], "sentence2": ["@A1"], "shift": ["-1.5"]})
    write_table(table, tmp_path / "out.csv")
    write_table(table, tmp_path / "out.xlsx")
    assert (tmp_path / "out.csv").read_text().split()[1] == "'=1+1,'@A1,-1.5"
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_missing_values_as_r_and_python_write_them(tmp_path):
    pairs = scored_pairs(read(tmp_path, "s1,s2,gold\nNA,B.,NA\nC.,D.,0\n"))
    assert (pairs["sentence1"][0], pairs["gold"].isna().tolist()) == ("NA", [True, False])
    assert read(tmp_path, '{"s1": NaN, "s2": "B."}\n').incomplete().tolist() == [1]
