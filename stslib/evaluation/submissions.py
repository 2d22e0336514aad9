"""Official runs of 2012, scored again from their per-pair outputs."""

from pathlib import Path

import numpy as np
import pandas as pd

from stslib.corpora.readers import load_semeval, read_scores
from stslib.evaluation.metrics import evaluate

MEASURES = ["ALL", "ALLnrm", "Mean"]
OFFICIAL = {  # Agirre et al. 2012
    "sbdlrhmn-Run1": (0.6663, 0.7842, 0.5376),
    "sbdlrhmn-Run2": (0.4169, 0.7104, 0.4986),
    "tokencos": (0.3110, 0.6732, 0.4356),
    "UKP": (0.8239, 0.8579, 0.6773),
}


def read_submission(reference: Path, run: str, test: pd.DataFrame) -> np.ndarray:
    """One run's scores for `test`, which is the whole 2012 test set in its own order."""
    folder = next((reference / "submissions-2012").glob(f"task6-{run}*"))
    files = [next(folder.glob(f"STS.output*.{domain}.txt")) for domain in test["domain"].unique()]
    return np.concatenate([read_scores(path) for path in files])


def score_submissions(reference: Path) -> pd.DataFrame:
    """Our ALL, ALLnrm and Mean for each run, beside the official ones."""
    test = load_semeval("2012-test")
    ours = pd.DataFrame({run: evaluate(test, read_submission(reference, run, test)) for run in OFFICIAL}).T
    return pd.concat({"ours": ours[MEASURES], "official": pd.DataFrame(OFFICIAL, index=MEASURES).T}, axis=1)
