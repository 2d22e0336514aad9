"""AbdelRahman and Blake's rule-based system of 2012, and its successor with fitted thresholds."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from stslib.corpora.pairs import one_pair
from stslib.errors import StsError
from stslib.language.analysis import Sentence, analyse
from stslib.progress import progress
from stslib.rules.card import Card, Evidence, Thresholds
from stslib.rules.counts import load_counts
from stslib.rules.explanation import Explanation
from stslib.rules.matching import Comparison, Matcher
from stslib.rules.measures import MEASURES, Measure
from stslib.rules.table import apply_rules
from stslib.rules.tuning import fit_card
from stslib.systems.base import System


@dataclasses.dataclass(kw_only=True)
class _Matching(System):
    """The settings and the word matching that both systems share."""

    parses = True

    lesk: bool = True
    coreference: bool = True
    reverb: bool = True
    stop_words: bool = True  # whether those that both sentences have count as matches
    counts: str | None = None  # ReVerb's ClueWeb release or the Hearst counts; None takes the default table

    def __post_init__(self) -> None:
        if isinstance(self.counts, Path):
            self.counts = str(self.counts)
        super().__post_init__()

    def matcher(self, measure: Measure) -> Matcher:
        """The matching module under these settings."""
        counts = load_counts(self.counts) if self.reverb else None
        return Matcher(measure, self.lesk, self.coreference, counts, self.stop_words)


def _parsed(firsts: list[str], seconds: list[str]) -> Iterator[tuple[Sentence, Sentence]]:
    sentences = analyse([*firsts, *seconds])
    pairs = zip(sentences[: len(firsts)], sentences[len(firsts) :], strict=True)
    return iter(progress(pairs, len(firsts), "Matching words"))


def _one_pair(first: str, second: str) -> list[Sentence]:
    return analyse(one_pair(first, second).iloc[0])


@dataclasses.dataclass(kw_only=True)
class Rules(_Matching):
    """The paper's system. It has nothing to train."""

    name = "rules"

    measure: Measure = "path"
    special_cases: bool = True
    any_important: bool = False  # the authors' description in place of their pseudo-code: see `apply_rules`

    def encode(self, firsts: list[str], seconds: list[str]) -> list[Comparison]:
        matcher = self.matcher(self.measure)
        return [matcher.compare(*pair) for pair in _parsed(firsts, seconds)]

    def infer(self, inputs: list[Comparison]) -> np.ndarray:
        return np.array([self._apply(pair).score for pair in inputs], dtype=float)

    def _apply(self, pair: Comparison) -> Explanation:
        return Explanation(pair, apply_rules(pair, self.special_cases, self.any_important))

    def explain(self, first: str, second: str) -> Explanation:
        """Each word's best match, and the rules that fired."""
        return self._apply(self.matcher(self.measure).compare(*_one_pair(first, second)))


@dataclasses.dataclass(kw_only=True)
class RulesTuned(_Matching):
    """A score card over the same word matches. Training chooses its measure, its thresholds and its costs."""

    name = "rules-tuned"
    trainable = True

    lesk: bool = False
    measure: Measure | Literal["best"] = "best"
    paraphrases: bool = True

    @property
    def measures(self) -> list[Measure]:
        """The measures among which training chooses."""
        return list(MEASURES) if self.measure == "best" else [self.measure]

    @property
    def card(self) -> Card:
        """The fitted rules. Print them."""
        if not self.weights:
            raise StsError(f"This {self.name} is untrained. Call fit, or use stslib.systems.load({self.name!r}).")
        measure = list(MEASURES)[self.weights["measure"].item()]
        return Card(Thresholds(measure, *self.weights["thresholds"].tolist()), self.weights["costs"])

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        """For each pair, its comparison under each measure."""
        matchers = {measure: self.matcher(measure) for measure in self.measures}
        pairs = _parsed(firsts, seconds)
        return np.array([{name: matcher.compare(*pair) for name, matcher in matchers.items()} for pair in pairs])

    def learn(self, inputs: np.ndarray, gold: np.ndarray, label: str) -> dict[str, np.ndarray]:
        evidence = {measure: Evidence([pair[measure] for pair in inputs]) for measure in self.measures}
        (measure, *thresholds), costs = fit_card(evidence, gold, self.paraphrases)
        return {
            "measure": np.array([list(MEASURES).index(measure)]),
            "thresholds": np.array(thresholds),
            "costs": costs,
        }

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        card = self.card
        return card.running_scores(Evidence([pair[card.thresholds.measure] for pair in inputs]))[:, -1]

    def explain(self, first: str, second: str) -> Explanation:
        """Each word's best match and credit, and the rules that cost points."""
        card = self.card
        return Explanation(*card.trace(self.matcher(card.thresholds.measure).compare(*_one_pair(first, second))))
