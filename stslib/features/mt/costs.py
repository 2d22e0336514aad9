"""The prices that turn one shift search into TER or into TERp."""

from typing import NamedTuple


class Costs(NamedTuple):
    """The cost of each edit. An insertion is a spare hypothesis word, and a deletion is a missing reference word."""

    insertion: float
    deletion: float
    shift: float
    replacement: tuple[float, float, float, float, float]  # by relation: unrelated, paraphrase, synonym, stem, exact


class Phrase(NamedTuple):
    """Words `start:end` of the hypothesis may stand for words `reference_start:reference_end` at this cost."""

    start: int
    end: int
    reference_start: int
    reference_end: int
    cost: float
