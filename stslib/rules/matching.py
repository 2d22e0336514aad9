"""The semantic matching module (sections 2.3 and 2.4): each word's score Ws against the other sentence."""

import bisect
import dataclasses
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from stslib.language.analysis import Sentence, Token
from stslib.language.lexicon import Sense, senses
from stslib.language.stems import stem
from stslib.rules.compounds import compounds
from stslib.rules.coreference import references
from stslib.rules.counts import Counts
from stslib.rules.lesk import best_sense
from stslib.rules.measures import Measure, Neighbourhood
from stslib.rules.numbers import Number, closeness, numbers
from stslib.rules.syntax import Kind, kinds, only_clause, spell, subject_vp_windows

WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
ARTICLES = ("a", "an", "the")
WEAK, STRONG = 0.3, 0.85  # Table 1: unrelated below the first, strongly related from the second

Link = tuple[float, str, str]  # a Match's score, partner and source


class Match(NamedTuple):
    """A word, or a whole number, with its best match in the other sentence."""

    token: Token
    text: str
    kind: Kind
    score: float  # the paper's Ws
    partner: str
    source: str

    @property
    def important(self) -> bool:
        """Whether this is important information: a name, a number, a main verb or a head noun."""
        return self.kind != "other"


class Comparison(NamedTuple):
    """All that the rules know about a pair."""

    sentences: tuple[Sentence, Sentence]
    matches: tuple[list[Match], list[Match]]
    swapped: tuple[int, int] | None  # the frequencies of V1-O2 and V2-O1, if both sentences are simple

    @property
    def p(self) -> float:
        """P: the lower of the two sentences' percentages of strongly related words."""
        return min(100 * sum(word.score >= STRONG for word in words) / max(len(words), 1) for words in self.matches)


def all_senses(token: Token) -> tuple[Sense, ...]:
    """A token's senses under every part of speech."""
    return tuple(dict.fromkeys(senses(token.lower) + senses(token.lemma)))


def tagged_senses(token: Token) -> tuple[Sense, ...]:
    """A token's senses under its own part of speech. Where there are none, the tag may be wrong: then all of them."""
    pos = WORDNET_POS.get(token.pos, "")
    return senses(token.lemma, pos) or senses(token.lower, pos) or all_senses(token)


@lru_cache(maxsize=10_000)
def lesk_senses(sentence: Sentence) -> dict[int, Sense]:
    """Adapted Lesk's sense for each content word that WordNet covers, by position."""
    return {
        i: best_sense(candidates, map(tagged_senses, window))
        for i, window in subject_vp_windows(sentence).items()
        if (candidates := tagged_senses(sentence[i]))
    }


def _nearest_number(value: float, others: list[Number]) -> Link:
    """`others` are in order of value."""
    place = bisect.bisect(others, value, key=lambda number: number.value)
    around = others[max(0, place - 1) : place + 1]
    return max(((closeness(value, n.value), spell(n.tokens), "number") for n in around), default=(0.0, "", "number"))


@dataclasses.dataclass(frozen=True)
class Matcher:
    """The matching module, with the parts that can be switched off."""

    measure: Measure = "path"
    lesk: bool = True
    coreference: bool = True
    counts: Counts | None = None  # None: without ReVerb
    stop_words: bool = True  # whether those that both sentences have count as matches

    def compare(self, first: Sentence, second: Sentence) -> Comparison:
        """Match each sentence against the other, and run the swap test."""
        matches = self.match(first, second), self.match(second, first)
        return Comparison((first, second), matches, self.swap(first, second))

    def swap(self, first: Sentence, second: Sentence) -> tuple[int, int] | None:
        """How often each of two simple sentences' verbs takes the other's object."""
        one, two = only_clause(first), only_clause(second)
        if not (one and two):
            return None
        forwards, backwards = (
            self.counts.verb_object(a.verb.lemma, b.object.lemma) if self.counts and b.object else 0
            for a, b in ((one, two), (two, one))
        )
        return forwards, backwards

    def match(self, sentence: Sentence, other: Sentence) -> list[Match]:
        """The best match in `other` for each number and content word of `sentence`.

        A stop word is scored if it is a resolved pronoun, if the sentence has nothing else, or, with `stop_words`,
        if it is no article and `other` has it too.
        """
        own_numbers, other_numbers = numbers(sentence), sorted(numbers(other), key=lambda number: number.value)
        found = [
            Match(number.tokens[0], spell(number.tokens), "number", *_nearest_number(number.value, other_numbers))
            for number in own_numbers
        ]
        numerals = {token.i for number in own_numbers for token in number.tokens}
        scored = [t for t in sentence if t.is_content] or [t for t in sentence if t.is_word] or list(sentence)
        forms = {form: token.text for token in other for form in (token.lemma, token.lower)}
        if self.stop_words:
            scored += [
                t for t in sentence if t.is_word and t.lower not in ARTICLES and forms.keys() & {t.lower, t.lemma}
            ]
        equivalents, related, kind = self._equivalents(sentence, other), self._related(sentence, other), kinds(sentence)
        for token in {*scored, *(sentence[i] for i in equivalents if sentence[i].pos == "PRON")}:
            if token.i not in numerals:
                same = forms.get(token.lower) or forms.get(token.lemma)
                link = (1.0, same, "same word") if same else equivalents.get(token.i) or related(token)
                found.append(Match(token, token.text, kind[token.i], *link))
        return sorted(found)

    def _equivalents(self, sentence: Sentence, other: Sentence) -> dict[int, Link]:
        """The tokens that a compound or a coreferent mention accounts for."""
        links: dict[int, Link] = {}
        for mention, partner in references(sentence, other) if self.coreference else ():
            links |= dict.fromkeys((token.i for token in mention), (1.0, spell(partner), "coreference"))
        for phrase, word in compounds(sentence, other):
            links |= dict.fromkeys((token.i for token in phrase), (1.0, word.text, "compound"))
        return links | {word.i: (1.0, spell(phrase), "compound") for phrase, word in compounds(other, sentence)}

    def _related(self, sentence: Sentence, other: Sentence) -> Callable[[Token], Link]:
        """A function that finds the nearest word of `other` for a token of `sentence`."""
        words = [token for token in other if token.is_content and token.pos != "NUM"]
        stems = {stem(token.lower): token.text for token in words}
        lemmas = {token.lemma for token in words}
        any_sense = Neighbourhood((token.text, all_senses(token)) for token in words)
        mine, theirs = (lesk_senses(sentence), lesk_senses(other)) if self.lesk else ({}, {})
        chosen_sense = Neighbourhood((token.text, (theirs[token.i],)) for token in words if token.i in theirs)

        def related(token: Token) -> Link:
            if partner := stems.get(stem(token.lower)):
                return 1.0, partner, "same stem"
            if not all_senses(token):
                if self.counts is None:
                    return 0.0, "", "unknown word"
                frequency, partner = self.counts.is_a(token.lemma, lemmas)
                return self.counts.strength(frequency), partner, "is-a count"
            score, partner = any_sense.nearest(all_senses(token), self.measure)
            if score == 1:
                return 1.0, partner, "synonym"
            if token.i in mine:
                return *chosen_sense.nearest((mine[token.i],), self.measure), f"{self.measure}, Lesk senses"
            return score, partner, f"{self.measure}, all senses"

        return related
