"""TERp (Snover et al. 2009): TER with stems, synonyms and paraphrases, at the costs tuned for adequacy (TERp-A)."""

import math
from collections.abc import Container, Iterator, Mapping

from stslib.errors import StsError
from stslib.features.mt.costs import Costs, Phrase
from stslib.features.mt.matching import PARAPHRASE, UNRELATED, relations
from stslib.features.mt.tokens import Text, Words, tokens
from stslib.language.analysis import is_word
from stslib.language.resources import stop_words

PhraseTable = Mapping[tuple[str, str], float]  # (reference phrase, hypothesis phrase): probability

SUBSTITUTION = 1.5565478292505814
PHRASE_WEIGHTS = (-0.2306579294476191, -0.1469465037633749, -0.07843705907022736, 0.17708577297831574)
PPDB_PROBABILITY = 0.1  # our PPDB pairs come without probabilities, so each gets this one


def phrase_cost(probability: float, edits: float) -> float:
    """The cost of a paraphrase whose two sides are `edits` apart without it."""
    w0, w1, w2, w3 = PHRASE_WEIGHTS
    return max(0.0, w0 + edits * (w1 * math.log10(probability) + w2 * probability + w3))


TERP_A = Costs(
    insertion=0.2588527567630183,
    deletion=1.4269364675533365,
    shift=0.5620538767397316,
    replacement=(SUBSTITUTION, phrase_cost(PPDB_PROBABILITY, SUBSTITUTION), 0.0, 0.0, 0.0),
)


def _starts(part: Words, words: Words) -> list[int]:
    return [i for i, word in enumerate(words) if word == part[0] and words[i : i + len(part)] == part]


def _phrases_in(hypothesis: Words, reference: Words, table: PhraseTable, stops: Container[str]) -> Iterator[Phrase]:
    """Each place where an entry of the table applies, within a shift's reach of the diagonal."""
    from stslib.features.mt.shifts import MAX_DISTANCE

    for (reference_phrase, hypothesis_phrase), probability in table.items():
        h, r = tuple(hypothesis_phrase.split()), tuple(reference_phrase.split())
        if not (h and r and 0 <= probability < math.inf):  # TERp's own sample table goes above 1
            entry = f"{(reference_phrase, hypothesis_phrase)}: {probability}"
            raise StsError(f"The phrase table holds {entry}. Give two phrases and a probability of 0 or more.")
        if probability and (starts := _starts(h, hypothesis)) and (reference_starts := _starts(r, reference)):
            cost = phrase_cost(probability, terp_edits(h, r, {}, stops))
            for i in starts:
                diagonal = i * len(reference) / len(hypothesis)
                near = (j for j in reference_starts if abs(j - diagonal) <= MAX_DISTANCE)
                yield from (Phrase(i, i + len(h), j, j + len(r), cost) for j in near)


def terp_edits(
    hypothesis: Words, reference: Words, phrases: PhraseTable | None = None, stops: Container[str] | None = None
) -> float:
    """The total cost of the edits. `terp_score` explains the options."""
    from stslib.features.mt.shifts import edit_cost

    stops = stop_words() if stops is None else stops
    table = relations(hypothesis, reference)
    found = []
    if phrases is not None:
        table[table == PARAPHRASE] = UNRELATED
        found = list(_phrases_in(hypothesis, reference, phrases, stops))
    return edit_cost(table, TERP_A, [word in stops or not is_word(word) for word in hypothesis], found)


def terp_score(
    hypothesis: Text, reference: Text, phrases: PhraseTable | None = None, stops: Container[str] | None = None
) -> float:
    """TERp-A: the cost of the edits per reference word, from 0 for equal texts up to a cap of 1.

    `phrases` replaces PPDB's word pairs with a table such as `{("passed away", "died"): 0.4}`: lower-case tokens, the
    reference's side first. `stops` replaces NLTK's stop list. Stop words and punctuation never shift on their own.
    """
    h, r = tokens(hypothesis), tokens(reference)
    return min(terp_edits(h, r, phrases, stops) / len(r), 1.0) if r else float(bool(h))
