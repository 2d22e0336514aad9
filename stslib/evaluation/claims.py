"""SimiHawk's claims, each as a number and the condition that it must meet, judged on resamples of the test set."""

from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from stslib.evaluation.predictions import SIMIHAWK
from stslib.evaluation.published import figure, published
from stslib.evaluation.uncertainty import RESAMPLES, TAILS, Bootstrap, interval
from stslib.systems import BASES

# r(system, target, domain): Pearson's r with the gold scores or another system, as one number or one for each resample
Correlation = Callable[[str, str, str], Any]

DOMAINS = ANSWERS, HEADLINES, PLAGIARISM, POSTEDITING, QUESTIONS = (
    "answer-answer",
    "headlines",
    "plagiarism",
    "postediting",
    "question-question",
)
SOURDOUGH = "2016/answer-answer/392"
WEAK = 0.5**0.5  # the paper puts no number on low and high: below this, two systems share less than half their variance


class Claim(NamedTuple):
    """What the paper says, the figure that decides it, and when it holds. By default a lead must be above zero."""

    text: str
    figure: str
    compute: Callable[[Correlation], Any]
    holds: Callable[[Any], Any] = lambda lead: lead > 0


def _lead(r: Correlation, system: str, domain: str, target: str = "gold", rivals: tuple[str, ...] = BASES) -> Any:
    """By how much the system's r with the target exceeds that of its nearest rival."""
    return r(system, target, domain) - np.max([r(b, target, domain) for b in rivals if b != system], axis=0)


def _count(leads: list[Any]) -> Any:
    return np.heaviside(leads, 0).sum(axis=0)


def _nearer_to_the_ensemble(r: Correlation) -> Any:
    return np.min([r(b, "ensemble", ANSWERS) - r(b, o, ANSWERS) for b in BASES for o in BASES if o != b], axis=0)


def _follows_the_best(r: Correlation) -> Any:
    best = np.argmax([r(b, "gold", ANSWERS) for b in BASES], axis=0)
    return np.choose(best, [_lead(r, b, ANSWERS, "ensemble") for b in BASES])


def _beyond_features(r: Correlation) -> Any:
    def partial(system: str, domain: str) -> Any:
        own, shared, theirs = r(system, "gold", domain), r(system, "features", domain), r("features", "gold", domain)
        return (own - shared * theirs) / np.sqrt((1 - shared**2) * (1 - theirs**2))

    return np.min([np.mean([partial(system, d) for d in DOMAINS], axis=0) for system in BASES[1:]], axis=0)


CLAIMS = (
    Claim(
        "The feature-based system beats the LSTM",
        "lead in Mean",
        lambda r: _lead(r, "features", "Mean", rivals=("lstm",)),
    ),
    Claim(
        "The feature-based system beats the Tree-LSTM",
        "lead in Mean",
        lambda r: _lead(r, "features", "Mean", rivals=("tree-lstm",)),
    ),
    Claim("The ensemble beats every base system", "lead in Mean", lambda r: _lead(r, "ensemble", "Mean")),
    Claim(
        "Consensus brings the gain: a plain average beats every base system too",
        "lead in Mean",
        lambda r: _lead(r, "plain average", "Mean"),
    ),
    Claim(
        "On answer-answer, the base systems correlate weakly with each other",
        "highest r, to be under 0.707",
        lambda r: np.max([r(a, b, ANSWERS) for a, b in combinations(BASES, 2)], axis=0),
        lambda highest: highest < WEAK,
    ),
    Claim(
        "On answer-answer, each is nearer to the ensemble than to another", "least lead in r", _nearer_to_the_ensemble
    ),
    Claim(
        "On answer-answer, the Tree-LSTM is the best base system", "lead in r", lambda r: _lead(r, "tree-lstm", ANSWERS)
    ),
    Claim("On answer-answer, the ensemble is nearest to the best base system", "lead in r", _follows_the_best),
    Claim(
        "On answer-answer, the ensemble beats the base systems on average",
        "mean lead in r",
        lambda r: np.mean([_lead(r, "ensemble", ANSWERS, rivals=(b,)) for b in BASES], axis=0),
    ),
    Claim(
        "On answer-answer, headlines and question-question, the ensemble is nearest to the Tree-LSTM",
        "domains, of 3",
        lambda r: _count([_lead(r, "tree-lstm", d, "ensemble") for d in (ANSWERS, HEADLINES, QUESTIONS)]),
        lambda domains: domains == 3,
    ),
    Claim(
        "On question-question, the feature-based system beats the ensemble",
        "lead in r",
        lambda r: _lead(r, "features", QUESTIONS, rivals=("ensemble",)),
    ),
    Claim(
        "On question-question, the ensemble correlates highly with the Tree-LSTM",
        "r, to be over 0.707",
        lambda r: r("ensemble", "tree-lstm", QUESTIONS),
        lambda correlation: correlation > WEAK,
    ),
    Claim(
        "On question-question, the Tree-LSTM pulls the ensemble down",
        "gain in r without it",
        lambda r: _lead(r, "without tree-lstm", QUESTIONS, rivals=("all",)),
    ),
    Claim(
        "On plagiarism and postediting, the ensemble is nearest to the feature-based system",
        "domains, of 2",
        lambda r: _count([_lead(r, "features", d, "ensemble") for d in (PLAGIARISM, POSTEDITING)]),
        lambda domains: domains == 2,
    ),
    Claim(
        "On plagiarism and postediting, those two score within 0.01 of each other",
        "wider gap in r",
        lambda r: np.abs([_lead(r, "ensemble", d, rivals=("features",)) for d in (PLAGIARISM, POSTEDITING)]).max(0),
        lambda gap: gap < 0.01,
    ),
    Claim(
        "The feature-based system is the best base system on four domains",
        "domains, of 5",
        lambda r: _count([_lead(r, "features", d) for d in DOMAINS]),
        lambda domains: domains >= 4,
    ),
    Claim(
        "Its r with another base system passes 0.79 only once",
        "cases, of 10",
        lambda r: _count([r(b, "features", d) - 0.79 for b in BASES[1:] for d in DOMAINS]),
        lambda cases: cases <= 1,
    ),
    Claim("Both LSTMs know something that the features miss", "lower partial r with gold", _beyond_features),
    Claim(
        "The ensemble beats all three base systems in most domains",
        "domains, of 5",
        lambda r: _count([_lead(r, "ensemble", d) for d in DOMAINS]),
        lambda domains: domains >= 3,
    ),
)


