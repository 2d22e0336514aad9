import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stslib import StsError
from stslib.evaluation import plots
from stslib.evaluation.typesetting import latex, markdown, renewed

INDEX = pd.MultiIndex.from_tuples([("lstm", "ours"), ("lstm", "paper")], names=["system", "source"])
TABLE = pd.DataFrame({"r": [-0.0001, -0.25], "low": [0.1, np.nan], "high": [0.2, np.nan], "pairs": [3, 4]}, INDEX)


def test_markdown():
    assert markdown(TABLE).splitlines() == [
        "| system | source | r | 95% interval | pairs |",
        "| --- | --- | ---: | ---: | ---: |",
        "| lstm | ours | 0.000 | [0.100, 0.200] | 3 |",
        "|  | paper | −0.250 |  | 4 |",
    ]


def test_latex():
    text = latex("t", "95% of A & B", TABLE)
    assert r"\caption{95\% of A \& B}" in text
    assert "\\begin{tabular}{llrrr}\n\\toprule\nsystem & source & r & 95\\% interval & pairs \\\\\n\\midrule" in text
    assert " & paper & $-$0.250 &  & 4 \\\\\n\\bottomrule" in text


@given(st.text(alphabet="&%$#_{}\\~^<>|[ ab", min_size=1))
def test_a_label_stays_text(label):
    table = pd.DataFrame({"r": [0.5]}, pd.Index([label], name="domain"))
    row = latex("t", "", table).split("\\midrule\n")[1].split(" & 0.500")[0]
    escapes = r"\\[&%$#_{}]|\\text(backslash|asciitilde|asciicircum)\{\}|\$[<>|]\$|\{\[\}"
    assert set(re.sub(escapes, "", row)) <= set(" ab")
    assert len(re.split(r"(?<!\\)(?:\\\\)*\|", markdown(table).splitlines()[2])) == 4


def test_a_block_is_renewed_and_the_rest_is_kept():
    page = renewed("Before\n<!-- t -->\n<!-- /t -->\n<!-- a remark -->\nAfter", {"t": ("Caption.", TABLE)})
    assert page == f"Before\n<!-- t -->\nCaption.\n\n{markdown(TABLE)}<!-- /t -->\n<!-- a remark -->\nAfter"
    assert renewed(page, {"t": ("Caption.", TABLE)}) == page
    with pytest.raises(StsError, match="asks for the table 't'"):
        renewed(page, {})


def test_each_system_has_its_own_colour():
    assert len({plots.colour(system) for system in plots.SYSTEMS}) == len(plots.SYSTEMS)


def test_a_figure_is_saved_without_a_date(tmp_path, monkeypatch):
    monkeypatch.setattr(plt, "show", plt.close)
    with plt.rc_context({"backend": "agg"}):
        plots.theme()
        for name, now in (("one", "1000000000"), ("two", "2000000000")):
            monkeypatch.setenv("SOURCE_DATE_EPOCH", now)
            plots.against_gold(pd.DataFrame({"gold": [0, 2, 5], "lstm": [1, 2, 4]}), ["lstm"], tmp_path / name)
    for suffix in ("pdf", "png"):
        assert (tmp_path / f"one.{suffix}").read_bytes() == (tmp_path / f"two.{suffix}").read_bytes()
