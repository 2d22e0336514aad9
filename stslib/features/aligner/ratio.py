"""SimiHawk's alignment ratio."""

from stslib.features.aligner.content import is_content
from stslib.features.aligner.stages import links
from stslib.language.analysis import Sentence


def alignment_ratio(first: Sentence, second: Sentence) -> float:
    """Equation 1: the share of the two sentences' content words that are aligned.

    Where neither sentence has a content word, all words count, or failing those all marks. Two empty sentences give 1.
    """
    alike = [link for link in links(first, second) if link.stage != "slot"]  # a slot holds no content word
    left, right = {link.i for link in alike}, {link.j for link in alike}
    tokens = [(token, token.i in left) for token in first] + [(token, token.i in right) for token in second]
    counted = (
        [aligned for token, aligned in tokens if is_content(token)]
        or [aligned for token, aligned in tokens if token.is_word]
        or [aligned for _, aligned in tokens]
    )
    return sum(counted) / len(counted) if counted else 1.0
