"""The aligner's stages, surest first. Each links only what the earlier ones left."""

from collections.abc import Callable
from typing import NamedTuple

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.compounds import hyphenated_words
from stslib.features.aligner.dependencies import by_dependencies
from stslib.features.aligner.names import names_and_acronyms
from stslib.features.aligner.neighbours import by_neighbours, by_slot
from stslib.features.aligner.runs import identical_runs
from stslib.features.aligner.variants import by_variants
from stslib.features.aligner.window import by_window
from stslib.language.analysis import Sentence

STAGES: dict[str, Callable[[Alignment], Proposals]] = {
    "identical run": identical_runs,
    "hyphenated": hyphenated_words,
    "name": names_and_acronyms,
    "dependency": by_dependencies,
    "window": by_window,
    "variant": by_variants,
    "stop word": by_neighbours,
    "slot": by_slot,
}


class Link(NamedTuple):
    """Token `i` of the first sentence corresponds to token `j` of the second."""

    i: int
    j: int
    stage: str  # a key of STAGES


def links(first: Sentence, second: Sentence) -> list[Link]:
    """The sorted links between two sentences, each with the stage that made it."""
    if second < first:  # ties fall the same way whichever sentence is given first
        return sorted(Link(i, j, stage) for j, i, stage in links(second, first))
    alignment = Alignment(first, second)
    made = []
    for name, stage in STAGES.items():
        for group in stage(alignment):
            if alignment.accept(group):
                made += [Link(i, j, name) for i, j in group]
    return sorted(made)


def align_sentences(first: Sentence, second: Sentence) -> list[tuple[int, int]]:
    """Sorted zero-based index pairs of the tokens that correspond. Swapping the sentences mirrors the result."""
    return [(i, j) for i, j, _ in links(first, second)]
