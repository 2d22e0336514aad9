"""The rule-based module (section 2.5): from word scores to a score from 0 to 5."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from stslib.rules.matching import STRONG, WEAK, Comparison, Match
from stslib.rules.syntax import differ_in_tense, phrases


class Step(NamedTuple):
    """A rule that fired, and the score after it."""

    rule: str
    value: float


def average(words: Iterable[Match]) -> float:
    """The mean word score, or 0 of no words."""
    return fmean([word.score for word in words] or [0])


def main_verbs(words: list[Match]) -> list[Match]:
    """The main verbs among some matches."""
    return [word for word in words if word.kind == "main verb"]


def different_topics(pair: Comparison) -> bool:
    """Whether few words match and the verbs are mostly unrelated. Two simple sentences must also fail the swap test."""
    first, second = map(main_verbs, pair.matches)
    unrelated = [verb.score < WEAK for verb in first + second]
    if not (first and second):
        return False
    if pair.swapped:
        return pair.p <= 50 and all(unrelated) and min(pair.swapped) == 0
    return pair.p < 35 and fmean(unrelated) > 0.5


def misses_a_phrase(pair: Comparison) -> bool:
    """Whether no word of some noun phrase or verb phrase, of two words or more, is even weakly related."""
    for sentence, words in zip(pair.sentences, pair.matches, strict=True):
        missing = {word.token for word in words if word.score < WEAK}
        if any(len(phrase) > 1 and missing.issuperset(phrase) for phrase in phrases(sentence)):
            return True
    return False


def band(p: float, verbs: list[Match]) -> Step:
    """The first Value, from P."""
    if p >= 95:
        return Step("95 ≤ P", 5)
    if p >= 80:
        return Step("80 ≤ P < 95", 4)
    if p >= 50:
        return Step("50 ≤ P < 80", 3)
    if p >= 20:
        return Step("20 ≤ P < 50", 2)
    if verbs and all(verb.score >= STRONG for verb in verbs):
        return Step("P < 20, and all verbs are strongly related", 1)
    return Step("P < 20", 0)


def fraction(pair: Comparison, ds: list[Match]) -> tuple[str, float]:
    """What is added to Value: more, the nearer the words of D are."""
    weak = [word for word in ds if word.score >= WEAK]
    if len(weak) == len(ds):
        return "No word of D is unrelated: add AllAvg", fmean(map(average, pair.matches))
    if 2 * len(weak) >= len(ds):
        return "At least half of D is weakly related: add WeakAvg", average(weak)
    return "Most of D is unrelated: add UnRelAvg", average(word for word in ds if word.score < WEAK)


def apply_rules(pair: Comparison, special_cases: bool = True, any_important: bool = False) -> list[Step]:
    """The paper's Score(Ws1s, Ws2s), as the rules that fire. The last one's value is the score.

    With `any_important`, one important word in D takes a 4 or 5 down to 3. Without it, all of D must be important.
    """
    words = pair.matches[0] + pair.matches[1]
    ds = [word for word in words if word.score < STRONG]
    important = [word for word in ds if word.important]

    if different_topics(pair):
        return [Step("Different topics: few words match, and the verbs are unrelated", 0)]

    steps = [band(pair.p, main_verbs(words))]
    if steps[-1].value >= 4 and important and (any_important or important == ds):
        steps.append(Step("Important information is missing", 3))
    if steps[-1].value == 3 and not important:
        steps.append(Step("No word of D is important", 2))
    if steps[-1].value == 3 and important == ds:
        return [*steps, Step("Every word of D is important: nothing is added", 3)]

    if special_cases and steps[-1].value > 3 and misses_a_phrase(pair):
        steps.append(Step("Special case 1: a whole phrase is missing", 3))
    if special_cases and steps[-1].value > 3 and differ_in_tense(*pair.sentences):
        steps.append(Step("Special case 2: past against present", 3))

    if steps[-1].value != 5:
        rule, added = fraction(pair, ds)
        steps.append(Step(rule, steps[-1].value + added))
    return steps
