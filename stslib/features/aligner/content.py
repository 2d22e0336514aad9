"""Which tokens carry content."""

from stslib.features.aligner.spelling import numbers
from stslib.language.analysis import Token

FUNCTION_TAGS = frozenset(["ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"])
NEGATIONS = frozenset(["no", "not", "n't", "never", "nothing", "nobody", "none"])


def is_content(token: Token) -> bool:
    """A negation, a number, or a word neither on the stop list nor tagged as a function word (`would`, `someone`)."""
    if token.lower in NEGATIONS:
        return True
    return token.is_content and (token.pos not in FUNCTION_TAGS or bool(numbers(token.lower)))
