"""One spelling for the ways of writing a word or a number."""

import re
import unicodedata
from functools import lru_cache

_RESPELT = {"``": '"', "''": '"', "`": "'", "-lrb-": "(", "-rrb-": ")", "--": "—"}  # the Penn Treebank's marks
_RESPELT |= {"n't": "not", "an": "a", "%": "percent"}

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_IN_DIGITS = {word: f"{n}" for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_IN_DIGITS |= {word: f"{n}0" for n, word in enumerate(_TENS.split(), start=2)}
_IN_DIGITS |= {f"{t}-{u}": _IN_DIGITS[t][0] + _IN_DIGITS[u] for t in _TENS.split() for u in _SMALL.split()[1:10]}
_IN_DIGITS |= {word: f"{n}th" for n, word in enumerate(_ORDINALS.split(), start=4)}
_IN_DIGITS |= {"first": "1st", "second": "2nd", "third": "3rd", "hundred": "100", "thousand": "1000"}
_IN_DIGITS |= {"million": f"{10**6}", "billion": f"{10**9}", "trillion": f"{10**12}"}

_DECIMAL = re.compile(r"(-?)(\d*|\d{1,3}(?:,\d{3})+)(?:\.(\d+))?")
_NUMBER = re.compile(r"(?:^-)?\d+(?:\.\d+)?")


@lru_cache(maxsize=100_000)
def plain(lower: str) -> str:
    """A lower-case token without accents. A word loses its hyphens and full stops; a number is put in shortest digits.

    `café` gives `cafe`, `u.s.` gives `us`, `seven` gives `7`, and `1,200.50` gives `1200.5`.
    """
    if known := _RESPELT.get(lower) or _IN_DIGITS.get(lower):
        return known
    bare = "".join(c for c in unicodedata.normalize("NFKD", lower) if not "\u0300" <= c <= "\u036f")
    if not any(map(str.isdigit, bare)):
        return bare.replace("-", "").replace(".", "") or lower
    if decimal := _DECIMAL.fullmatch(bare):
        sign, whole, fraction = decimal.groups("")
        return f"{sign}{whole.replace(',', '').lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
    return bare


@lru_cache(maxsize=100_000)
def numbers(lower: str) -> tuple[str, ...]:
    """The numbers in a lower-case token: none in `owl`, one in `second` or `two-day`, two in `3-1`."""
    in_digits = "-".join(_IN_DIGITS.get(part, part) for part in lower.split("-"))
    return tuple(_NUMBER.findall(plain(lower)) or _NUMBER.findall(in_digits))


def unequal_numbers(a: str, b: str) -> bool:
    """Whether two lower-case tokens both hold numbers, and not the same ones."""
    return bool(numbers(a) and numbers(b)) and numbers(a) != numbers(b)
