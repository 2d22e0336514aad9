"""From text to analysed sentences. Each distinct text is parsed once."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from stslib.errors import StsError
from stslib.language.resources import nlp, stop_words
from stslib.progress import progress

REMEMBERED = 3_000_000  # characters, whose analyses take about 250 MB
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Token(NamedTuple):
    """One word or punctuation mark. Tags and relations are spaCy's."""

    i: int
    text: str
    lower: str
    lemma: str  # lower case
    pos: str  # universal: NOUN, VERB, …
    tag: str  # Penn Treebank: NNS, VBD, …
    head: int  # a root is its own head; a text of several sentences has several roots
    dep: str
    entity: str  # PERSON, GPE, … or ""
    begins_entity: bool
    space_after: bool
    is_word: bool  # holds a letter or a digit
    is_content: bool  # a word that is not on the stop list


Sentence = tuple[Token, ...]

_parsed: dict[str, Sentence] = {}


def tidy(text: str) -> str:
    """The text with one spelling for accents, quotation marks and white space."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES).split())


def is_word(text: str) -> bool:
    """Whether a token holds a letter or a digit."""
    return any(map(str.isalnum, text))


def _sentence(doc: Any) -> Sentence:
    stops = stop_words()
    return tuple(
        Token(
            t.i,
            t.text,
            t.lower_,
            t.lemma_.lower(),
            t.pos_,
            t.tag_,
            t.head.i,
            t.dep_,
            t.ent_type_,
            t.ent_iob_ == "B",
            bool(t.whitespace_),
            word := is_word(t.text),
            word and t.lower_ not in stops,
        )
        for t in doc
    )


def analyse(texts: Iterable[str]) -> list[Sentence]:
    """Tags, lemmas, dependencies and names for each text. Pass many at once: the parser works in batches."""
    tidied = [tidy(text) for text in texts]
    if sum(map(len, _parsed)) > REMEMBERED:
        _parsed.clear()
    new = sorted(set(tidied) - _parsed.keys(), key=lambda text: (len(text), text))
    if new:
        docs = progress(nlp().pipe(new, batch_size=128), len(new), "Parsing")
        _parsed.update(zip(new, map(_sentence, docs), strict=True))
    return [_parsed[text] for text in tidied]


def analyse_tokens(words: Sequence[str]) -> Sentence:
    """The analysis of one text that is already tokenised, token for token."""
    from spacy.tokens import Doc

    if isinstance(words, str) or not all(isinstance(word, str) and word for word in words):
        raise StsError("Expected a list of tokens, each a non-empty string, such as ['Owls', 'hunt'].")
    return _sentence(nlp()(Doc(nlp().vocab, words=list(words))))


def tokenise(texts: Iterable[str]) -> list[list[str]]:
    """The tokens that `analyse` gives, without the cost of parsing."""
    return [[token.text for token in doc] for doc in nlp().tokenizer.pipe(map(tidy, texts))]
