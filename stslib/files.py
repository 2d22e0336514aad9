"""Where things are kept, and how they are written."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from stslib.errors import StsError

PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """The project's `data` or `notebooks` folder: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def cache_folder() -> Path:
    """The user's cache. Everything in it can be fetched or rebuilt, and none of it is the user's text."""
    return Path(os.environ.get("STSLIB_CACHE") or platformdirs.user_cache_dir("stslib"))


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be written to or made, before any long work."""
    nearest = next(place for place in (folder.resolve(), *folder.resolve().parents) if place.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise StsError(f"Cannot write into {folder}: {nearest} is not a writable folder. Choose another place.")


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """A path to write to, which replaces `target` in one step if the block ends without an error."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
        draft = Path(folder) / target.name
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
