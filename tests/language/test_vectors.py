import gzip

import numpy as np
import pytest

from stslib import StsError
from stslib.language.resources import nlp
from stslib.language.vectors import look_up

WORDS = {"owl": [1, 2, 3], "Paris": [4, 5.5, 6], "café": [-1, 0, 1e-3]}
GLOVE = "".join(f"{word} {' '.join(map(str, vector))}\n" for word, vector in WORDS.items()).encode()


def binary(after):
    return b"3 3\n" + b"".join(w.encode() + b" " + np.array(v, "<f4").tobytes() + after for w, v in WORDS.items())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("glove.txt", GLOVE + b". . . 7 8 9\n"),
        ("windows.txt", b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b"\r\n") + b"\r\n"),
        ("word2vec.vec", b"3 3\n" + GLOVE.replace(b"\n", b" \n")),
        ("glove.txt.gz", gzip.compress(GLOVE)),
        ("word2vec.bin", binary(b"\n")),
        ("word2vec.bin.gz", gzip.compress(binary(b""))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_vectors(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    found = look_up(["café", "OWL", "Paris"], str(tmp_path / name))
    np.testing.assert_allclose(found, [WORDS["café"], WORDS["owl"], WORDS["Paris"]])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.bin", binary(b"")[:-2]),
        ("a.txt", GLOVE[:-8]),
        ("a.txt", b""),
        ("a.txt", b"not a vector file\n"),
        ("a.gz", GLOVE),
    ],
)
def test_a_broken_file_is_refused(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(StsError, match="not a whole GloVe or word2vec file"):
        look_up(["owl"], str(tmp_path / name))


def test_the_default_vectors_are_spacys():
    np.testing.assert_array_equal(look_up(["Owl"])[0], nlp().vocab["owl"].vector)


def test_an_unknown_word_matches_only_itself_whatever_its_company():
    alone, together = look_up(["zzqx"]), look_up(["owl", "vrrkq", "ZZQX"])
    np.testing.assert_array_equal(alone[0], together[2])
    assert abs(np.corrcoef(together[1], together[2])[0, 1]) < 0.3
