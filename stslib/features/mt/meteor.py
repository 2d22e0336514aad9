"""METEOR 1.5 (Denkowski and Lavie 2014): a weighted F-measure of aligned words, less a penalty for broken order."""

from stslib.features.mt.matching import EXACT, PARAPHRASE, STEM, SYNONYM, relations
from stslib.features.mt.tokens import Text, Words, tokens
from stslib.language.analysis import is_word
from stslib.language.resources import stop_words

ALPHA, BETA, GAMMA, DELTA = 0.85, 0.2, 0.6, 0.75
STAGE_WEIGHTS = {EXACT: 1.0, STEM: 0.6, SYNONYM: 0.8, PARAPHRASE: 0.6}


def meteor_matches(hypothesis: Words, reference: Words) -> dict[tuple[int, int], int]:
    """The stage that matched each aligned pair of a hypothesis position and a reference position."""
    from stslib.features.mt.chunks import align

    table = relations(hypothesis, reference)
    return {(i, j): table.item(i, j) for i, j in enumerate(align(table).tolist()) if j >= 0}


def _weights(words: Words) -> list[float]:
    """δ for a content word, and 1 − δ for a function word or a punctuation mark."""
    stops = stop_words()
    return [DELTA if word not in stops and is_word(word) else 1 - DELTA for word in words]


def meteor_score(hypothesis: Text, reference: Text) -> float:
    """METEOR with the English parameters of version 1.5, from 0 to 1."""
    h, r = tokens(hypothesis), tokens(reference)
    matches = meteor_matches(h, r)
    if not matches:
        return 0.0
    h_weights, r_weights = _weights(h), _weights(r)
    precision = sum(STAGE_WEIGHTS[stage] * h_weights[i] for (i, _), stage in matches.items()) / sum(h_weights)
    recall = sum(STAGE_WEIGHTS[stage] * r_weights[j] for (_, j), stage in matches.items()) / sum(r_weights)
    f_mean = precision * recall / (ALPHA * precision + (1 - ALPHA) * recall)

    chunks = sum((i - 1, j - 1) not in matches for i, j in matches)
    unbroken = chunks == 1 and len(matches) == len(h) == len(r)
    penalty = 0.0 if unbroken else GAMMA * (chunks / len(matches)) ** BETA
    return (1 - penalty) * f_mean
