"""What every system shares: `fit`, `predict`, `save` and `load`."""

import copy
import dataclasses
import typing
from contextlib import nullcontext
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from stslib.batching import runs
from stslib.corpora.pairs import SENTENCES, complete, one_pair, pair_hashes
from stslib.errors import StsError
from stslib.progress import progress
from stslib.systems import storage
from stslib.systems.reasons import Reasons
from stslib.workers import as_finished, cores, rare_collections, worker_count

CHUNK = 100_000  # characters scored at a time, which bounds the memory that `predict` needs
WORTH_WORKERS = 500_000  # characters. Fewer are parsed and scored before worker processes would have started


@dataclasses.dataclass(kw_only=True)
class System:
    """A way to score pairs. A subclass's dataclass fields are its settings.

    A subclass gives `encode`, `infer` and, if it is trainable, `learn`. `encode` does not depend on training, so
    cross-validation encodes once and slices the result.
    """

    name: ClassVar[str]
    trainable: ClassVar[bool] = False
    stacked: ClassVar[bool] = False  # whether `fit` runs many fits, and so takes `checkpoints` and `jobs`
    parses: ClassVar[bool] = False  # such work keeps to one core, so `predict` shares it among processes
    encodes_by: ClassVar[tuple[str, ...] | None] = None  # the settings that `encode` depends on; None for all

    def __post_init__(self) -> None:
        self._check_settings()
        self.weights: dict[str, np.ndarray] = {}
        self.trained_on = np.empty(0, dtype="<u8")  # the sorted `pair_hashes` of the training pairs

    def encode(self, firsts: list[str], seconds: list[str]) -> Any:
        """The pairs as this system's inputs. A trainable system's inputs can be indexed by an array of rows."""
        raise NotImplementedError

    def learn(self, inputs: Any, gold: np.ndarray, label: str) -> dict[str, np.ndarray]:
        """New weights. `label` names the work in progress messages."""
        return {}

    def infer(self, inputs: Any) -> np.ndarray:
        """One score for each encoded pair."""
        raise NotImplementedError

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that decide the scores. Where the system runs is not one of them."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self) if field.compare}

    def inputs(self, pairs: pd.DataFrame) -> Any:
        """`encode` for a table. Each pair goes in alphabetical order, which makes every system exactly symmetric."""
        ordered = [sorted(pair) for pair in pairs[SENTENCES].to_numpy().tolist()]
        with rare_collections():
            return self.encode([pair[0] for pair in ordered], [pair[1] for pair in ordered])

    def fit(self, pairs: pd.DataFrame) -> Self:
        """Train afresh on a table with `sentence1`, `sentence2` and `gold` from 0 to 5."""
        pairs = training_pairs(pairs)
        if self.trainable:
            self.weights = self.learn(self.inputs(pairs), pairs["gold"].to_numpy(float), self.name)
            self.trained_on = np.unique(pair_hashes(pairs))
        return self

    def predict(self, pairs: pd.DataFrame, bar: Any = None) -> np.ndarray:
        """One score in [0, 5] for each row, or NaN where a sentence is missing. `bar` is a longer job's progress."""
        if self.trainable and not self.weights:
            raise StsError(f"This {self.name} is untrained. Call fit, or use stslib.systems.load({self.name!r}).")
        rows = np.flatnonzero(complete(pairs))
        rows = rows[_repeats_together(pairs.iloc[rows])]
        texts = pairs[SENTENCES].iloc[rows]
        lengths = np.array([len(first) + len(second) for first, second in texts.to_numpy().tolist()], dtype=int)
        chunks = runs(np.arange(len(rows)), lengths, CHUNK) if len(rows) else []
        shared = self.parses and lengths.sum() >= WORTH_WORKERS and getattr(self, "device", "cpu") == "cpu"
        jobs, scores = min(cores(), worker_count()) if shared else 1, np.full(len(pairs), np.nan)
        with progress(None, len(rows), f"Scoring with {self.name}") if bar is None else nullcontext(bar) as shown:
            for n, found in as_finished(self._scores, [texts.iloc[chunk] for chunk in chunks], jobs):
                scores[rows[chunks[n]]] = found
                shown.update(len(found))
        return scores

    def _scores(self, pairs: pd.DataFrame) -> np.ndarray:
        with rare_collections():
            return np.clip(self.infer(self.inputs(pairs)), 0, 5)

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        """What the system sees in a table of one pair, as lines of text."""
        return [f"{self.name} gives only a score."]

    def explain(self, first: str, second: str) -> Any:
        """An account of one pair, to print or to show in a notebook. Its `score` is what `predict` gives."""
        pair = one_pair(first, second)
        score = float(self.predict(pair)[0])
        return Reasons([f"Sentence 1: {first}", f"Sentence 2: {second}", "", *self.reasons(pair)], score)

    def seen(self, pairs: pd.DataFrame) -> np.ndarray:
        """Which rows, in any spelling, this system was trained on."""
        return np.isin(pair_hashes(pairs), self.trained_on)

    def with_weights(self, weights: dict[str, np.ndarray], trained_on: np.ndarray) -> Self:
        """A trained copy."""
        trained = copy.copy(self)
        trained.weights, trained.trained_on = weights, trained_on
        return trained

    def save(self, folder: str | Path) -> None:
        """Write the settings, the weights and the hashes of the training pairs into `folder`."""
        storage.write(Path(folder), storage.Saved(self.name, self.settings, self.weights, self.trained_on))

    @classmethod
    def load(cls, folder: str | Path, **changes: Any) -> Self:
        """Read what `save` wrote. `changes` replace settings that say where things are, such as `device`."""
        return cls.restore(storage.read(Path(folder)), **changes)

    @classmethod
    def restore(cls, saved: storage.Saved, **changes: Any) -> Self:
        """The system that `saved` describes."""
        if saved.name != cls.name:
            raise StsError(f"This is a saved {saved.name}, not a {cls.name}. Use stslib.systems.load.")
        return cls(**saved.settings | changes).with_weights(saved.weights, saved.trained_on)

    def _check_settings(self) -> None:
        """Hold each setting to its annotated type and range."""
        if not dataclasses.fields(self):
            return
        import pydantic

        hints = typing.get_type_hints(type(self), include_extras=True)
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            try:
                setattr(self, field.name, pydantic.TypeAdapter(hints[field.name]).validate_python(value))
            except pydantic.ValidationError as error:
                raise StsError(f"{self.name}: {field.name} is {value!r}. {error.errors()[0]['msg']}.") from None


