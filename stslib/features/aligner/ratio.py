"""SimiHawk's alignment ratio."""

from stslib.features.aligner.stages import align_sentences
from stslib.language.analysis import Sentence


def alignment_ratio(first: Sentence, second: Sentence) -> float:
    """Equation 1: the share of the two sentences' content words that are aligned.

    Where neither sentence has a content word, every token counts. Two empty sentences are equal, and give 1.
    """
    pairs = align_sentences(first, second)
    left, right = {i for i, _ in pairs}, {j for _, j in pairs}
    tokens = [(token, token.i in left) for token in first] + [(token, token.i in right) for token in second]
    counted = (
        [aligned for token, aligned in tokens if token.is_content]
        or [aligned for token, aligned in tokens if token.is_word]
        or [aligned for _, aligned in tokens]
    )
    return sum(counted) / len(counted) if counted else 1.0
