"""An alignment in the making: what every stage reads, and the rule by which links are accepted."""

from collections.abc import Callable, Iterator, Mapping

from stslib.features.aligner.content import is_content
from stslib.features.aligner.similarity import Pair, similar_pairs
from stslib.language.analysis import Sentence

WORD_WEIGHT = 0.9

# A stage yields groups of pairs, best first. A group is linked whole or not at all, before the next is asked for.
Proposals = Iterator[list[Pair]]
# The places of a word in one sentence, with a span of the other that the word stands for.
Expansions = Iterator[tuple[list[int], range]]


class Alignment:
    """Two sentences, their similar words, and the links so far."""

    def __init__(self, first: Sentence, second: Sentence) -> None:
        self.first, self.second = first, second
        self.similar = similar_pairs(first, second)
        self.linked: set[Pair] = set()
        self.taken_first: set[int] = set()
        self.taken_second: set[int] = set()

    def is_free(self, i: int, j: int) -> bool:
        """Whether neither token has a link yet."""
        return i not in self.taken_first and j not in self.taken_second

    def both_content(self, i: int, j: int) -> bool:
        """Whether both tokens are content words."""
        return is_content(self.first[i]) and is_content(self.second[j])

    def candidates(self) -> list[Pair]:
        """The similar pairs that can still be linked."""
        return [pair for pair in self.similar if self.is_free(*pair)]

    def accept(self, group: list[Pair]) -> bool:
        """Link the group if all its tokens are free, and say whether they were."""
        if not all(self.is_free(i, j) for i, j in group):
            return False
        self.linked.update(group)
        self.taken_first.update(i for i, _ in group)
        self.taken_second.update(j for _, j in group)
        return True

    def drift(self, i: int, j: int) -> float:
        """How far apart two tokens stand, as shares of their sentences."""
        return abs(i / len(self.first) - j / len(self.second))

    def best_first(self, context: Mapping[Pair, float]) -> Proposals:
        """The pairs one by one, ranked by 0.9 × word similarity + 0.1 × context; the least drift breaks a tie."""
        score = {pair: WORD_WEIGHT * self.similar[pair] + (1 - WORD_WEIGHT) * context[pair] for pair in context}
        return ([pair] for pair in sorted(score, key=lambda pair: (-score[pair], self.drift(*pair), pair)))

    def one_to_many(self, search: Callable[[Sentence, Sentence], Expansions]) -> Proposals:
        """The groups from a search for one token that stands for several, run from each sentence in turn."""
        for uses, many in search(self.first, self.second):
            if (i := next((i for i in uses if i not in self.taken_first), None)) is not None:
                yield [(i, j) for j in many]
        for uses, many in search(self.second, self.first):
            if (j := next((j for j in uses if j not in self.taken_second), None)) is not None:
                yield [(i, j) for i in many]
