import numpy as np
import pandas as pd
import pytest

from stslib.evaluation import claims, residuals
from stslib.systems import BASES


def simulated(noises, size=300):
    """Independent base systems with these amounts of noise, and an ensemble that is their average."""
    rng = np.random.default_rng(0)
    scored = pd.DataFrame({"domain": np.repeat(claims.DOMAINS, size), "gold": rng.uniform(0, 5, 5 * size)})
    for name, noise in zip(BASES, noises, strict=True):
        scored[name] = 1.25 + scored["gold"] / 2 + rng.normal(0, noise, len(scored))
    average, without = scored[list(BASES)].mean(axis=1), scored[list(BASES[:2])].mean(axis=1)
    return scored.assign(
        **{"ensemble": average, "plain average": average, "all": average, "without tree-lstm": without}
    )


def test_the_formulas_give_the_papers_own_figures_and_verdicts():
    figures = {claim: claim.compute(claims.in_paper) for claim in claims.CLAIMS}
    known = {claim: figure for claim, figure in figures.items() if np.isfinite(figure)}
    assert all(claim.holds(figure) for claim, figure in known.items())
    stated = [0.06, 0.07, 0.03, 0.61, 0.14, 0.08, 0.03, 0.12, 0.06, 0.9, 0.01, 4, 3]
    assert list(known.values()) == pytest.approx(stated, abs=0.005)


def test_verdicts_follow_the_data():
    alike, unequal = (claims.judge(simulated(noises), 200)["verdict"] for noises in ([1.3, 1, 1], [0.1, 0.2, 3]))
    for claim, verdicts in {
        "The feature-based system beats the Tree-LSTM": ("fails", "holds"),
        "The ensemble beats every base system": ("holds", "fails"),
        "On answer-answer, the base systems correlate weakly with each other": ("holds", "fails"),
        "On question-question, the Tree-LSTM pulls the ensemble down": ("fails", "holds"),
        "The ensemble beats all three base systems in most domains": ("holds", "fails"),
    }.items():
        assert (alike[claim], unequal[claim]) == verdicts, claim


def test_a_missing_domain_gives_no_verdict():
    verdicts = claims.judge(simulated([1, 1, 1], 30).query("domain != 'answer-answer'"), 100)["verdict"]
    assert set(verdicts.filter(like="answer-answer")) == {"too few pairs"}


@pytest.mark.parametrize(
    ("observed", "support", "verdict"),
    [(True, 0.98, "holds"), (True, 0.97, "holds, not firmly"), (False, 0.03, "fails, not firmly"), (False, 0, "fails")],
)
def test_firmness(observed, support, verdict):
    assert claims.verdict(observed, support) == verdict


def test_independent_systems_share_errors_but_not_noise():
    scored = simulated([0.5, 0.5, 0.5])
    assert residuals.errors(scored, list(BASES)).corr().iloc[0, 1] > 0.6
    assert abs(residuals.noise(scored, list(BASES)).corr().iloc[0, 1]) < 0.08


def test_bands():
    scored = pd.DataFrame({"domain": list("aabb"), "gold": [0.4, 0.5, 1, 5], "length": [3, 7, 7.5, 40], "lstm": 0.8})
    (_, signed), (_, sizes), (_, by_length) = residuals.banded(scored, ["lstm"])
    assert signed["lstm"].to_dict() == pytest.approx({0: 0.4, 1: 0.05, 5: -4.2})
    assert sizes["lstm"].to_dict() == pytest.approx({0: 0.4, 1: 0.25, 5: 4.2})
    assert by_length["pairs"].to_dict() == {"to 7": 2, "7–10": 1, "over 20": 1}
    assert residuals.is_long(scored).tolist() == [False, True, False, True]
