"""`fast` and `best`: pretrained encoders with trained low-rank adapters, under a head that stacks views of a pair."""

import dataclasses
import hashlib
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from stslib.corpora.pairs import SENTENCES
from stslib.errors import StsError
from stslib.modern import head, scoring, tokens
from stslib.modern.pretrained import BASES, Base, Weights
from stslib.systems import storage
from stslib.systems.base import System

Encoder = Literal["all-MiniLM-L6-v2", "all-mpnet-base-v2"]
Share = Annotated[float, Field(ge=0, le=1)]


@dataclasses.dataclass(kw_only=True)
class Adapted(System):
    """One encoder, which reads a pair's sentences apart or, if `joint`, with attention to each other.

    `views` are the layers, counted from 1, whose token vectors are matched. `strength` scales the adapters after
    training, which keeps the encoder nearer to what it knew. Without `quantized`, it scores in float32.
    """

    trainable = True
    encodes_by = ("encoder", "fast")

    encoder: Encoder
    joint: bool
    views: list[PositiveInt]
    rank: PositiveInt = 32
    epochs: PositiveInt
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat
    strength: Share
    seed: NonNegativeInt = 0
    quantized: bool = dataclasses.field(default=True, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.views != sorted(set(self.views)) or self.views[-1:] != [self.base.layers]:
            raise StsError(f"{self.name}: views is {self.views}. Give rising layers that end with {self.base.layers}.")

    @classmethod
    def configured(cls, settings: dict[str, Any]) -> Self:
        """An untrained system with these settings, whose names are checked."""
        known = [field.name for field in dataclasses.fields(cls) if field.compare]
        if unknown := set(settings) - set(known):
            raise StsError(f"{cls.name} has no setting {min(unknown)!r}. Choose from {', '.join(known)}.")
        return cls(**settings)

    @property
    def base(self) -> Base:
        """The pretrained encoder."""
        return BASES[self.encoder]

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        return tokens.tokenize_pairs(self.base, firsts, seconds)

    def learn(self, inputs: np.ndarray, gold: np.ndarray, label: str) -> Weights:
        from stslib.modern import training
        from stslib.systems.backend import one_thread

        with one_thread():
            return training.train(self, inputs, gold, label)

    def scorer(self) -> scoring.Scorer:
        """The encoder as it runs. It is built once in a process, however often the system is loaded."""
        own = {name: array for name, array in self.weights.items() if "/" not in name}
        digest = hashlib.sha256(b"".join(own[name].tobytes() for name in sorted(own))).digest()
        return _scorer(_Recipe(self.base, tuple(self.views), self.joint, self.strength, self.quantized, digest, own))

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return self.scorer()(inputs)

    def sides(self, first: str, second: str) -> list[head.Side]:
        """What the head gets of one pair."""
        scorer = self.scorer()
        return scorer.sides(scorer.read(tokens.tokenize_pairs(self.base, [first], [second])))

    def matches(self, first: str, second: str) -> list[pd.DataFrame]:
        """For each sentence's tokens: the closest token of the other, their cosine over all views, and the weight."""
        a, b = self.sides(first, second)
        names = [[tokens.spell(self.base, i) for i in ids[0]] for ids in (a.ids, b.ids)]
        cosines, tables = head.token_cosines(np, a, b)[0].mean(0), []
        for side, own, other, table in zip((a, b), names, names[::-1], (cosines, cosines.T), strict=True):
            weight = head.importance(np, self.scorer().encoder.weights, side)[0]
            columns = {"token": own, "closest": np.array(other)[table.argmax(1)], "cosine": table.max(1)}
            found = pd.DataFrame(columns | {"weight": weight / weight.sum()})
            tables.append(found[~np.isin(side.ids[0], side.ids[0, [0, -1]])])
        return tables

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        first, second = pair[SENTENCES].iloc[0]
        embeddings = map(head.pooled, self.sides(first, second))
        lines = [f"Cosine of the sentence embeddings: {head.cosine(np, *embeddings)[0]:.2f}"]
        for n, table in enumerate(self.matches(first, second), 1):
            text = table.to_string(index=False, float_format="{:.2f}".format) if len(table) else "(no tokens)"
            lines += ["", f"The tokens of sentence {n}, and their closest in the other:", *text.splitlines()]
        return lines


@dataclasses.dataclass(frozen=True)
class _Recipe:
    base: Base
    views: tuple[int, ...]
    joint: bool
    strength: float
    quantized: bool
    digest: bytes
    weights: Weights = dataclasses.field(compare=False)


@lru_cache(maxsize=2)
def _scorer(recipe: _Recipe) -> scoring.Scorer:
    encoder = scoring.Encoder(recipe.base, recipe.weights, recipe.views, recipe.strength, recipe.quantized)
    return scoring.Scorer(encoder, recipe.joint)


@dataclasses.dataclass(kw_only=True)
class Fast(Adapted):
    """MiniLM, reading each sentence apart."""

    name = "fast"

    encoder: Encoder = "all-MiniLM-L6-v2"
    joint: bool = False
    views: list[PositiveInt] = dataclasses.field(default_factory=lambda: [1, 3, 6])
    epochs: PositiveInt = 1
    learning_rate: PositiveFloat = 1e-3
    strength: Share = 0.7


@dataclasses.dataclass(kw_only=True)
class Best(Adapted):
    """MPNet, reading both sentences together, averaged with a `fast` of the settings given, which has `fast_share`."""

    name = "best"

    encoder: Encoder = "all-mpnet-base-v2"
    joint: bool = True
    views: list[PositiveInt] = dataclasses.field(default_factory=lambda: [4, 8, 12])
    epochs: PositiveInt = 2
    learning_rate: PositiveFloat = 5e-4
    strength: Share = 1.0
    fast: dict[str, Any] = dataclasses.field(default_factory=dict)
    fast_share: Share = 0.3

    def __post_init__(self) -> None:
        super().__post_init__()
        self.fast = Fast.configured({"seed": self.seed} | self.fast).settings

    def partner(self) -> Fast:
        """The `fast` within, trained if this is."""
        whole = storage.Saved(self.name, {"bases": {"fast": self.fast}}, self.weights, self.trained_on)
        return Fast.restore(storage.part(whole, "fast"), quantized=self.quantized)

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        return np.hstack([super().encode(firsts, seconds), self.partner().encode(firsts, seconds)])

    def learn(self, inputs: np.ndarray, gold: np.ndarray, label: str) -> Weights:
        partner = self.partner().learn(inputs[:, 2:], gold, f"{label}'s fast")
        return super().learn(inputs[:, :2], gold, label) | {f"fast/{name}": array for name, array in partner.items()}

    def votes(self, inputs: np.ndarray) -> np.ndarray:
        """For each encoded pair, the joint reading's score and `fast`'s."""
        return np.column_stack([super().infer(inputs[:, :2]), self.partner().infer(inputs[:, 2:])]).clip(0, 5)

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return self.votes(inputs) @ [1 - self.fast_share, self.fast_share]

    def reasons(self, pair: pd.DataFrame) -> list[str]:
        joint, fast = self.votes(self.inputs(pair))[0]
        votes = f"Read together: {joint:.2f}. Read apart, by fast: {fast:.2f}, which counts for {self.fast_share:.0%}."
        return [votes, *super().reasons(pair)]
