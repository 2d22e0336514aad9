import pytest

from stslib import StsError
from stslib.features.mt.agreement import agreement


@pytest.fixture(scope="module")
def checks(reference):
    return agreement(reference)


@pytest.mark.parametrize(
    ("metric", "what", "expected", "tolerance"),
    [
        ("bleu", "corpus score", 0.2318, 5e-5),
        ("nist", "corpus score", 5.0564, 5e-5),
        ("meteor", "Pearson", 1, 0.06),
        ("meteor", "mean score", 0.362433, 0.01),
        ("ter", "total", 0.561817, 1.001 / 3180.75),  # one edit: sacrebleu's search also finds 1,786 for tercom's 1,787
        ("terp", "total", 0.484760, 1e-9),
        ("terp", "segments equal", 9, 0),
        ("terp", "largest difference", 0, 1e-9),
        ("terp", "Pearson", 1, 0.03),
    ],
)
def test_agreement(checks, metric, what, expected, tolerance):
    [row] = checks[(checks["metric"] == metric) & checks["what"].str.startswith(what)].itertuples()
    assert row.reference == pytest.approx(expected, abs=1e-6)
    assert abs(row.ours - row.reference) <= tolerance


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StsError, match=r"\.sgm is missing"):
        agreement(tmp_path)
