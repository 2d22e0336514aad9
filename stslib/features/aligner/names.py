"""Stage 3: names, and the acronyms made from them."""

from collections import defaultdict

from stslib.features.aligner.alignment import Alignment, Expansions, Proposals
from stslib.features.aligner.spelling import plain
from stslib.features.aligner.window import window_context
from stslib.language.analysis import Sentence

LONGEST_NAME = 8


def _spelt_out(short: Sentence, long: Sentence) -> Expansions:
    """Stop words inside a name may give a letter (Bank of Mars, BOM) or none (BM). Longer names come first."""
    acronyms = defaultdict(list)
    for token in short:
        if token.text.isupper():  # stop words too: WHO, IT
            acronyms[plain(token.lower)].append(token.i)
    capitals = [token.i for token in long if token.is_content and token.text[0].isupper()] if acronyms else []
    for n, start in enumerate(capitals):
        for end in reversed([i for i in capitals[n + 1 : n + LONGEST_NAME] if i < start + LONGEST_NAME]):
            name = long[start : end + 1]
            main = [token for token in name if token.is_content]
            if all(token.text[0].isupper() for token in main):
                for words in (main, name):
                    if uses := acronyms.get("".join(token.lower[0] for token in words)):
                        yield uses, range(start, end + 1)


def names_and_acronyms(alignment: Alignment) -> Proposals:
    """Equal proper nouns within named entities, then each acronym with the words that spell it out."""
    names = []
    for i, j in alignment.candidates():
        a, b = alignment.first[i], alignment.second[j]
        if a.entity and b.entity and a.pos == b.pos == "PROPN" and a.lower == b.lower:
            names.append((i, j))
    yield from alignment.best_first(window_context(alignment, names))
    yield from alignment.one_to_many(_spelt_out)
