"""One spelling for the ways of writing a word or a number."""

import re
import unicodedata
from functools import lru_cache

_TREEBANK = {"``": '"', "''": '"', "`": "'", "-lrb-": "(", "-rrb-": ")", "--": "—", "n't": "not", "%": "percent"}
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: str(n) for n, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())} | {
    word: f"{n}0" for n, word in enumerate(_TENS.split(), start=2)
}
_NUMERAL = re.compile(r"-?(\d+|\d{1,3}(,\d{3})+)?(\.\d+)?")


@lru_cache(maxsize=100_000)
def plain(lower: str) -> str:
    """A lower-case token without accents or, unless it holds a digit, inner hyphens and full stops."""
    if lower in _TREEBANK:
        return _TREEBANK[lower]
    bare = "".join(c for c in unicodedata.normalize("NFKD", lower) if not "\u0300" <= c <= "\u036f")
    if not any(map(str.isdigit, bare)):
        bare = bare.replace("-", "").replace(".", "")
    return bare or lower


def number(lower: str) -> str | None:
    """A number in its shortest digits: `1,200.50` gives `1200.5`, and `seven` gives `7`. None for any other token."""
    if lower in _NUMBER_WORDS:
        return _NUMBER_WORDS[lower]
    if not lower[-1:].isdigit() or not _NUMERAL.fullmatch(lower):
        return None
    whole, _, fraction = lower.replace(",", "").partition(".")
    return f"{whole.lstrip('0') or 0}.{fraction}".rstrip("0").rstrip(".")
