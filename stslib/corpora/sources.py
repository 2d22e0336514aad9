"""Finding a corpus file: in `STSLIB_DATA`, else in the user's cache, which checksummed downloads fill."""

import os
import shutil
import sys
import tarfile
from functools import cache
from pathlib import Path, PurePosixPath

import pandas as pd

from stslib.errors import StsError
from stslib.files import atomic, bundled, cache_folder

ARCHIVES = {"stsbenchmark": "stsbenchmark.tar.gz"}


@cache
def downloads() -> pd.DataFrame:
    """Each downloadable file's `address` and `sha256`, by its path in the corpus folder."""
    return pd.read_csv(bundled("data") / "downloads.csv", index_col="file")


def data_folder() -> Path:
    """The corpus folder."""
    given = os.environ.get("STSLIB_DATA")
    return Path(given).expanduser() if given else cache_folder() / "data"


def reference_folder() -> Path | None:
    """Other people's outputs to test against, if they lie in `reference` beside the corpus folder."""
    folder = data_folder().parent / "reference"
    return folder if (folder / "submissions-2012").is_dir() else None


def fetch(name: str) -> Path:
    """The corpus file `name`, such as `sick/SICK_train.txt`. Nothing is ever written into `STSLIB_DATA`."""
    folder = data_folder()
    if (folder / name).is_file():
        return folder / name
    source = ARCHIVES.get(PurePosixPath(name).parts[0], name)
    address, sha256 = downloads().loc[source, ["address", "sha256"]]
    remedy = f"Save {address} as {folder / name}" if source == name else f"Unpack {address} into {folder}"
    if os.environ.get("STSLIB_DATA"):
        raise StsError(f"{name} is not in {folder}. {remedy}, or unset STSLIB_DATA to have it downloaded.")
    try:
        _download(address, sha256, folder / source)
    except (OSError, ValueError) as error:  # pooch raises ValueError for a wrong checksum
        cause = "its checksum is wrong" if "hash of downloaded file" in str(error) else type(error).__name__
        raise StsError(
            f"{name} is not in {folder}, and its download failed ({cause}). "
            f"{remedy}, or set STSLIB_DATA to a folder that holds it."
        ) from error
    if source != name:
        with tarfile.open(folder / source) as archive, atomic(folder / name) as draft, draft.open("wb") as member:
            shutil.copyfileobj(archive.extractfile(name), member)  # type: ignore[arg-type]
    return folder / name


def _download(address: str, sha256: str, target: Path) -> None:
    import pooch

    print(f"Fetching {target.name}", file=sys.stderr)
    pooch.get_logger().setLevel("WARNING")
    pooch.retrieve(address, f"sha256:{sha256}", fname=target.name, path=target.parent)
