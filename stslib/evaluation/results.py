"""Every table of results, computed from per-pair predictions and set beside the published figures."""

import dataclasses
from itertools import combinations

import pandas as pd

from stslib.errors import StsError
from stslib.evaluation import claims
from stslib.evaluation.metrics import compare, evaluate, pearson
from stslib.evaluation.predictions import LITERAL, MODERN, RULES, SIMIHAWK, Store, runs_of
from stslib.evaluation.published import beside, figure, published
from stslib.evaluation.uncertainty import RESAMPLES, Bootstrap, holm
from stslib.systems import BASES

SUMMARIES = ["Mean", "ALL", "ALLnrm", "Spearman"]


def _spread(r: pd.Series) -> dict[str, float]:
    return {"ours": r.mean(), "sd": r.std(), "min": r.min(), "max": r.max()}


@dataclasses.dataclass
class Results:
    """The tables of one `store`. `label` names the test set of SimiHawk's systems, and `ablated` that of Table 2."""

    store: Store = dataclasses.field(default_factory=Store)
    resamples: int = RESAMPLES
    seed: int = 0
    label: str = "2016"
    ablated: str = "2015"

    def scored(self, label: str) -> pd.DataFrame:
        """A set's pairs, with a column for each system that it has, and for the base systems' plain average."""
        names = [*MODERN, *SIMIHAWK, *LITERAL, "tree-lstm-sick", *RULES]
        if not (present := self.store.present(label, names)):
            raise StsError(f"There are no predictions for {label}. Restore data/predictions.")
        scored = self.store.read(label, *present)
        if set(BASES) <= set(scored):
            scored["plain average"] = scored[list(BASES)].mean(axis=1)
        return scored

    def bootstrap(self, scored: pd.DataFrame, measures: list[str]) -> Bootstrap:
        """All the score columns of a table from the store, on the same resamples."""
        scores = scored.drop(columns=["id", "domain", "gold", "length"])
        return Bootstrap(scored, scores, measures, self.resamples, self.seed)

    def intervals(self, label: str) -> pd.DataFrame:
        """Each system's r in each domain and overall, with its interval and the published figure."""
        scored = self.scored(label)
        table = self.bootstrap(scored, [*scored["domain"].unique(), *SUMMARIES[:3]]).intervals()
        paper = [figure(label, system, measure) for system, measure in table.index]
        return table.rename(columns={"r": "ours"}).assign(paper=paper)

    def headline(self) -> pd.DataFrame:
        """Each system under the measure by which its year was ranked."""
        shown = {
            "2016": ("Mean", [*MODERN, *SIMIHAWK, "token-cosine"]),
            "2012": ("ALL", ["rules-tuned", "rules", "cosine"]),
        }
        parts = {
            f"{year}, {measure}": self.intervals(year).xs(measure, level=1).filter(systems, axis=0)
            for year, (measure, systems) in shown.items()
        }
        return pd.concat(parts, names=["test set, measure", "system"])

    def beside_paper(self, label: str, systems: list[str], summary: str) -> pd.DataFrame:
        """The systems' rows above the paper's, with the interval of the `summary` measure in the last columns."""
        table = self.intervals(label).loc[systems]
        columns = [*published(label).columns.drop(summary, errors="ignore"), summary]
        ours = table["ours"].unstack().reindex(index=systems, columns=columns)
        rows = beside(ours, published(label).reindex(columns=columns))
        bounds = table.xs(summary, level=1)[["low", "high"]].assign(source="ours").set_index("source", append=True)
        return rows.rename_axis(columns=None).join(bounds)

    def rules_table(self, system: str) -> pd.DataFrame:
        """A table of the 2012 paper: one system on the training and the test set."""
        parts = {"train": "2012-train", "test": "2012"}
        tables = {part: self.beside_paper(label, [system], "ALL").loc[system] for part, label in parts.items()}
        return pd.concat(tables, names=["set"])[tables["test"].columns]

    def paired_tests(self) -> pd.DataFrame:
        """Every comparison of two systems that the papers or these pages make. Holm's adjustment runs over them all."""
        modern = [*combinations([*MODERN, "ensemble"], 2)]
        literal = [(name.removesuffix("-literal"), name) for name in LITERAL]
        simihawk = [*combinations(SIMIHAWK, 2), ("ensemble", "plain average"), *((b, "token-cosine") for b in BASES)]
        rules = [("rules", "cosine"), ("rules", "rules-wup"), ("rules-tuned", "rules"), ("cosine", "token-cosine")]
        parts = {}
        for year, measure, contests in (
            ("2016", "Mean", modern + simihawk + literal),
            ("2012", "ALL", rules),
            ("2012", "Mean", rules),
        ):
            scored = self.scored(year)
            tests = self.bootstrap(scored, [measure]).tests([c for c in contests if set(c) <= set(scored)], measure)
            paper = [figure(year, a, measure) - figure(year, b, measure) for a, b in tests.index]
            parts[f"{year}, {measure}"] = tests.assign(paper=paper)[["paper", "difference", "low", "high", "p"]]
        table = pd.concat(parts, names=["test set, measure"])
        return table.assign(**{"p (Holm)": holm(table["p"])})

    def seeds(self) -> pd.DataFrame:
        """The base systems' Mean from each seed."""
        scored = self.store.read(self.label, "seeds")
        rows = {}
        for name, runs in runs_of(scored.columns).items():
            r = compare(scored, scored[runs])["Mean"].rename(lambda run: f"seed {run.rpartition('/')[2]}")
            rows[name] = {**r, "mean": r.mean(), "sd": r.std(), "paper": figure(self.label, name, "Mean")}
        return pd.DataFrame(rows).T.rename_axis("system")

    def seed_tests(self) -> pd.DataFrame:
        """The base systems against each other, over all their seeds."""
        scored = self.store.read(self.label, "seeds")
        boot, runs = self.bootstrap(scored, ["Mean"]), runs_of(scored.columns)
        tests = pd.DataFrame({(a, b): boot.test(runs[a], runs[b]) for a, b in combinations(runs, 2)}).T
        return tests.assign(**{"p (Holm)": holm(tests["p"])}).rename_axis(["first", "second"])

    def ablation(self, label: str, name: str) -> pd.DataFrame:
        """Each variant's Mean over its seeds, and its change from `all`, tested over both pairs and seeds."""
        scored = self.store.read(label, name)
        boot, runs = self.bootstrap(scored, ["Mean"]), runs_of(scored.columns)
        table = pd.DataFrame({variant: _spread(boot.observed.loc[seeds, "Mean"]) for variant, seeds in runs.items()}).T
        tests = pd.DataFrame({v: boot.test(seeds, runs["all"]) for v, seeds in runs.items() if v != "all"}).T
        tests = tests.rename(columns={"difference": "change"}).assign(**{"p (Holm)": holm(tests["p"])})
        return table.join(tests.drop(columns="p")).rename_axis("inputs")

    def table_2(self) -> pd.DataFrame:
        """The stacker's ablation, after the paper's figures and their changes."""
        ours = self.ablation(self.ablated, "stacker-ablation")
        if self.ablated != "2015":
            return ours
        paper = published("ablation")["Mean"]
        changes = (paper - paper["all"]).drop("all")
        return ours.assign(paper=paper, **{"paper's change": changes})[["paper", "paper's change", *ours]]

    def table_3(self) -> pd.DataFrame:
        """The base systems' r over each held-out fold."""
        folds = self.store.read(f"{self.label}-folds", "out-of-fold").groupby("fold")
        ours = pd.DataFrame({f"fold {k}": {b: pearson(part[b], part["gold"]) for b in BASES} for k, part in folds})
        ours["mean"] = ours.mean(axis=1)
        comparable = self.label == "2016" and ours.columns.equals(published("folds").columns)
        return beside(ours, published("folds") if comparable else ours.iloc[:0])

    def correlations(self) -> pd.DataFrame:
        """Pearson's r between the systems and the gold scores, in each domain."""
        by_domain = self.scored(self.label).groupby("domain", sort=False)[[*SIMIHAWK, "gold"]]
        return by_domain.corr().rename_axis(["domain", "system"])

    def table_4(self) -> pd.DataFrame:
        """The correlations on answer-answer, beside the paper's."""
        return beside(self.correlations().loc[claims.ANSWERS], published(claims.ANSWERS))

    def verdicts(self) -> pd.DataFrame:
        """SimiHawk's claims. A stacker with a base system withheld is the mean of its seeds' predictions."""
        stackers = self.store.read(self.label, "base-ablation").set_index("id")
        means = pd.DataFrame({name: stackers[runs].mean(axis=1) for name, runs in runs_of(stackers.columns).items()})
        return claims.judge(self.scored(self.label).join(means, on="id", how="inner"), self.resamples, self.seed)

    def from_folds_to_test(self) -> pd.DataFrame:
        """The base systems' r, as cross-validation is made like the test one step at a time."""
        label = f"{self.label}-folds"
        folds, test = self.store.read(label, "out-of-fold"), self.scored(self.label)
        known = test["domain"].isin(folds["domain"])
        steps = {"shuffled folds, ALL": (folds, "ALL"), "shuffled folds, Mean": (folds, "Mean")}
        if self.store.present(label, ["domain-held-out"]):
            steps["each domain held out, Mean"] = (self.store.read(label, "domain-held-out"), "Mean")
        steps |= {
            "test, Mean": (test, "Mean"),
            "test, domains seen in training, Mean": (test[known], "Mean"),
            "test, new domains, Mean": (test[~known], "Mean"),
        }
        rows = {step: compare(p, p.filter(BASES))[measure] for step, (p, measure) in steps.items() if len(p)}
        return pd.DataFrame(rows).T.rename_axis("scored on")

    def held_out_domains(self) -> pd.DataFrame:
        """A base system's r in each training domain, from shuffled folds and with that whole domain held out."""
        folds, held = (self.store.read(f"{self.label}-folds", name) for name in ("out-of-fold", "domain-held-out"))
        parts = {}
        for name in held.filter(BASES):
            r = pd.DataFrame({"shuffled": evaluate(folds, folds[name]), "held out": evaluate(held, held[name])})
            parts[name] = r.assign(change=r["held out"] - r["shuffled"]).drop(SUMMARIES[2:])
        return pd.concat(parts, names=["system", "domain"])

    def readings(self) -> pd.DataFrame:
        """The two LSTMs as they ship and as the paper's text has them, and the Tree-LSTM's outside check."""
        names = [name for variant in LITERAL for name in (variant.removesuffix("-literal"), variant)]
        parts = {"2016, Mean": self.intervals("2016").xs("Mean", level=1).filter(names, axis=0)}
        if self.store.present("sick", ["tree-lstm-sick"]):
            parts["SICK, ALL"] = self.intervals("sick").xs("ALL", level=1)
        return pd.concat(parts, names=["test set, measure", "system"])

    def tables(self) -> dict[str, tuple[str, pd.DataFrame]]:
        """Every table that is published, by its file's name, with its caption."""
        tested, trained, ablated, on_2012 = (
            f"{len(pairs):,} pairs"
            for pairs in (
                self.scored("2016"),
                self.store.read("2016-folds", "out-of-fold"),
                self.store.read("2015", "stacker-ablation"),
                self.scored("2012"),
            )
        )
        of_2016, rules = (
            f"{tested} of 2016",
            f"Pearson's r on 2012, whose test set has {on_2012}. The interval is ALL's.",
        )
        ablation = "Mean over seeds. The interval is the change's, over pairs and seeds."
        return {
            "headline": (f"Pearson's r on {of_2016} and {on_2012} of 2012.", self.headline()),
            "simihawk-table-1": (
                f"SimiHawk's Table 1: Pearson's r on {of_2016}. The interval is Mean's.",
                self.beside_paper("2016", SIMIHAWK, "Mean"),
            ),
            "simihawk-table-2": (f"SimiHawk's Table 2: the stacker on {ablated} of 2015. {ablation}", self.table_2()),
            "simihawk-table-3": (f"SimiHawk's Table 3: Pearson's r over folds of {trained}.", self.table_3()),
            "simihawk-table-4": ("SimiHawk's Table 4: Pearson's r on answer-answer.", self.table_4()),
            "simihawk-table-4-every-domain": (f"Pearson's r between our systems, on {of_2016}.", self.correlations()),
            "simihawk-example": ("SimiHawk's sourdough example.", claims.sourdough(self.scored("2016"))),
            "simihawk-claims": (f"SimiHawk's claims, on {of_2016} and their resamples.", self.verdicts()),
            "rules-table-2": (f"The 2012 paper's Table 2, the rule-based system: {rules}", self.rules_table("rules")),
            "rules-table-3": (f"The 2012 paper's Table 3, the cosine baseline: {rules}", self.rules_table("cosine")),
            "rules-wu-palmer": (f"The 2012 paper's section 3.1, Wu-Palmer: {rules}", self.rules_table("rules-wup")),
            "rules-others": (
                f"The tuned score card and the organisers' baseline: {rules}",
                self.beside_paper("2012", ["rules-tuned", "token-cosine"], "ALL"),
            ),
            "paired-tests": ("Paired bootstrap tests of the first system's lead in Pearson's r.", self.paired_tests()),
            "seeds": (f"The base systems' Mean from each seed, on {of_2016}.", self.seeds()),
            "seed-tests": ("The first system's lead in Mean, tested over pairs and seeds.", self.seed_tests()),
            "feature-ablation": (
                f"The feature-based system on {ablated} of 2015. {ablation}",
                self.ablation("2015", "feature-ablation"),
            ),
            "base-ablation": (f"The stacker on {of_2016}. {ablation}", self.ablation("2016", "base-ablation")),
            "folds-to-test": ("Pearson's r from cross-validation to the 2016 test.", self.from_folds_to_test()),
            "readings": ("Pearson's r of the LSTMs' two readings, and on SICK.", self.readings()),
        }
