"""Our MT metrics beside the outputs of the original programs."""

import csv
import re
import string
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from stslib.errors import StsError
from stslib.features.mt.bleu import bleu_from, bleu_statistics
from stslib.features.mt.meteor import meteor_score
from stslib.features.mt.nist import nist_from, nist_statistics
from stslib.features.mt.ter import ter_edits
from stslib.features.mt.terp import terp_edits, terp_score
from stslib.features.mt.tokens import Words, ngrams, split_13a

Check = tuple[str, str, float, float]

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def _found(pattern: str, path: Path) -> list:
    """Every match of a pattern in a file, in which ^ and $ are the ends of a line."""
    found = re.findall(pattern, path.read_text("utf-8", "replace"), re.MULTILINE)  # tercom's sample has stray bytes
    if not found:
        raise StsError(f"{path} is not the output that was expected. Replace it with the original file.")
    return found


def _mteval(folder: Path) -> list[Check]:
    """The script lower-cases only A to Z, and takes NIST's weights from all the references together."""

    def segments(side: str) -> list[Words]:
        texts = _found(r"<seg [^>]*>(.*)</seg>", folder / f"newstest2015-100sents-enru-{side}.ru.sgm")
        return [split_13a(text.translate(_ASCII_LOWER)) for text in texts]

    hypotheses, references = segments("google"), segments("ref")
    pairs = list(zip(hypotheses, references, strict=True))
    counts = Counter(gram for words in references for gram in ngrams(words).elements())
    size = sum(map(len, references))
    bleu = bleu_from(np.sum([bleu_statistics(h, r) for h, r in pairs], axis=0).tolist())
    nist = nist_from(np.sum([nist_statistics(h, r, counts, size) for h, r in pairs], axis=0).tolist())
    [(their_nist, their_bleu)] = _found(r"NIST score = (\S+) +BLEU score = (\S+)", folder / "mteval-13a.output")
    what = "corpus score on mteval-v13a's sample"
    return [("bleu", what, bleu, float(their_bleu)), ("nist", what, nist, float(their_nist))]


def _meteor(folder: Path) -> list[Check]:
    pairs = pd.read_csv(folder / "sts2016-test.clean.csv", sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
    theirs = pd.read_csv(folder / "sts2016-test.meteor.csv", sep="\t")["METEOR-all"]
    ours = pd.Series(map(meteor_score, pairs["Sent1"], pairs["Sent2"]))
    return [
        ("meteor", "Pearson with Meteor on the 2016 pairs", ours.corr(theirs), 1.0),
        ("meteor", "mean score on the 2016 pairs", ours.mean(), theirs.mean()),
    ]


def _tercom(folder: Path) -> list[Check]:
    """A segment counts its edits to the nearest of its references, and their mean length."""

    def segments(name: str) -> list[tuple[str, Words]]:
        return [(key, tuple(text.lower().split())) for text, key in _found(r"^(.*)\((\S+)\)\s*$", folder / name)]

    references: dict[str, list[Words]] = {}
    for key, words in segments("ref.txt"):
        references.setdefault(key, []).append(words)
    edits = sum(min(ter_edits(h, r) for r in references[key]) for key, h in segments("hyp.txt"))
    length = sum(sum(map(len, group)) / len(group) for group in references.values())
    [theirs] = _found(r"^Total TER: (\S+)", folder / "out.txt")
    return [("ter", "total on tercom's sample", edits / length, float(theirs))]


def _terp(folder: Path) -> list[Check]:
    """With the sample's phrase table and stop list, on the tokens that TERp reports; then with our defaults."""
    report = folder / "terpa.simple.pra"
    entries = _found(r"(\S+) <p>(.*?)</p> <p>(.*?)</p>", folder / "sample.pt.txt")
    phrases = {(reference, hypothesis): float(probability) for probability, reference, hypothesis in entries}
    stops = set(_found(r"\S+", folder / "shift_word_stop_list.txt"))
    hypotheses, references = (_found(rf"^{side}: (.*)", report) for side in ("Hypothesis", "Reference"))
    pairs = [(tuple(h.split()), tuple(r.split())) for h, r in zip(hypotheses, references, strict=True)]
    lengths = np.array([len(r) for _, r in pairs])
    ours = np.array([terp_edits(h, r, phrases, stops) for h, r in pairs]) / lengths
    theirs = np.array(_found(r"(\S+)\t\S+$", folder / "terpa.simple.sample.seg.scr"), float)
    [total] = _found(r"(\S+)\t\S+$", folder / "terpa.simple.sample.sys.scr")

    originals = (_found(rf"^Original {side}: (.*(?:\n .*)*)", report) for side in ("Hypothesis", "Reference"))
    by_default = list(map(terp_score, *originals))
    return [
        ("terp", "total on TERp's sample", ours @ lengths / lengths.sum(), float(total)),
        ("terp", "segments equal to six decimals", np.sum(abs(ours - theirs) < 1e-6), len(theirs)),
        ("terp", "largest difference on a segment", abs(ours - theirs).max(), 0.0),
        ("terp", "Pearson by segment, with our tokens, PPDB and stop list", np.corrcoef(by_default, theirs)[0, 1], 1.0),
    ]


def agreement(reference: Path) -> pd.DataFrame:
    """One row for each check against the `mt` part of the reference folder. BADGER has no output to check against."""
    folder = Path(reference) / "mt"
    try:
        checks = [
            *_mteval(folder / "mteval13a"),
            *_meteor(folder / "meteor"),
            *_tercom(folder / "tercom"),
            *_terp(folder / "terp"),
        ]
    except FileNotFoundError as error:
        raise StsError(f"{error.filename} is missing. Give the reference folder: see docs/data.md.") from None
    return pd.DataFrame(checks, columns=["metric", "what", "ours", "reference"])
