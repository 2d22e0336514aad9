import gzip

import pytest

from stslib import StsError
from stslib.corpora.sources import fetch
from stslib.rules.build_counts import build_counts
from stslib.rules.counts import BANDS, DEFAULT_TABLE, REVERB_ROWS, Counts, load_counts

HEARST = "tawny_owl\tbird\t7\nowl\tnight_bird\t2\n\nowl\thunter\t3\n"
REVERB = [
    ("Soldiers", "fired", "their rifles", "soldier", "fire", "rifle", "500"),
    ("He", "has fired", "an old rifle", "he", "have fire", "old rifle", "38"),
    ("Lemons", "are cut by", "cooks", "lemon", "be cut by", "cook", "45"),
    ("Rihanna", "is", 'a "girl', "rihanna", "be", "girl of barbados", "30"),
    ("Tea", "is in", "the pot", "tea", "be in", "pot", "9"),
]


@pytest.mark.parametrize(
    ("frequency", "expected"),
    [(0, 0), (9, 0), (10, 0.2), (49, 0.2), (50, 0.4), (100, 0.6), (500, 0.8), (999, 0.8), (1000, 1)],
)
def test_the_papers_bands(frequency, expected):
    assert Counts({}, {}, BANDS).strength(frequency) == expected


def test_the_reverb_release(tmp_path):
    lines = ["\t".join([str(n), *row, "0.95", "a|b"]) + "\n" for n, row in enumerate(REVERB)]
    (tmp_path / "reverb.txt.gz").write_bytes(gzip.compress("".join(lines).encode()))
    counts = load_counts(tmp_path / "reverb.txt.gz")
    assert counts.objects == {"fire": {"rifle": 538}, "cut": {"lemon": 45}}
    assert counts.verb_object("fire", "lemon") == counts.verb_object("zzqx", "lemon") == 0
    assert counts.is_a("rihanna", {"girl", "taxi"}) == (30, "girl")
    assert counts.bands == pytest.approx([band * 5 / REVERB_ROWS for band in BANDS])
    assert counts.strength(0) == 0


@pytest.mark.parametrize("text", [HEARST, "\ufeff" + HEARST.replace("\n", "\r\n"), HEARST.upper() + "\t\t\n"])
def test_hearst_counts_borrow_the_default_verbs(tmp_path, text):
    (tmp_path / "hearst.txt").write_bytes(text.encode())
    counts = load_counts(tmp_path / "hearst.txt")
    assert counts.classes == {"owl": {"bird": 9, "hunter": 3}}
    assert counts.verb_object("drink", "milk") > 0


def test_the_real_hearst_counts(corpus):
    assert load_counts(fetch("hearst/hearst_counts.txt.gz")).is_a("uganda", {"country", "taxi"})[1] == "country"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.txt", None, "cannot be read .No such file"),
        ("t.txt", b"\n", "is empty"),
        ("t.txt", b"owl\tbird\t7\nowl,bird,7\n", "line 2: 'owl,bird,7'"),
        ("t.txt", b"hyponym\thypernym\tcount\n", "line 1"),
        ("t.txt", b"owl\tbird\t-7\n", "line 1"),
        ("t.gz", b"owl\tbird\t7\n", "cannot be read"),
        ("t.gz", gzip.compress(HEARST.encode())[:-12], "cannot be read"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(StsError, match=message):
        load_counts(tmp_path / name)


def test_a_built_table_reads_back(tmp_path):
    texts = ["The cook cuts a lemon.", "The lemons were cut.", "Rihanna is a singer.", "We saw birds such as owls."]
    assert build_counts(texts, tmp_path / "counts.tsv.gz") == 4
    counts = load_counts(tmp_path / "counts.tsv.gz")
    assert counts.objects == {"cut": {"lemon": 2}, "see": {"bird": 1}}
    assert counts.classes == {"rihanna": {"singer": 1}, "owl": {"bird": 1}}


def test_the_default_table_knows_what_is_fired():
    counts = load_counts()
    assert DEFAULT_TABLE.stat().st_size < 8e6
    assert counts.verb_object("fire", "rifle") > 0
    assert counts.verb_object("fire", "lemon") == counts.verb_object("cut", "rifle") == 0
