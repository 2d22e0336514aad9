import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stslib.cli import main
from stslib.commands import score
from stslib.corpora import cells

TEXTS = st.lists(st.sampled_from(["owl", " ", "é", '"', ",", "\n", "=1"]), max_size=5).map("".join)


@pytest.fixture
def scored(tmp_path, capsys):
    def run(name, *options, block=cells.BLOCK, piece=score.PIECE):
        with pytest.MonkeyPatch.context() as small:
            small.setattr(cells, "BLOCK", block)
            small.setattr(score, "PIECE", piece)
            status = main(["score", str(tmp_path / name), "--system", "cosine", *map(str, options)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.csv", "utf-8-sig"), ("a.tsv", "cp1252"), ("a.tsv", "utf-16"), ("a.jsonl", "utf-8")]
)
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(rows=st.lists(st.tuples(TEXTS, TEXTS), min_size=4, max_size=12), block=st.integers(9, 40))
def test_the_result_does_not_depend_on_where_the_file_is_cut(tmp_path, scored, name, encoding, rows, block):
    table = pd.DataFrame(rows, columns=["s1", "s2"]).assign(n=range(len(rows)))
    if name == "a.jsonl":
        table.to_json(tmp_path / name, orient="records", lines=True)
    else:
        table.to_csv(tmp_path / name, index=False, sep="\t" if name == "a.tsv" else ",", encoding=encoding)
    whole = scored(name, "-o", tmp_path / "whole.tsv")
    assert whole[0] == 0
    assert scored(name, "-o", tmp_path / "cut.tsv", block=block, piece=3) == whole
    assert (tmp_path / "cut.tsv").read_bytes() == (tmp_path / "whole.tsv").read_bytes()
    assert scored(name, block=block, piece=3) == scored(name)


def test_a_late_fault_is_found_before_anything_is_printed(tmp_path, scored):
    (tmp_path / "a.csv").write_text("s1,s2\n" + "A.,B.\n" * 10 + "Well, yes.,No.\n")
    status, printed, message = scored("a.csv", piece=3)
    assert (status, printed) == (1, "")
    assert "line 12 has 3 cells" in message
