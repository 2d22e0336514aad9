"""The nine features of SimiHawk's section 2.1, for each pair."""

import numpy as np
import pandas as pd

from stslib.features.aligner import alignment_ratio
from stslib.features.aligner.content import is_content
from stslib.features.mt import METRICS, mt_scores
from stslib.features.overlap import binary_cosine
from stslib.language.analysis import Sentence, Token, analyse
from stslib.language.vectors import look_up
from stslib.progress import progress

FEATURES = ("alignment", "centroid", "bag_of_words", *METRICS)


def content(sentence: Sentence) -> list[Token]:
    """The content words or, in a sentence that has none, all the tokens."""
    return [token for token in sentence if is_content(token)] or list(sentence)


def centroid_cosine(first: list[np.ndarray], second: list[np.ndarray]) -> float:
    """Equation 2: the cosine of the two sentences' mean word vectors."""
    a, b = np.mean(first, axis=0, dtype=float), np.mean(second, axis=0, dtype=float)
    return float(a @ b / max(np.linalg.norm(a) * np.linalg.norm(b), 1e-12))


def feature_table(firsts: list[str], seconds: list[str], vectors: str | None = None) -> pd.DataFrame:
    """One row for each pair. An MT metric is the mean of its two directions, so every feature is symmetric."""
    sentences = analyse(firsts + seconds)
    words = sorted({token.text for sentence in sentences for token in content(sentence)})
    vector = dict(zip(words, look_up(words, vectors), strict=True))
    rows = []
    for i in progress(range(len(firsts)), len(firsts), "Features"):
        pair = sentences[i], sentences[len(firsts) + i]
        rows.append(
            [
                alignment_ratio(*pair),
                centroid_cosine(*([vector[token.text] for token in content(sentence)] for sentence in pair)),
                binary_cosine(*([token.lower for token in content(sentence)] for sentence in pair)),
                *mt_scores(firsts[i], seconds[i]).mean(axis=0),
            ]
        )
    return pd.DataFrame(rows, columns=FEATURES)
