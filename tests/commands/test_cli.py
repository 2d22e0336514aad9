import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import stslib
from stslib.cli import main

CLEAN = Path(__file__).parents[1] / "inputs/clean.csv"
BASELINE = ["--system", "token-cosine"]


def test_score_adds_a_column_with_the_default_system(capsys):
    assert main(["score", str(CLEAN)]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out), keep_default_na=False)
    given = pd.read_csv(CLEAN, keep_default_na=False)
    assert printed.drop(columns="similarity").equals(given)
    expected = stslib.score(given["sentence1"], given["sentence2"])
    assert printed["similarity"].tolist() == pytest.approx(expected, abs=1e-6)


def test_semeval_format_from_standard_input_keeps_a_line_for_each_row():
    command = [sys.executable, "-m", "stslib", "score", "-", "--format", "semeval", *BASELINE]
    result = subprocess.run(
        command, input="a b.\ta c.\nAlone.\t\nx y.\tx y.\n", capture_output=True, text=True, check=True
    )
    assert result.stdout == "2.500000\n\n5.000000\n"
    assert "missing sentence: 1, from line 2" in result.stderr


def test_the_inputs_own_similarity_column_survives(tmp_path):
    (tmp_path / "in.csv").write_text("id,s1,s2,similarity\n007,a,a,1.50\n")
    assert main(["score", str(tmp_path / "in.csv"), "-o", str(tmp_path / "out.csv"), *BASELINE]) == 0
    assert (tmp_path / "out.csv").read_text() == "id,s1,s2,similarity,similarity_new\n007,a,a,1.50,5.0\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "absent.csv"], "Cannot read absent.csv"),
        (["score", "in.csv", "-o", "./in.csv"], "is the input file"),
        (["score", "in.csv", "--system", "lsmt"], "no system 'lsmt'"),
        (["score", "in.csv", "--system", "."], "holds no saved system"),
        (["score", "in.csv", "--columns", "old", "new"], "no columns named old and new"),
        (["score", "in.csv", "-o", "in.csv/out.csv"], "is not a writable folder"),
        (["explain", "a", " "], "is empty"),
        (["evaluate"], "no pairs to score"),
        (["evaluate", "2017"], "no file or corpus '2017'"),
        (["evaluate", "in.csv", "--gold-column", "sentence1"], "line 2: the gold score"),
        (["evaluate", "in.csv", "--gold-column", "mark"], "no column mark. Choose from "),
        (["evaluate", "in.csv", "--gold", "absent.txt"], "Cannot read absent.txt"),
        (["evaluate", "sample", "--gold", "in.csv"], "has its own columns"),
        (["train", "in.csv", "-o", "model", *BASELINE], "nothing to train"),
        (["train", "in.csv", "-o", "model", "--system", "lstm", "-p", "epocs", "1"], "no parameter epocs"),
        (["train", "in.csv", "-o", "model", "--system", "lstm", "-p", "epochs", "0"], "greater than 0"),
        (["train", "in.csv", "-o", "model", "--system", "lstm", "--gold-range", "1", "5"], "outside 1 to 5"),
        (["train", "in.csv", "-o", "in.csv", "--system", "lstm"], "is not a writable folder"),
        (["run", "44"], "no notebook '44'"),
        (["run", "lstm", "-p", "epocs", "1"], "no parameter epocs. The valid names are batch_size, "),
        (["run", "4", "-p", "epochs", "many"], "epochs is 'many'"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_bytes(CLEAN.read_bytes())
    assert main(arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CLEAN.read_bytes()]


def test_help_imports_nothing_heavy():
    code = "import sys, stslib.cli; print({'numpy', 'pandas', 'torch', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("system", "shown"),
    [
        ("rules", "Rules that fired"),
        ("cosine", "In both: an owl"),
        ("features", "owl = owl"),
        ("lstm", "probability of each score"),
        ("ensemble", "  tree-lstm"),
    ],
)
def test_explain_shows_what_suits_the_system_and_its_score(capsys, system, shown):
    pair = "An owl hunts <b>.", "An owl sleeps.\x1b"
    assert main(["explain", *pair, "--system", system]) == 0
    printed = capsys.readouterr().out
    assert shown in printed
    assert printed.endswith(f"Score: {stslib.score(*pair, system)[0]:.2f}\n")
    assert "\x1b" not in printed
    assert "<b>." not in stslib.explain(*pair, system)._repr_html_()


def test_a_text_past_the_limit_is_refused_by_its_line(tmp_path, capsys):
    (tmp_path / "in.csv").write_text(f"Title\n\ns1,s2\nA.,B.\nC.,{'d' * 5001}\n")
    assert main(["score", str(tmp_path / "in.csv")]) == 1
    assert "line 5: sentence2 has 5,001 characters, past the limit of 5,000" in capsys.readouterr().err
