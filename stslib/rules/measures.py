"""How near two words are in WordNet's is-a hierarchy.

Each measure needs only a common ancestor and the two distances up to it. So a word is stored once as the shortest
climb from any of its senses to each ancestor, and no pair of senses is ever visited. No false root joins the
hierarchies: words without a common ancestor score 0.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal

from stslib.language.lexicon import ANY_POS, Sense, linked, senses

Measure = Literal["path", "wup"]
Climbs = dict[Sense, int]


@cache
def hypernyms(sense: Sense) -> list[Sense]:
    """What a sense is a kind, or an instance, of."""
    return linked(sense, "@", "@i")


@lru_cache(maxsize=50_000)
def climbs(start: tuple[Sense, ...]) -> Climbs:
    """The fewest steps from any of the senses up to each of their ancestors, themselves included."""
    steps: Climbs = {}
    level, height = list(start), 0
    while level:
        steps.update(dict.fromkeys(level, height))
        level = [parent for sense in level for parent in hypernyms(sense) if parent not in steps]
        height += 1
    return steps


@cache
def depth(sense: Sense, below: frozenset[Sense] = frozenset()) -> int:
    """The number of senses on the longest path from a root down to this one."""
    parents = (parent for parent in hypernyms(sense) if parent not in below)  # two verbs are each other's hypernym
    return 1 + max((depth(parent, below | {sense}) for parent in parents), default=0)


def path(ancestor: Sense, steps: int) -> float:
    """The shortest-path measure, for two senses that are `steps` apart by way of `ancestor`."""
    return 1 / (1 + steps)


def wup(ancestor: Sense, steps: int) -> float:
    """Wu and Palmer's measure: the same steps count for less, the deeper the ancestor lies."""
    return 2 * depth(ancestor) / (2 * depth(ancestor) + steps)


MEASURES: dict[Measure, Callable[[Sense, int], float]] = {"path": path, "wup": wup}


def similarity(first: str, second: str, measure: Measure = "path", parts_of_speech: str = ANY_POS) -> float:
    """The best score, from 0 to 1, over all senses of two words."""
    a, b = climbs(senses(first, parts_of_speech)), climbs(senses(second, parts_of_speech))
    score = MEASURES[measure]
    return max([score(ancestor, a[ancestor] + b[ancestor]) for ancestor in a.keys() & b.keys()], default=0.0)


class Neighbourhood:
    """Many words' climbs merged, so that one look-up finds which of them is nearest to another word."""

    def __init__(self, words: Iterable[tuple[str, tuple[Sense, ...]]]) -> None:
        self.below: dict[Sense, tuple[int, str]] = {}
        for word, its_senses in words:
            for ancestor, steps in climbs(its_senses).items():
                if ancestor not in self.below or steps < self.below[ancestor][0]:
                    self.below[ancestor] = steps, word

    def nearest(self, start: tuple[Sense, ...], measure: Measure) -> tuple[float, str]:
        """The best score of any word here against the given senses, and that word."""
        up, score = climbs(start), MEASURES[measure]
        shared = ((ancestor, *self.below[ancestor]) for ancestor in up.keys() & self.below.keys())
        return max(((score(ancestor, up[ancestor] + down), word) for ancestor, down, word in shared), default=(0.0, ""))