def _repeats_together(pairs: pd.DataFrame) -> np.ndarray:
    """The rows, grouped by their rarer sentence. It is then needed once, while the commoner ones stay remembered."""
    numbers = pd.factorize(pairs[SENTENCES].to_numpy(object).ravel())[0].reshape(-1, 2)
    rarer = np.bincount(numbers.ravel())[numbers].argmin(axis=1)
    return numbers[np.arange(len(numbers)), rarer].argsort(kind="stable")


def training_pairs(pairs: pd.DataFrame) -> pd.DataFrame:
    """The rows that have both sentences and a gold score, which must lie on the 0–5 scale."""
    if "gold" not in pairs:
        raise StsError("Training needs a column named gold, with scores from 0 to 5.")
    try:
        gold = pairs["gold"].astype(float)
    except (TypeError, ValueError) as error:
        raise StsError(f"The gold column must hold numbers from 0 to 5: {error}.") from None
    usable = pairs.assign(gold=gold)[complete(pairs) & gold.notna().to_numpy()].reset_index(drop=True)
    if usable.empty:
        raise StsError("There is nothing to train on: no row has both sentences and a gold score.")
    if not usable["gold"].between(0, 5).all():
        raise StsError(f"The gold scores run from {gold.min():g} to {gold.max():g}. Rescale them to 0–5.")
    return usable
