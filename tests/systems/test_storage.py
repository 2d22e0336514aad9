from pathlib import Path

import numpy as np
import pytest

from stslib import StsError, score
from stslib.files import atomic
from stslib.systems import WEIGHTS, load, storage

SAVED = storage.Saved("owl", {"size": 2}, {"w": np.arange(6.0).reshape(2, 3).T}, np.array([2**63 + 1], "<u8"))


def test_saving_keeps_everything_and_leaves_other_files_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for _ in range(2):
        storage.write(tmp_path, SAVED)
    np.testing.assert_equal(tuple(storage.read(tmp_path)), tuple(SAVED))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", storage.FILE]


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:-1], lambda b: b[:-1] + b"\x01", lambda b: b"", lambda b: b.replace(b'size\\": 2', b'size\\": 3')],
)
def test_damage_is_noticed(tmp_path, damage):
    storage.write(tmp_path, SAVED)
    (tmp_path / storage.FILE).write_bytes(damage((tmp_path / storage.FILE).read_bytes()))
    with pytest.raises(StsError, match="is damaged"):
        storage.read(tmp_path)


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(storage, "FORMAT", storage.FORMAT + 1)
        storage.write(tmp_path, SAVED)
    with pytest.raises(StsError, match="Upgrade"):
        storage.read(tmp_path)


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    def write_half():
        with atomic(tmp_path / "file") as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_shipped_weights_fit_their_budget():
    files = [path for path in WEIGHTS.rglob("*") if path.is_file()]
    assert {path.name for path in files} == {storage.FILE}
    assert sum(path.stat().st_size for path in files) < 40e6


@pytest.mark.parametrize(("name", "expected"), [("ensemble", 2.8656), ("rules-tuned", 2.9926)])
def test_a_system_saved_in_format_1_opens_whole(name, expected):
    """These folders are never written again. A later format must open them, or migrate them."""
    system = load(Path(__file__).parent / "format-1" / name)
    assert len(system.trained_on) == 30
    assert score("An owl caught a mouse.", "The bird is hunting mice.", system)[0] == pytest.approx(expected, abs=1e-3)