def in_paper(system: str, target: str, domain: str) -> float:
    """A correlation from the paper's Table 1 or 4, or NaN."""
    return figure("2016", system, domain) if target == "gold" else figure(domain, system, target)


def _resampled(scored: pd.DataFrame, resamples: int, seed: int) -> Correlation:
    """Each correlation as observed, and then in every resample. One seed gives all targets the same resamples."""
    columns = [*SIMIHAWK, "plain average", "all", "without tree-lstm"]
    measures = [*scored["domain"].unique(), "Mean"]
    boots = {
        target: Bootstrap(scored.assign(gold=scored[target]), scored[columns], measures, resamples, seed)
        for target in ("gold", *SIMIHAWK)
    }

    def r(system: str, target: str, domain: str) -> np.ndarray:
        if domain not in measures:
            return np.full(resamples + 1, np.nan)
        return np.append(boots[target].observed.loc[system, domain], boots[target].draws[domain][system])

    return r


def verdict(observed: bool, support: float) -> str:
    """A verdict is firm if no more resamples go against it than lie in one tail of an interval."""
    firm = round(1 - support if observed else support, 9) <= TAILS[0] / 100
    return ("holds" if observed else "fails") + ("" if firm else ", not firmly")


def judge(scored: pd.DataFrame, resamples: int = RESAMPLES, seed: int = 0) -> pd.DataFrame:
    """Each claim's figure in the paper and here, the share of resamples that support it, and the verdict."""
    r, rows = _resampled(scored, resamples, seed), {}
    for claim in CLAIMS:
        figures = claim.compute(r)
        met, (low, high) = claim.holds(figures), interval(pd.Series(figures[1:]))
        known = np.isfinite([figures[0], low]).all()
        rows[claim.text] = {
            "figure": claim.figure,
            "paper": float(claim.compute(in_paper)),
            "ours": figures[0],
            "low": low,
            "high": high,
            "support": met[1:].mean() if known else np.nan,
            "verdict": verdict(met[0], met[1:].mean()) if known else "too few pairs",
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("claim")


def sourdough(scored: pd.DataFrame) -> pd.DataFrame:
    """The scores of the paper's example, with the nearest and the farthest system. Ours needs that pair."""
    ours = scored.loc[scored["id"] == SOURDOUGH, [*SIMIHAWK, "gold"]]
    scores = pd.concat([ours.set_axis(["ours"] * len(ours)), published("sourdough").T.set_axis(["paper"])])
    errors = scores[SIMIHAWK].sub(scores["gold"], axis=0).abs()
    return scores.assign(nearest=errors.idxmin(axis=1), farthest=errors.idxmax(axis=1)).rename_axis("source")
