"""Stage 1: runs of identical tokens."""

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.spelling import plain


def identical_runs(alignment: Alignment) -> Proposals:
    """Shared runs of two or more tokens that hold a content word, longest first. Equal sentences are one run."""
    first, second = ([plain(token.lower) for token in side] for side in (alignment.first, alignment.second))
    if first == second:
        yield [(i, i) for i in range(len(first))]
        return
    equal = {(i, j) for i, j in alignment.similar if first[i] == second[j]}
    runs = []
    for i, j in equal:
        if (i - 1, j - 1) not in equal:
            length = 1
            while (i + length, j + length) in equal:
                length += 1
            if length > 1:
                runs.append([(i + k, j + k) for k in range(length)])
    for run in sorted(runs, key=lambda run: (-len(run), alignment.drift(*run[0]), run[0])):
        if any(alignment.both_content(*pair) for pair in run):
            yield run
