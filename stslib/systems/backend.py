"""Keras and torch as the networks use them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from stslib.errors import StsError

ROUND = 32  # rows are filled up to a multiple of this, since torch compiles a bfloat16 product for each new shape


def keras() -> Any:
    """Keras on the torch backend."""
    if "keras" not in sys.modules:
        os.environ["KERAS_BACKEND"] = "torch"
    import keras as library

    if library.backend.backend() != "torch":
        raise StsError("Keras was imported with another backend. Set KERAS_BACKEND=torch before you start Python.")
    return library


def check_device(name: str) -> None:
    """Refuse a device that torch cannot use here."""
    try:
        torch.empty(1, device=name)
    except (AssertionError, ImportError, RuntimeError) as error:
        raise StsError(
            f"torch cannot use the device {name!r}. Choose cpu, or install a build of torch for your GPU."
        ) from error


@contextmanager
def one_thread() -> Iterator[None]:
    """Compute on one thread, so that training gives the same weights on any number of cores.

    Small batches gain little from threads. Several fits at once, one to a core, gain in full.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # L2 drives unused weights into the range where a CPU is many times slower
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def precision() -> torch.dtype:
    """bfloat16 where the CPU computes in it, which is twice as fast. Elsewhere it is many times slower."""
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def parameters(network: Any) -> dict[str, torch.Tensor]:
    """A Keras model's or a torch module's trainable tensors, under names that do not change between runs."""
    if hasattr(network, "trainable_weights"):
        return {f"{layer.name}.{w.name}": w.value for layer in network.layers for w in layer.trainable_weights}
    return dict(network.named_parameters())
