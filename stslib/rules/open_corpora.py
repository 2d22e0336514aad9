"""The openly licensed texts behind the default count table, all from NLTK's data.

None is a SemEval test domain: Europarl and WordNet's definitions are left out.
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from stslib.language.analysis import tidy
from stslib.language.resources import nltk_folder, wordnet

NOVELS = ("bryant", "burgess", "carroll", "chesterton", "edgeworth")


def _folder(name: str) -> Path:
    """A corpus where it is installed, since FrameNet is too large to copy without need."""
    import nltk

    installed = (Path(root) / "corpora" / name for root in nltk.data.path)
    return next(filter(Path.is_dir, installed), None) or nltk_folder(f"corpora/{name}")


def framenet() -> Iterator[str]:
    """FrameNet 1.7's example sentences for verbs (ICSI Berkeley, CC BY 3.0)."""
    for path in sorted(_folder("framenet_v17").glob("lu/*.xml")):
        unit = path.read_text("utf-8")
        if re.search(r'<lexUnit [^>]*POS="V"', unit):
            yield from map(html.unescape, re.findall(r"<text>(.*?)</text>", unit))


def masc() -> Iterator[str]:
    """The Manually Annotated Sub-Corpus (American National Corpus, free for any use), without its tags."""
    for path in sorted(_folder("masc_tagged").glob("*/*.txt")):
        for line in path.read_text("utf-8", errors="replace").splitlines():
            yield " ".join(tagged.rpartition("_")[0] for tagged in line.split())


def wordnet_examples() -> Iterator[str]:
    """WordNet 3.0's example sentences (Princeton University, WordNet licence)."""
    for synset in wordnet().all_synsets():
        yield from synset.examples()


def addresses() -> Iterator[str]:
    """The State of the Union addresses (public domain), by paragraph."""
    for path in sorted(_folder("state_union").glob("*.txt")):
        yield from path.read_text("latin-1").splitlines()


def novels() -> Iterator[str]:
    """The more recent prose in NLTK's selection from Project Gutenberg (public domain), by paragraph."""
    for path in sorted(_folder("gutenberg").glob("*.txt")):
        if path.name.startswith(NOVELS):
            yield from path.read_text("latin-1").split("\n\n")


def open_texts() -> list[str]:
    """Each distinct text of all five, in order of length, which the parser likes."""
    texts = {tidy(text) for corpus in (framenet, masc, wordnet_examples, addresses, novels) for text in corpus()}
    return sorted((text for text in texts if " " in text), key=lambda text: (len(text), text))
