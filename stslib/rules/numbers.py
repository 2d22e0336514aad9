"""Numbers, read by value: "3 million", "3,000,000" and "three million" are one number."""

import math
import re
from typing import NamedTuple

from stslib.language.analysis import Sentence, Token

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
DIGITS = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{0,30})(?:\.\d{1,30})?)(?:st|nd|rd|th|(bn)|/([1-9]\d{0,9}))?")


class Number(NamedTuple):
    """The tokens of one number, and its value."""

    tokens: Sentence
    value: float


def _value(token: Token) -> float | None:
    if token.lower in ORDINALS:
        return ORDINALS[token.lower] if token.dep == "amod" or token.entity == "ORDINAL" else None
    if token.lower in WORDS:
        return WORDS[token.lower] if token.lower != "one" or token.pos == "NUM" else None
    if (digits := DIGITS.fullmatch(token.lower)) and digits[1].strip("+-"):
        return float(digits[1].replace(",", "")) * SCALES.get(digits[2], 1) / int(digits[3] or 1)
    return None


def _read(sentence: Sentence, start: int) -> Number | None:
    """The longest number that begins at `start`."""
    total, group, end = 0.0, _value(sentence[start]), start + 1
    if group is None and sentence[start].lower not in SCALES:
        return None
    if group is None:
        group, end = 1, start
    room: float = 10 if sentence[start].lower in _TENS.split() else 0  # a word may still add less than this
    ceiling = math.inf  # each scale from "thousand" up must be smaller than the last
    before_hundred = {token.i - 1 for token in sentence[start : start + 31] if token.lower == "hundred"}
    for token in sentence[end : start + 30]:
        scale = SCALES.get(token.lower, math.inf)
        if scale < 1000 and 0 < group < 100:
            group, room = group * scale, scale
        elif 1000 <= scale < ceiling and group:
            total, group, room, ceiling = total + group * scale, 0, scale, scale
        elif 0 < WORDS.get(token.lower, 0) < room and not (group and token.i in before_hundred):
            group, room = group + WORDS[token.lower], 10 if WORDS[token.lower] >= 20 else 0
        elif token.i == end and token.lower == ("and" if room >= 100 else "-"):
            continue
        else:
            break
        end = token.i + 1
    return Number(sentence[start:end], total + group)


def numbers(sentence: Sentence) -> list[Number]:
    """Every number in a sentence, in digits, words or both."""
    found, start = [], 0
    while start < len(sentence):
        if number := _read(sentence, start):
            found.append(number)
        start += len(number.tokens) if number else 1
    return found


def closeness(first: float, second: float) -> float:
    """1 for equal numbers. Otherwise the ratio of the smaller to the larger, halved: never strongly related."""
    if math.isclose(first, second, rel_tol=1e-14):
        return 1.0
    return min(abs(first), abs(second)) / max(abs(first), abs(second)) / 2 if first * second > 0 else 0.0
