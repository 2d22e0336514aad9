"""Other people's systems: a sentence-transformers model, or a Python function of two lists of sentences."""

import dataclasses
import pkgutil
import runpy
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stslib.corpora.pairs import SENTENCES, complete
from stslib.errors import StsError
from stslib.modern.leakage import in_benchmark
from stslib.systems.base import System


class Outside(System):
    """A system that stslib neither trains nor stores."""

    def called(self, name: str) -> None:
        """Give this one system its name in tables and messages."""
        self.name = name  # type: ignore[misc]

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return inputs

    def save(self, folder: str | Path) -> None:
        raise StsError(f"{self.name} is not one of stslib's own systems, so there is nothing to save. Load it again.")


@dataclasses.dataclass(kw_only=True)
class SentenceModel(Outside):
    """A bi-encoder's cosine, or a cross-encoder's sigmoid, times five. `model` is a name or a folder."""

    model: str
    device: str = dataclasses.field(default="cpu", compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.called(Path(self.model).resolve().name)

    @cached_property
    def loaded(self) -> Any:
        """The library's model. Code from the model's repository is never run."""
        import sentence_transformers as library
        import transformers

        transformers.logging.disable_progress_bar()
        try:
            config, _ = transformers.PreTrainedConfig.get_config_dict(self.model)
            crosses = any(kind.endswith("ForSequenceClassification") for kind in config.get("architectures") or [])
            model = (library.CrossEncoder if crosses else library.SentenceTransformer)(self.model, device=self.device)
        except Exception as error:  # three libraries stand behind this call, each with errors of its own
            raise StsError(
                f"{self.model} is no saved system, and sentence-transformers cannot load it ({type(error).__name__}). "
                "Check the name, and that the folder is whole or huggingface.co can be reached."
            ) from error
        if crosses and model.num_labels != 1:
            raise StsError(f"{self.model} gives {model.num_labels} classes. Choose a model that gives one score.")
        return model

    def refuse_long(self, *texts: list[str]) -> None:
        """Refuse what the library would cut without a word."""
        limit = self.loaded.max_seq_length
        if not callable(self.loaded.tokenizer):  # static embeddings, which read any length
            return
        for text, ids in zip(texts[0], self.loaded.tokenizer(*texts, verbose=False)["input_ids"], strict=True):
            if len(ids) > limit:
                raise StsError(
                    f"{self.name} reads {limit} tokens, and the text that begins {text[:30]!r} needs {len(ids):,}. "
                    "Shorten it, or use fast or best, which read all of it."
                )

    def encode(self, firsts: list[str], seconds: list[str]) -> np.ndarray:
        import torch

        if not hasattr(self.loaded, "encode"):
            self.refuse_long(firsts, seconds)
            pairs = list(zip(firsts, seconds, strict=True))
            return 5 * self.loaded.predict(pairs, activation_fn=torch.nn.Sigmoid(), show_progress_bar=False)
        rows, texts = pd.factorize(np.array(firsts + seconds, dtype=object))
        self.refuse_long(list(texts))
        vectors = self.loaded.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return 5 * vectors[rows].reshape(2, len(firsts), -1).prod(0).sum(1)

    def seen(self, pairs: pd.DataFrame) -> np.ndarray:
        """A model with `stsb` in its name was trained on the STS Benchmark. Of any other, nothing is known."""
        return in_benchmark(pairs) if "stsb" in self.name.lower() else super().seen(pairs)


@dataclasses.dataclass(kw_only=True)
class Function(Outside):
    """`function(firsts, seconds)` gives one number for each pair. Its scale and the sentences' order are kept."""

    function: Callable[[list[str], list[str]], Any]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.called(getattr(self.function, "__name__", type(self.function).__name__))

    def predict(self, pairs: pd.DataFrame, bar: Any = None) -> np.ndarray:
        whole, scores = complete(pairs), np.full(len(pairs), np.nan)
        if whole.any():
            result = self.function(*(pairs.loc[whole, column].tolist() for column in SENTENCES))
            try:
                numbers = np.array([float(number) for number in result])
            except (TypeError, ValueError):
                numbers = np.empty(0)
            if len(numbers) != whole.sum() or not np.isfinite(numbers).all():
                raise StsError(f"{self.name} got {whole.sum():,} pairs. Make it return one finite number for each.")
            scores[whole] = numbers
        if bar is not None:
            bar.update(whole.sum())
        return scores


def find_function(address: str) -> Callable[[list[str], list[str]], Any]:
    """The function meant by `file.py:function` or `module:function`."""
    source, _, name = address.rpartition(":")
    try:
        found = runpy.run_path(source)[name] if source.endswith(".py") else pkgutil.resolve_name(address)
    except (AttributeError, ImportError, KeyError, OSError, SyntaxError, ValueError) as error:
        raise StsError(f"There is no function {address} ({error!r}). Give file.py:function.") from error
    if not callable(found):
        raise StsError(f"{address} is not a function. Name one that takes two lists of sentences.")
    return found
