"""WordNet 3.0's senses, read on demand from its own files (format: wndb(5WN)).

NLTK's reader builds a rich object for each synset, and Adapted Lesk visits tens of thousands of them. The tests
hold this reader to NLTK's.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from stslib.language.resources import nltk_folder

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
ANY_POS = "nvar"
# Each part of speech's inflections, as ending>replacement: morphy(7WN), with NLTK's addition of ves>f.
ENDINGS = {
    "n": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
    "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "a": "er> est> er>e est>e",
    "r": "",
}

Sense = str  # a synset's part of speech and its place in the data file, such as "n02084071"


class Entry(NamedTuple):
    """What WordNet says of one sense."""

    words: tuple[str, ...]
    definition: str
    links: tuple[tuple[str, Sense], ...]  # a pointer symbol, such as "@" for a hypernym, and its target


@cache
def _file(name: str) -> str:
    return (nltk_folder("corpora/wordnet") / name).read_bytes().decode("latin-1")


@cache
def _lines(name: str) -> dict[str, str]:
    """The rest of each line of an index or exception file, by its first word."""
    return dict(line.split(" ", 1) for line in _file(name).splitlines() if not line.startswith(" "))


def base_forms(word: str, pos: str) -> list[str]:
    """The word, and what it may be an inflection of, as far as WordNet lists them under one part of speech."""
    if irregular := _lines(f"{FILES[pos]}.exc").get(word):
        forms = irregular.split()
    else:
        rules = (rule.split(">") for rule in ENDINGS[pos].split())
        forms = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
    return [form for form in dict.fromkeys([word, *forms]) if is_listed(form, pos)]


def is_listed(form: str, pos: str) -> bool:
    """Whether WordNet has exactly this lower-case form. A phrase is joined by underscores."""
    return form in _lines(f"index.{FILES[pos]}")


@lru_cache(maxsize=100_000)
def senses(word: str, parts_of_speech: str = ANY_POS) -> tuple[Sense, ...]:
    """A word's senses under some of `n`, `v`, `a` and `r`, the most frequent first."""
    found = []
    for pos in parts_of_speech:
        for form in base_forms(word.lower(), pos):
            fields = _lines(f"index.{FILES[pos]}")[form].split()
            found += [pos + offset for offset in fields[-int(fields[1]) :]]
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=100_000)
def sense_set(word: str) -> frozenset[Sense]:
    """A word's senses under every part of speech. Synonyms share one."""
    return frozenset(senses(word))


@cache
def entry(sense: Sense) -> Entry:
    """The words, definition and links of a sense."""
    data, start = _file(f"data.{FILES[sense[0]]}"), int(sense[1:])
    head, _, gloss = data[start : data.index("\n", start)].partition("|")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    return Entry(
        tuple(word.partition("(")[0] for word in fields[4:end:2]),
        gloss.partition('"')[0].strip(" ;:"),
        tuple((fields[i], fields[i + 2].replace("s", "a") + fields[i + 1]) for i in pointers),
    )


def linked(sense: Sense, *symbols: str) -> list[Sense]:
    """The senses that one of the given pointers leads to."""
    return [target for symbol, target in entry(sense).links if symbol in symbols]


@cache
def _tag_counts() -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in _file("cntlist.rev").splitlines():
        counts[line.partition("%")[0]] += int(line.split()[-1])
    return counts


def frequency(lemma: str) -> int:
    """How often a word occurs in WordNet's sense-tagged texts (format: cntlist(5WN))."""
    return _tag_counts()[lemma]
