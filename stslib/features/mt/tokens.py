"""The tokens and n-grams that the metrics share."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from stslib.errors import StsError
from stslib.language.analysis import tidy

MAX_TOKENS = 5_000  # several metrics fill a table with a cell for each pair of tokens
MAX_ORDER = 5

Words = tuple[str, ...]
Text = str | Sequence[str]


@cache
def _tokeniser() -> Callable[[str], str]:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()


def split_13a(text: str) -> Words:
    """The tokens of NIST's mteval-v13a script, in their own case."""
    return tuple(_tokeniser()(text).split())


def tokens(text: Text) -> Words:
    """The lower-case 13a tokens of a string. A list or tuple of tokens is kept as given."""
    if isinstance(text, str):
        words = split_13a(tidy(text).lower())
    elif isinstance(text, list | tuple) and all(isinstance(word, str) for word in text):
        words = tuple(text)
    else:
        raise StsError(f"An MT metric cannot read this {type(text).__name__}. Give it a string or a list of strings.")
    if len(words) > MAX_TOKENS:
        raise StsError(f"A text has {len(words):,} tokens, and the MT metrics take {MAX_TOKENS:,}. Split it up.")
    return words


@lru_cache(maxsize=8)
def ngrams(words: Words) -> Counter[Words]:
    """How often each run of one to five words occurs. The result is shared: do not change it."""
    return Counter([words[i : i + n] for n in range(1, MAX_ORDER + 1) for i in range(len(words) - n + 1)])


def shared_ngrams(hypothesis: Words, reference: Words) -> dict[Words, int]:
    """The n-grams of both texts, each with the lower of its two counts."""
    allowed = ngrams(reference)
    return {gram: min(count, allowed[gram]) for gram, count in ngrams(hypothesis).items() if gram in allowed}


def ngram_totals(words: Words, order: int) -> list[int]:
    """The number of 1-grams, 2-grams and so on up to `order`."""
    return [max(len(words) - n, 0) for n in range(order)]
