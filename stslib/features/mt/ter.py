"""TER (Snover et al. 2006): edits per reference word, where moving a block of words is one edit."""

from stslib.features.mt.costs import Costs
from stslib.features.mt.matching import exact_relations
from stslib.features.mt.tokens import Text, Words, tokens

UNIT_COSTS = Costs(insertion=1.0, deletion=1.0, shift=1.0, replacement=(1.0, 1.0, 1.0, 1.0, 0.0))


def ter_edits(hypothesis: Words, reference: Words) -> float:
    """The number of insertions, deletions, substitutions and shifts."""
    from stslib.features.mt.shifts import edit_cost

    return edit_cost(exact_relations(hypothesis, reference), UNIT_COSTS, stops=[False] * len(hypothesis))


def ter_score(hypothesis: Text, reference: Text) -> float:
    """TER: 0 for equal texts, and above 1 if there are more edits than reference words."""
    h, r = tokens(hypothesis), tokens(reference)
    return ter_edits(h, r) / len(r) if r else float(bool(h))
