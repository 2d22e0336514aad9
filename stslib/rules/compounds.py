"""Compounds: a phrase of one sentence that the other writes as one word, or names with one word."""

from collections.abc import Iterator
from functools import lru_cache

from stslib.language.analysis import Sentence, Token
from stslib.language.lexicon import Sense, is_listed, senses

LONGEST = 3  # words


def _runs(sentence: Sentence) -> Iterator[list[Token]]:
    """Each run of two or more words with nothing but spaces and hyphens between them."""
    tokens = [token for token in sentence if token.text != "-"]
    for length in range(2, LONGEST + 1):
        for start in range(len(tokens) - length + 1):
            run = tokens[start : start + length]
            if all(token.is_word for token in run) and any(token.is_content for token in run):
                yield run


def _spellings(run: list[Token]) -> tuple[str, str]:
    """A run written as one word, as it stands and with its last word's lemma."""
    start = "".join(token.lower for token in run[:-1])
    return start + run[-1].lower, start + run[-1].lemma


def _phrase_senses(run: list[Token]) -> tuple[Sense, ...]:
    """The senses of a run that WordNet lists as a phrasal verb or a compound noun."""
    if run[0].pos == "VERB":
        pos, phrase = "v", "_".join(token.lemma for token in run)
    else:
        pos, phrase = "n", "_".join([*(token.lower for token in run[:-1]), run[-1].lemma])
    return senses(phrase, pos) if is_listed(phrase, pos) else ()


@lru_cache(maxsize=2)  # each direction of a pair is asked for twice
def compounds(sentence: Sentence, other: Sentence) -> list[tuple[Sentence, Token]]:
    """Each phrase of `sentence` with the word of `other` that equals it.

    It may do so in spelling, as "shot gun" and "shotgun", or in WordNet, as "ice lolly" and "popsicle".
    """
    words = [token for token in other if token.is_content and not token.text.isdigit()]
    spelt = {form.replace("-", ""): token for token in words for form in (token.lemma, token.lower)}
    meant = {sense: token for token in words for sense in senses(token.lemma, "nv")}
    found = []
    for run in _runs(sentence):
        equal = [spelt[form] for form in _spellings(run) if form in spelt]
        equal += [meant[sense] for sense in _phrase_senses(run) if sense in meant]
        if equal and all(token.lemma != equal[0].lemma for token in run):
            found.append((sentence[run[0].i : run[-1].i + 1], equal[0]))
    return found
