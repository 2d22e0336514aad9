"""What a result depends on besides its data and settings."""

import hashlib
import platform
from functools import cache
from importlib import metadata

from stslib.files import PACKAGE

LIBRARIES = {"stslib", "torch", "keras", "numpy", "spacy", "en_core_web_lg", "nltk", "sacrebleu"}


@cache
def versions() -> dict[str, str]:
    """The versions of Python and the libraries that decide the scores, and a hash of this package's source."""
    source = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))))
    found = {name: package.version for name in sorted(LIBRARIES) for package in metadata.distributions(name=name)}
    return found | {"python": platform.python_version(), "source": source.hexdigest()[:16]}
