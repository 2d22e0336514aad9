import pytest

import stslib
from stslib.cli import main
from stslib.corpora import load_sample
from stslib.systems import load

PAIRS = load_sample()[::5]
SMALL = ["--system", "lstm", "-p", "hidden_size", "4", "-p", "epochs", "2"]


def scores(system):
    return stslib.score(PAIRS["sentence1"], PAIRS["sentence2"], system)


@pytest.fixture
def train(tmp_path):
    def run(gold, *options):
        PAIRS.assign(gold=gold).to_excel(tmp_path / "in.xlsx", index=False)
        return main(["train", str(tmp_path / "in.xlsx"), "-o", str(tmp_path / "model"), *options])

    return run


def test_a_stated_range_is_rescaled_and_the_folder_is_a_system(train, tmp_path):
    assert train(PAIRS["gold"] * 20 + 100, *SMALL, "--gold-range", "100", "200") == 0
    same = stslib.train(PAIRS["sentence1"], PAIRS["sentence2"], PAIRS["gold"], "lstm", hidden_size=4, epochs=2)
    assert scores(str(tmp_path / "model")) == pytest.approx(scores(same), abs=1e-4)


@pytest.mark.parametrize(("factor", "message"), [(20, "outside 0 to 5"), (0.2, "a scale of 0 to 1"), (0, "Every gold")])
def test_another_scale_is_never_guessed(train, tmp_path, capsys, factor, message):
    assert train(PAIRS["gold"] * factor, *SMALL) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "model").exists()


def test_a_saved_system_is_replaced_only_on_request(train, tmp_path):
    assert train(PAIRS["gold"], *SMALL) == 0
    assert train(PAIRS["gold"], "--system", "rules-tuned") == 1
    assert load(tmp_path / "model").name == "lstm"
    assert train(PAIRS["gold"], "--system", "rules-tuned", "--replace") == 0
    assert load(tmp_path / "model").name == "rules-tuned"
    assert [path.name for path in (tmp_path / "model").iterdir()] == ["system.safetensors"]
