"""What every system's notebook does with its shared parameters: choose the data, train or load, keep the results."""

import dataclasses
import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from stslib.corpora import Split, load_sample, load_split, make_split
from stslib.corpora.output import write_table
from stslib.corpora.scored import rescale, scored_pairs
from stslib.corpora.tables import read_table
from stslib.errors import StsError
from stslib.evaluation.assessment import FEWEST_PAIRS, left_out_lines, unseen, usable
from stslib.files import atomic
from stslib.running.folders import CHECKPOINTS, RunFolder
from stslib.running.parameters import check_injected
from stslib.systems import System, load
from stslib.systems.base import training_pairs
from stslib.systems.fitting import Fit, fit_all
from stslib.workers import Jobs, check_jobs


@dataclasses.dataclass
class Experiment:
    """One execution of a notebook. The fields from `corpus` to `output` are the parameters that the notebooks share."""

    notebook: str
    corpus: str = "2016"
    train_file: str | None = None
    gold_range: list[float] = dataclasses.field(default_factory=list)
    test_file: str | None = None
    max_pairs: int | None = None
    retrain: bool = False
    jobs: int = -1
    cluster: str | None = None
    output: str | None = None
    run: RunFolder | None = None
    parameters: dict[str, Any] = dataclasses.field(default_factory=dict)  # as the run folder records them

    @classmethod
    def begin(cls, notebook: str, namespace: dict[str, Any]) -> "Experiment":
        """Check the parameters in a notebook's `globals()`. Training without an `output` gets a run folder."""
        injected = check_injected(namespace)
        warnings.filterwarnings("ignore", "IProgress not found")  # libraries' bars fall back on text, as ours are
        shared = {field.name for field in dataclasses.fields(cls)} - {"notebook", "run", "parameters"}
        parameters = {name: namespace[name] for name in sorted(shared) if name in namespace}
        self = cls(notebook, **parameters)
        if self.train_file and not self.retrain:
            raise StsError("train_file is given, but retrain is false. Set retrain to true.")
        if self.max_pairs is not None and self.max_pairs < FEWEST_PAIRS:
            raise StsError(f"max_pairs is {self.max_pairs}. Give at least {FEWEST_PAIRS}.")
        self.parameters = parameters | injected
        if self.retrain:
            check_jobs(self.workers)
            self.keep()
        return self

    def keep(self) -> str:
        """The folder for this run's results: `output`, or else a new run folder."""
        if not self.output:
            self.run = RunFolder(Path("runs"), [self.notebook], self.parameters)
            self.output = str(self.run.path)
        return self.output

    @property
    def workers(self) -> Jobs:
        """Where the fits run."""
        return self.cluster or self.jobs

    @property
    def label(self) -> str:
        """The test set's name in the run folder."""
        return "your-data" if self.test_file else str(self.corpus)

    def is_full(self, corpus: str) -> bool:
        """Whether this run uses all of that corpus and nothing else, so that published figures compare with it."""
        return str(self.corpus) == corpus and not (self.train_file or self.test_file or self.max_pairs)

    def shrink(self, split: Split) -> Split:
        """At most `max_pairs` of each side, drawn at random and always the same."""
        limit = self.max_pairs or max(map(len, split))
        parts = (part.sample(min(limit, len(part)), random_state=0).sort_index() for part in split)
        return Split(*(part.reset_index(drop=True) for part in parts))

    @cached_property
    def split(self) -> Split:
        """The training and test pairs: the corpus's, or those of the files given. They share no pair."""
        test = _scored(self.test_file) if self.test_file else None
        if self.train_file:
            train = rescale(_scored(self.train_file), self.gold_range)
        elif test is not None and not self.retrain:
            train = test.iloc[:0]  # nothing is trained, so no corpus is needed
        elif self.corpus == "sample" and not self.retrain:
            train, test = (sample := load_sample()).iloc[:0], sample
        else:
            train, standard_test = load_split(self.corpus)
            test = standard_test if test is None else test
        return self.shrink(make_split(train, load_split(self.corpus).test if test is None else test))

    def describe(self) -> str:
        """One line on the data, for the reader."""
        train, test = self.split
        trained = f"trained here on {len(train):,} pairs" if self.retrain else "as shipped"
        if self.label == "sample":
            return f"Tested on {len(test)} model-labelled sample pairs, which are no benchmark. Weights: {trained}."
        return f"Tested on {len(test):,} pairs of {self.label}. Weights: {trained}."

    def systems(self, wanted: dict[str, System], train: pd.DataFrame | dict[str, pd.DataFrame] | None = None) -> Any:
        """The wanted systems, ready to predict: trained side by side if `retrain` is set, else those that ship.

        `train` replaces the split's training pairs, for all the systems or for those that it names.
        """
        trainable = {name: system for name, system in wanted.items() if system.trainable}
        if not self.retrain:
            return wanted | {name: _shipped(name, system) for name, system in trainable.items()}
        given = train if isinstance(train, dict) else {} if train is None else dict.fromkeys(wanted, train)
        checkpoints = Path(str(self.output)) / CHECKPOINTS
        trained, fits = {}, []
        for name, system in trainable.items():
            pairs = training_pairs(given.get(name, self.split.train))
            if system.stacked:
                trained[name] = system.fit(pairs, checkpoints, self.workers)  # type: ignore[call-arg]
            else:
                fits.append(Fit(name, system, pairs, system.inputs(pairs)))
        trained |= zip([fit.label for fit in fits], fit_all(fits, checkpoints, self.workers), strict=True)
        for name, system in trained.items():
            system.save(Path(str(self.output)) / "models" / name)
        return wanted | trained

    def predict(self, systems: dict[str, System], pairs: pd.DataFrame | None = None, label: str = "") -> pd.DataFrame:
        """The test pairs with a column of scores for each system. Pairs that one was trained on are left out."""
        pairs = self.split.test if pairs is None else pairs
        kept, left_out = unseen(pairs, systems)
        for line in left_out_lines(left_out):
            print(line)
        kept = kept.reset_index(drop=True)
        scored = kept.assign(**{name: system.predict(kept) for name, system in systems.items()})
        for name in systems:
            stored = scored[["id", name]].set_axis(["id", "score"], axis=1).round(5)
            self._write(f"predictions/{label or self.label}/{name}.csv", stored)
        return scored

    def table(self, name: str, table: pd.DataFrame) -> None:
        """Print a table to three decimals, and keep it in the run folder."""
        text = table.to_string(float_format="{:.3f}".format, na_rep="")
        print(text)
        self._write(f"tables/{name}.csv", table.reset_index())
        if self.output:
            with atomic(Path(self.output) / "tables" / f"{name}.txt") as draft:
                draft.write_text(text + "\n", "utf-8")

    def _write(self, name: str, table: pd.DataFrame) -> None:
        if self.output:
            write_table(table, Path(self.output) / name)

    def finish(self) -> None:
        """Close the run folder, if this notebook opened one."""
        if self.run:
            self.run.finish()
            print(f"The results are in {self.run.path}")


def _scored(path: str) -> pd.DataFrame:
    pairs, left_out = usable(scored_pairs(read_table(path)))
    for line in left_out_lines(left_out):
        print(f"{Path(path).name}: {line}")
    return pairs.reset_index(drop=True)


def _shipped(name: str, wanted: System) -> System:
    shipped = load(name)
    if changed := [key for key, value in wanted.settings.items() if shipped.settings[key] != value]:
        raise StsError(f"The shipped {name} was trained with other {', '.join(changed)}. Set retrain to true.")
    return wanted.with_weights(shipped.weights, shipped.trained_on)
