"""Sentence-transformers models and Python functions as systems."""

import numpy as np
import pytest

import stslib
from stslib.corpora import load_semeval, make_pairs
from stslib.systems import load, outside

PAIRS = make_pairs(["An owl hunts.", "Tea is hot.", None], ["A bird is hunting.", "An owl hunts.", "Tea."])


@pytest.fixture(scope="module")
def minilm():
    return load("sentence-transformers/all-MiniLM-L6-v2")


def test_a_model_by_name_or_folder_gives_five_times_its_cosine(minilm, tmp_path):
    owl, bird = minilm.loaded.encode(["An owl hunts.", "A bird is hunting."])
    scores = minilm.predict(PAIRS)
    assert scores[0] == pytest.approx(5 * owl @ bird, abs=1e-4)
    assert np.isnan(scores).tolist() == [False, False, True]
    minilm.loaded.save(str(tmp_path / "mine"), create_model_card=False)
    assert load(tmp_path / "mine").name == "mine"
    np.testing.assert_allclose(load(str(tmp_path / "mine")).predict(PAIRS), scores, atol=1e-5)


def test_a_text_that_the_model_would_cut_is_refused(minilm):
    assert minilm.predict(make_pairs("owl " * 254, "owl"))[0] > 0
    with pytest.raises(stslib.StsError, match=r"reads 256 tokens, and the text that begins 'owl .* needs 257"):
        minilm.predict(make_pairs("owl " * 255, "owl"))


def test_a_broken_model_folder_is_one_line(tmp_path):
    (tmp_path / "modules.json").write_text("{")
    with pytest.raises(stslib.StsError, match="sentence-transformers cannot load it"):
        load(tmp_path).predict(PAIRS)


@pytest.mark.parametrize("name", ["fats", "all", "", "./models/mine", "tests/mine", "a/b/c"])
def test_a_mistyped_name_never_reaches_for_a_model(name, monkeypatch, tmp_path):
    monkeypatch.delattr(outside, "SentenceModel")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tests").mkdir()
    with pytest.raises(stslib.StsError, match=r"There is no system|holds no saved system"):
        load(name)


@pytest.mark.usefixtures("corpus")
def test_a_model_of_the_benchmark_has_seen_its_training_part():
    test = load_semeval("2016")
    assert load("cross-encoder/stsb-roberta-base").seen(test).sum() == 197
    assert not load("all-mpnet-base-v2").seen(test).any()


def test_a_function_keeps_its_scale_order_and_name(tmp_path):
    def longer(firsts, seconds):
        return [len(a) - len(b) for a, b in zip(firsts, seconds, strict=True)]

    assert load(longer).name == "longer"
    np.testing.assert_array_equal(load(longer).predict(PAIRS), [-5, -2, np.nan])
    (tmp_path / "mine.py").write_text("def size(firsts, seconds):\n    return map(len, firsts)\n")
    assert stslib.score("An owl hunts.", "Tea", f"{tmp_path / 'mine.py'}:size").tolist() == [13]


@pytest.mark.parametrize("result", [[1], [1, np.nan], ["a", "b"], None, [[1, 2], [3, 4]]])
def test_a_function_must_give_a_number_for_each_pair(result):
    with pytest.raises(stslib.StsError, match=r"got 2 pairs\. Make it return one finite number for each"):
        load(lambda firsts, seconds: result).predict(PAIRS)


@pytest.mark.parametrize("address", ["absent.py:f", "math:absent", "math:pi"])
def test_a_missing_function_is_one_line(address):
    with pytest.raises(stslib.StsError, match="function"):
        load(address)
