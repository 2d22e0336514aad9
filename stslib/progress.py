"""Progress bars for long work."""

import multiprocessing
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

LONG = 10_000


def progress(items: Iterable[Any] | None, total: int | None, label: str) -> tqdm:
    """A bar on standard error. Away from a terminal only long work gets one, so that stored notebooks repeat."""
    terminal = sys.stderr.isatty() and multiprocessing.current_process().name == "MainProcess"  # workers share it
    return tqdm(
        items,
        total=total,
        desc=label,
        disable=(total or 0) < LONG and not terminal,
        delay=2,
        leave=False,
        mininterval=0.2 if terminal else 10,
    )
