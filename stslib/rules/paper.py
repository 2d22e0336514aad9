"""What the 2012 paper's two runs really output."""

import pandas as pd

from stslib.corpora import read_scores
from stslib.corpora.sources import reference_folder


def submitted(run: str) -> pd.Series | None:
    """The authors' own scores from `Run1` or `Run2` by pair id, or None without the reference folder."""
    folder = reference_folder()
    if folder is None:
        return None
    files = sorted((folder / "submissions-2012" / f"task6-sbdlrhmn-{run}").glob("STS.output.*.txt"))
    scores = {
        f"2012-test/{file.stem.split('.')[-1]}/{line}": score
        for file in files
        for line, score in enumerate(read_scores(file), 1)
    }
    return pd.Series(scores, name=run)
