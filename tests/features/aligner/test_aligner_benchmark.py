import json

import pytest

from stslib import StsError
from stslib.features.aligner.benchmark import agreement, edinburgh


def test_the_two_averages():
    scores = agreement([{(0, 0)}, {(0, 0), (1, 1), (2, 2)}], [{(0, 0), (1, 1)}, {(0, 0)}])
    assert list(scores[["precision", "recall", "F1"]]) == pytest.approx([2 / 4, 2 / 3, 4 / 7])
    assert list(scores.filter(like="per pair")) == pytest.approx([2 / 3, 3 / 4, 12 / 17])


def test_a_file_is_read_from_source_to_target(tmp_path):
    path = tmp_path / "gold.json"
    path.write_text(json.dumps([{"source": "owls hunt", "target": "grey owls hunt", "sureAlign": "0-0 0-1 1-2"}]))
    assert list(edinburgh(path)[["precision", "recall"]]) == pytest.approx([1, 2 / 3])


@pytest.mark.parametrize("text", [None, "", "[]", "[1]", '[{"source": "owls"}]'])
def test_a_bad_file_is_refused(tmp_path, text):
    path = tmp_path / "gold.json"
    if text is not None:
        path.write_text(text)
    with pytest.raises(StsError, match="Give an Edinburgh"):
        edinburgh(path)


def test_f1_on_the_edinburgh_test_part(reference):
    scores = edinburgh(reference / "alignment" / "gold.test.sure.json")
    assert scores["F1"] >= 0.86
    assert scores["F1 per pair"] >= 0.86
