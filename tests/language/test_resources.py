import shutil

import nltk
import pytest

from stslib import StsError
from stslib.language.analysis import analyse, analyse_tokens, tokenise
from stslib.language.resources import nltk_folder, paraphrases, wordnet


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """An NLTK data folder with a hard link in it, as conda leaves one."""
    (tmp_path / "original").write_text("owl")
    (tmp_path / "original").chmod(0o664)
    (tmp_path / "nltk/corpora/birds").mkdir(parents=True)
    (tmp_path / "nltk/corpora/birds/list").hardlink_to(tmp_path / "original")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    monkeypatch.setenv("STSLIB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "nltk/corpora"


def test_nltk_gets_real_copies_and_keeps_its_check(installed):
    with nltk.data.FileSystemPathPointer(str(nltk_folder("corpora/birds") / "list")).open() as file:
        assert file.read() == b"owl"
    assert not (nltk_folder("corpora/birds") / "list").stat().st_mode & 0o022
    with pytest.raises(PermissionError):
        nltk.data.FileSystemPathPointer(str(installed / "birds/list")).open()


def test_a_package_from_nltks_downloader_is_unzipped(installed):
    shutil.make_archive(installed / "birds", "zip", installed, "birds")
    shutil.rmtree(installed / "birds")
    assert (nltk_folder("corpora/birds") / "list").read_text() == "owl"


@pytest.mark.usefixtures("installed")
def test_a_missing_package_names_its_command():
    with pytest.raises(StsError, match=r"python -m nltk\.downloader wordnet"):
        nltk_folder("corpora/wordnet")


def test_the_resources_are_the_papers():
    assert wordnet().get_version() == "3.0"
    assert "buy" in paraphrases()["purchase"]


def test_spellings_of_one_text_are_parsed_once():
    plain, typed = analyse(["The café's shut.", " The  cafe\u0301’s\u00a0shut.\n"])
    assert plain is typed
    assert [token.text for token in plain] == tokenise(["The café’s shut."])[0] == ["The", "café", "'s", "shut", "."]


def test_given_tokens_are_kept():
    assert [token.text for token in analyse_tokens(["New York", "isn't", "well-lit"])] == [
        "New York",
        "isn't",
        "well-lit",
    ]
    with pytest.raises(StsError, match="list of tokens"):
        analyse_tokens("not a list")
