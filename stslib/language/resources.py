"""The spaCy model, WordNet, PPDB and the stop list, each loaded once."""

import shutil
import warnings
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from stslib.errors import StsError
from stslib.files import atomic, cache_folder

SPACY_MODEL = "en_core_web_lg"


@cache
def nlp() -> Any:
    """The spaCy pipeline, which stands in for the papers' Stanford parsers."""
    import spacy
    from thinc.api import use_ops

    if not spacy.util.is_package(SPACY_MODEL):
        raise StsError(f"The spaCy model {SPACY_MODEL} is missing. Fetch it: python -m spacy download {SPACY_MODEL}")
    with use_ops("numpy", use_blis=False):  # NumPy's BLAS parses in two thirds of the time
        return spacy.load(SPACY_MODEL)


def nltk_folder(name: str) -> Path:
    """A private, unzipped copy of one NLTK data package, such as `corpora/wordnet`.

    NLTK refuses files that are hard links or that others may write to, and conda installs them as both.
    """
    import nltk
    from filelock import FileLock

    root = cache_folder().resolve() / "nltk_data"
    copy = root / name
    if not copy.is_dir():
        places = [Path(folder) / (name + ending) for folder in nltk.data.path for ending in ("", ".zip")]
        source = next((place for place in places if place.exists()), None)
        if source is None:
            raise StsError(f"NLTK's {name} is missing. Fetch it: python -m nltk.downloader {copy.name}")
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / ".lock"):
            if not copy.is_dir():
                with atomic(copy) as draft:
                    if source.is_dir():
                        shutil.copytree(source, draft)
                    else:
                        shutil.unpack_archive(source, draft.parent)
                    for path in (root, copy.parent, draft, *draft.rglob("*")):
                        path.chmod(path.stat().st_mode & ~0o022)
    if str(root) not in nltk.data.path:
        nltk.data.path.append(str(root))
    return copy


@cache
def wordnet() -> Any:
    """NLTK's reader of WordNet 3.0, in English only."""
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class English(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the mapping for other languages, which would open the installed, hard-linked copy."""

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions are not available")
        return English(str(nltk_folder("corpora/wordnet")), None)


@cache
def paraphrases() -> dict[str, frozenset[str]]:
    """Each lower-case word's paraphrases in the part of PPDB 1.0 that Sultan et al.'s aligner uses. Symmetric."""
    path = nltk_folder("misc/mwa_ppdb") / "ppdb-1.0-xxxl-lexical.extended.synonyms.uniquepairs"
    table = defaultdict(list)
    for line in path.read_text("utf-8").lower().strip().split("\n"):
        first, second = line.split("\t")
        table[first].append(second)
        table[second].append(first)
    return {word: frozenset(others) for word, others in table.items()}


@cache
def stop_words() -> frozenset[str]:
    """NLTK's English stop list, with the clitics that spaCy splits off."""
    listed = (nltk_folder("corpora/stopwords") / "english").read_text("utf-8").split()
    return frozenset([*listed, "'s", "'re", "'ve", "'d", "'ll", "'m", "n't"])
