"""The tuned rules: a score card. A pair starts from 5, and loses points for what its sentences do not share."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np

from stslib.language.analysis import Sentence
from stslib.language.lexicon import frequency
from stslib.language.resources import paraphrases
from stslib.rules.matching import Comparison, Match
from stslib.rules.measures import Measure
from stslib.rules.syntax import Kind, differ_in_tense, is_negated
from stslib.rules.table import Step

COMMON = 200  # a word that WordNet's tagged texts hold more often than this counts half
LOST = 0.5  # a word with less credit than this is lost
KINDS: tuple[Kind, ...] = get_args(Kind)
RULES = (
    *(f"The share that is unmatched {kind}s" for kind in KINDS[:-1]),
    "The share that is other unmatched words",
    "The share by which one sentence is shorter",
    "Both are simple sentences, and important information is lost",
    "A word is lost, and at most one is shared",
    "Each has a number that the other lacks",
    "Both have objects, and all of them are lost",
    "One is in the past, the other in the present",
    "Only one is negated",
)


class Thresholds(NamedTuple):
    """How a word's score becomes its credit, from 0 to 1."""

    measure: Measure
    unrelated: float  # no credit up to this score
    strong: float  # full credit from this score, and a straight line between the two
    paraphrase: float  # the credit of a word that has a PPDB paraphrase in the other sentence


def paraphrase_in(word: Match, others: set[str]) -> str:
    """A word among `others` that PPDB gives as a paraphrase, or ""."""
    table, token = paraphrases(), word.token
    return min(table.get(token.lower, frozenset()) & others | table.get(token.lemma, frozenset()) & others, default="")


def _forms(sentence: Sentence) -> set[str]:
    return {form for token in sentence if token.is_content for form in (token.lower, token.lemma)}


class Evidence:
    """The matches of many pairs as arrays, with one item for each word, so that thresholds are cheap to try."""

    def __init__(self, pairs: Sequence[Comparison]) -> None:
        self.pairs = pairs
        sides = [(pair.matches[side], _forms(pair.sentences[1 - side])) for pair in pairs for side in (0, 1)]
        self.words = [word for words, _ in sides for word in words]
        self.sentence = np.repeat(np.arange(len(sides)), [len(words) for words, _ in sides])
        self.paraphrase = [paraphrase_in(word, others) if word.score < 1 else "" for ws, others in sides for word in ws]
        self.has_paraphrase = np.array([bool(partner) for partner in self.paraphrase])
        self.score = np.array([word.score for word in self.words])
        self.kind = np.array([word.kind for word in self.words])
        self.weight = np.array([0.5 if frequency(word.token.lemma) > COMMON else 1 for word in self.words])
        self.simple = np.array([pair.swapped is not None for pair in pairs])
        self.tense = np.array([differ_in_tense(*pair.sentences) for pair in pairs])
        self.negation = np.array([is_negated(pair.sentences[0]) != is_negated(pair.sentences[1]) for pair in pairs])

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum of one value a word, for each pair (row) and each of its two sentences (column)."""
        return np.bincount(self.sentence, values, 2 * len(self.pairs)).reshape(-1, 2)


def word_credits(words: Evidence, thresholds: Thresholds) -> np.ndarray:
    """Each word's credit. A number has all of it or none."""
    from_score = np.interp(words.score, [thresholds.unrelated, thresholds.strong], [0, 1])
    best = np.maximum(from_score, thresholds.paraphrase * words.has_paraphrase)
    return np.where(words.kind == "number", words.score == 1, best)


def amounts(words: Evidence, thresholds: Thresholds) -> np.ndarray:
    """How far each of RULES (column) applies to each pair (row), from 0 to 1."""
    credit, total = word_credits(words, thresholds), words.total
    lost, is_object = credit < LOST, words.kind == "object"
    size, length = total(words.weight).clip(min=0.5), total(np.ones_like(credit)).clip(min=1)
    shares = [(total((1 - credit) * words.weight * (words.kind == kind)) / size).mean(axis=1) for kind in KINDS]
    return np.column_stack(
        [
            *shares,
            1 - length.min(axis=1) / length.max(axis=1),
            words.simple & total(lost & (words.kind != "other")).any(axis=1),
            total(lost).any(axis=1) & (total(credit).min(axis=1) < 1.5),
            total(lost & (words.kind == "number")).all(axis=1),
            total(is_object).all(axis=1) & ~total(is_object & ~lost).any(axis=1),
            words.tense,
            words.negation,
        ]
    )


class Card(NamedTuple):
    """The thresholds, and the points that each of RULES costs."""

    thresholds: Thresholds
    costs: np.ndarray

    def __str__(self) -> str:
        measure, unrelated, strong, paraphrase = self.thresholds
        return "\n".join(
            [
                f"A word's credit rises from 0 at a {measure} score of {unrelated:g} to 1 at {strong:g}.",
                f"A PPDB paraphrase earns {paraphrase:g}. A word with less than {LOST:g} is lost.",
                "Shares are means over the two sentences, in which very common words count half.",
                "Start from 5, stop at 0, and take off:",
                *(f"  {cost:4.1f}  {rule}" for rule, cost in zip(RULES, self.costs, strict=True) if cost),
            ]
        )

    def running_scores(self, words: Evidence) -> np.ndarray:
        """Each pair's score (row) after each rule (column). The last column holds the final scores."""
        return (5 - np.cumsum(amounts(words, self.thresholds) * self.costs, axis=1)).clip(min=0)

    def trace(self, pair: Comparison) -> tuple[Comparison, list[Step]]:
        """One pair with credits in place of its word scores, and the rules that cost it points."""
        words = Evidence([pair])
        rows = zip(RULES, self.costs, amounts(words, self.thresholds)[0], self.running_scores(words)[0], strict=True)
        steps = [Step(f"{rule}: −{cost:g} × {n:.2f}", float(value)) for rule, cost, n, value in rows if cost * n]
        credited = [
            word._replace(score=credit, partner=partner, source="PPDB")
            if partner and credit == self.thresholds.paraphrase > 0
            else word._replace(score=credit)
            for word, partner, credit in zip(
                words.words, words.paraphrase, word_credits(words, self.thresholds).tolist(), strict=True
            )
        ]
        split = len(pair.matches[0])
        return pair._replace(matches=(credited[:split], credited[split:])), [Step("Start", 5), *steps]
