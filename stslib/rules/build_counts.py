"""Build the default count table by parsing openly licensed text: `python -m stslib.rules.build_counts [FILE]`."""

import argparse
import gzip
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from stslib.errors import StsError
from stslib.files import atomic
from stslib.language.analysis import Sentence, Token, _sentence
from stslib.language.resources import nlp
from stslib.progress import progress
from stslib.rules.counts import DEFAULT_TABLE, IS_A, Triple
from stslib.rules.open_corpora import open_texts
from stslib.rules.syntax import NOUNS, clauses


def _is_a_pairs(sentence: Sentence) -> Iterator[tuple[Token, Token]]:
    """The X and Y of "X is a Y", "X, a Y", "the Y X" and "Y such as X"."""
    for subject, verb, object_ in clauses(sentence):
        if verb.lemma == "be" and subject and object_ and object_.dep == "attr":
            yield subject, object_
    for token in sentence:
        head = sentence[token.head]
        if token.dep == "appos":
            yield (token, head) if token.pos == "PROPN" else (head, token)
        elif token.dep == "pobj" and (
            head.lower == "including" or (sentence[head.i - 1].lower, head.lower) == ("such", "as")
        ):
            yield token, sentence[head.head]


def triples(sentence: Sentence) -> Iterator[Triple]:
    """The verb-object and is-a pairs of one sentence, as lemmas."""
    for _, verb, object_ in clauses(sentence):
        if verb.pos == "VERB" and object_ and object_.pos in NOUNS and (verb.lemma + object_.lemma).isalpha():
            yield "", verb.lemma, object_.lemma
    for member, class_ in _is_a_pairs(sentence):
        if member.pos in NOUNS and class_.pos == "NOUN" and (member.lemma + class_.lemma).isalpha():
            yield member.lemma, IS_A, class_.lemma


def write_counts(counts: Counter[Triple], target: Path) -> None:
    """Write a table. The same counts give the same bytes."""
    text = "".join("\t".join([*triple, str(counts[triple])]) + "\n" for triple in sorted(counts)).encode()
    with atomic(target) as draft:
        draft.write_bytes(gzip.compress(text, mtime=0) if target.suffix.lower() == ".gz" else text)


def build_counts(texts: Sequence[str], target: Path) -> int:
    """Parse the texts and write their table. Returns its number of rows."""
    docs = progress(nlp().pipe(texts, disable=["ner"], batch_size=64), len(texts), "Parsing")
    counts = Counter(triple for doc in docs for triple in triples(_sentence(doc)))
    write_counts(counts, target)
    return len(counts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the rule-based system's count table from open corpora.")
    parser.add_argument("file", nargs="?", type=Path, default=DEFAULT_TABLE, help="default: the table in the package")
    file = parser.parse_args().file
    try:
        print(f"Wrote {build_counts(open_texts(), file):,} rows to {file}")
    except StsError as error:
        parser.exit(1, f"{error}\n")
