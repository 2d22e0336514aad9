"""The base encoders, which are fetched by name from Hugging Face at a fixed revision and never shipped."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy

from stslib.errors import StsError

Weights = dict[str, np.ndarray]


class Base(NamedTuple):
    """Where an encoder lives, its shape, and what its checkpoint calls the parts of the attention block."""

    repository: str
    revision: str
    layers: int
    width: int
    heads: int
    epsilon: float
    first_position: int
    attention: tuple[str, str, str, str, str]  # query, key, value, output, norm


BASES = {
    "all-MiniLM-L6-v2": Base(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        layers=6,
        width=384,
        heads=12,
        epsilon=1e-12,
        first_position=0,
        attention=("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"),
    ),
    "all-mpnet-base-v2": Base(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        layers=12,
        width=768,
        heads=12,
        epsilon=1e-5,
        first_position=2,
        attention=("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"),
    ),
}
LINEAR = ("qkv", "out", "up", "down")  # the four matrices of a layer
POSITIONS = 512


def fetch(base: Base, name: str) -> Path:
    """One of the encoder's files, from Hugging Face's cache. The network is used only if it is not there."""
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(base.repository, name, revision=base.revision)
    if isinstance(cached, str):
        return Path(cached)
    try:
        address = hub.hf_hub_url(base.repository, name, revision=base.revision)
        hub.get_hf_file_metadata(address)  # offline this fails at once, where a download retries for half a minute
        return Path(hub.hf_hub_download(base.repository, name, revision=base.revision))
    except Exception as error:  # the client raises its own errors, and those of its HTTP library
        raise StsError(
            f"{base.repository} is not on this machine, and its download failed ({type(error).__name__}). "
            "Connect to huggingface.co once, or set HF_HOME to a copy of a cache that holds it."
        ) from error


def damaged(path: Path) -> StsError:
    """The error for a downloaded file that cannot be read."""
    return StsError(f"{path} is damaged. Delete {path.parents[2]}, and it will be downloaded again.")


@cache
def tokenizer(base: Base) -> Any:
    """The encoder's tokenizer, set to cut nothing, and to read a text's `[SEP]` or `</s>` as plain text."""
    from tokenizers import Tokenizer

    path = fetch(base, "tokenizer.json")
    try:
        found = Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises no narrower class
        raise damaged(path) from error
    found.no_truncation()
    found.no_padding()
    found.encode_special_tokens = True
    return found


def pretrained(base: Base) -> Weights:
    """The encoder's arrays under names that both architectures share. Query, key and value are one matrix."""
    path = fetch(base, "model.safetensors")
    try:
        stored = safetensors.numpy.load_file(path)
    except safetensors.SafetensorError as error:
        raise damaged(path) from error
    positions = stored["embeddings.position_embeddings.weight"][base.first_position :]
    arrays = {
        "words": stored["embeddings.word_embeddings.weight"],
        "positions": positions + stored.get("embeddings.token_type_embeddings.weight", [np.float32(0)])[0],
        "distances": _by_distance(stored.get("encoder.relative_attention_bias.weight"), base.heads),
    }
    *qkv, out, norm = (f"attention.{name}" for name in base.attention)
    parts = {"qkv": qkv, "out": [out], "norm1": [norm]}
    parts |= {"up": ["intermediate.dense"], "down": ["output.dense"], "norm2": ["output.LayerNorm"]}
    for kind in ("weight", "bias"):
        arrays[f"norm.{kind}"] = stored[f"embeddings.LayerNorm.{kind}"]
        for layer in range(base.layers):
            for part, names in parts.items():
                pieces = [stored.pop(f"encoder.layer.{layer}.{name}.{kind}") for name in names]
                arrays[f"{layer}.{part}.{kind}"] = np.concatenate(pieces)
    return arrays


def _by_distance(buckets: np.ndarray | None, heads: int) -> np.ndarray:
    """Each head's attention bias for a key that lies d places after its query, in row d + POSITIONS.

    MPNet keeps 32 buckets, exact up to 8 places and logarithmic up to 128. BERT has none. Row 0 is no real distance:
    it serves tokens of two different sentences, and holds the bias of a token some 20 places away.
    """
    if buckets is None:
        return np.zeros((2 * POSITIONS, heads), np.float32)
    distance = np.arange(-POSITIONS, POSITIONS)
    far = 8 + np.searchsorted(8 * 2 ** (np.arange(1, 8) / 2), abs(distance), side="right")
    table = buckets[16 * (distance > 0) + np.where(abs(distance) < 8, abs(distance), far)]
    table[0] = (table[POSITIONS - 20] + table[POSITIONS + 20]) / 2
    return table
