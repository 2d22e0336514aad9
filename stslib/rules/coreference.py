"""Which mentions refer to the same thing, within and across two sentences.

This is mention matching over spaCy's entities and pronouns. It stands in for the Illinois coreference package.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from stslib.language.analysis import Sentence, Token
from stslib.language.lexicon import senses
from stslib.rules.measures import climbs
from stslib.rules.syntax import NOUNS, children, names, noun_phrase

_PRONOUNS = {
    "male": "he him his himself",
    "female": "she her hers herself",
    "thing": "it its itself",
    "plural": "they them their theirs themselves",
}
PRONOUNS = {word: sort for sort, words in _PRONOUNS.items() for word in words.split()}
TITLES = {"mr": "male", "sir": "male", "mrs": "female", "ms": "female", "miss": "female", "madam": "female"}


class Mention(NamedTuple):
    """A noun phrase or a pronoun."""

    tokens: tuple[Token, ...]
    head: Token
    sorts: frozenset[str]  # which of male, female, thing and plural it can be


class Reference(NamedTuple):
    """A mention in one sentence, and a mention of the same thing in the other."""

    mention: tuple[Token, ...]
    partner: tuple[Token, ...]


def _sorts(head: Token, tokens: list[Token]) -> set[str]:
    if head.tag in ("NNS", "NNPS"):
        return {"plural"}
    if titled := {TITLES[title] for token in tokens if (title := token.lower.rstrip(".")) in TITLES}:
        return titled
    if head.entity:
        return {"male", "female"} if head.entity == "PERSON" else {"thing"}
    ancestors = climbs(senses(head.lemma, "n")[:1])
    if senses("person", "n")[0] not in ancestors:
        return {"thing"}
    return {sex for sex in ("male", "female") if senses(f"{sex}_person", "n")[0] in ancestors} or {"male", "female"}


@lru_cache(maxsize=2)  # the two sentences of a pair
def mentions(sentence: Sentence) -> list[Mention]:
    """The third-person pronouns and the noun phrases, in order."""
    below, found = children(sentence), []
    for token in sentence:
        if token.lower in PRONOUNS and token.pos == "PRON":
            found.append(Mention((token,), token, frozenset([PRONOUNS[token.lower]])))
        elif token.pos in NOUNS and token.is_word and token.dep not in ("compound", "nmod", "amod"):
            tokens = [t for t in noun_phrase(token, below) if t.lower not in PRONOUNS or t is token]
            found.append(Mention(tuple(tokens), token, frozenset(_sorts(token, tokens))))
    return found


def _is_pronoun(mention: Mention) -> bool:
    return mention.head.pos == "PRON"


def antecedents(sentence: Sentence) -> dict[Mention, Mention | None]:
    """For each pronoun, the mention before it that agrees with it: the latest subject, or else the latest of all."""
    latest: dict[tuple[str, bool], Mention] = {}
    found = {}
    for mention in mentions(sentence):
        for sort in mention.sorts:
            if _is_pronoun(mention):
                found[mention] = latest.get((sort, True)) or latest.get((sort, False))
            else:
                latest[sort, mention.head.dep.startswith("nsubj")] = mention
    return found


def _across(sentence: Sentence, pronouns: list[Mention], other: Sentence) -> Iterator[Reference]:
    """Pronouns that have no antecedent at home, each with a mention that only `other` makes."""
    lemmas = {token.lemma for token in sentence}
    places: dict[tuple[str, ...], Mention] = {}
    for mention in reversed(mentions(other)):
        if not _is_pronoun(mention) and mention.head.lemma not in lemmas:
            for sort in mention.sorts:
                places[sort,] = places[sort, mention.head.dep, other[mention.head.head].lemma] = mention
    for pronoun in pronouns:
        # A possessive takes the first mention that agrees. Any other needs one in its own place, with the same verb.
        head = pronoun.head
        place = () if head.dep == "poss" else (head.dep, sentence[head.head].lemma)
        if partner := places.get((PRONOUNS[head.lower], *place)):
            yield Reference(pronoun.tokens, partner.tokens)


def _abbreviations(name: list[Token]) -> list[str]:
    """The single words that may stand for a name: "Clinton" for "Hillary Clinton", "EU" for "European Union"."""
    kept = {"PERSON": [name[-1].text], "ORG": [name[0].text]}.get(name[-1].entity, [])
    return [*kept, "".join(token.text[0] for token in name).upper()] if len(name) > 1 else []


def _shortened(sentence: Sentence, other: Sentence) -> Iterator[Reference]:
    """The names of `sentence` that `other` spells out more fully."""
    full = {word: name for name in names(other) for word in _abbreviations(name)}
    for name in names(sentence):
        for token in name:
            if token.pos == "PROPN" and token.entity != "NORP" and (long := full.get(token.text.replace(".", ""))):
                if len(name) == 1 or {t.lower for t in name} < {t.lower for t in long}:
                    yield Reference(tuple(name), tuple(long))
                break


def references(sentence: Sentence, other: Sentence) -> list[Reference]:
    """The mentions of `sentence` whose thing `other` mentions too, in other words."""
    here, there = antecedents(sentence), antecedents(other)
    by_head = {mention.head.lemma: mention for mention in mentions(other)}
    found = [
        Reference(pronoun.tokens, by_head[antecedent.head.lemma].tokens)
        for pronoun, antecedent in here.items()
        if antecedent and antecedent.head.lemma in by_head
    ]
    found += [*_across(sentence, [p for p in here if not here[p]], other), *_shortened(sentence, other)]
    backwards = [*_across(other, [p for p in there if not there[p]], sentence), *_shortened(other, sentence)]
    return found + [Reference(partner, mention) for mention, partner in backwards]
