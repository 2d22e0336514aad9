"""Stage 4: content words whose heads or dependents are similar too."""

from collections import defaultdict

from stslib.features.aligner.alignment import Alignment, Proposals
from stslib.features.aligner.similarity import Pair
from stslib.language.analysis import Sentence, Token

# Relations that can give a dependent the same role. One relation may be in several groups.
EQUIVALENT = [
    {"nsubj", "csubj", "by", "poss"},  # owls hunt, hunted by owls, the owls' hunt
    {"dobj", "nsubjpass", "csubjpass", "of", "compound"},  # hunt mice, mice are hunted, the hunting of mice
    {"dative", "to", "for"},  # give her, give to her
    {"poss", "compound", "amod", "nmod", "appos", "of", "in", "at", "for", "from"},  # the city's, city, of the city
    {"amod", "acl", "relcl"},  # a sleeping cat, a cat that sleeps
    {"advmod", "amod", "npadvmod"},  # rose sharply, a sharp rise
    {"npadvmod", "on", "in", "at"},  # left Monday, left on Monday
    {"ccomp", "xcomp", "advcl", "conj"},
]
# Relations that say the same with head and dependent exchanged.
INVERSE = [
    ({"amod", "acl", "relcl", "compound"}, {"nsubj", "nsubjpass", "dobj"}),  # the stolen car, stole the car
    ({"conj"}, {"conj"}),
    ({"appos", "compound"}, {"appos", "compound"}),
]
_SAME_WAY = {(a, b) for group in EQUIVALENT for a in group for b in group}
_OTHER_WAY = {pair for one, other in INVERSE for a in one for b in other for pair in ((a, b), (b, a))}


def governor(token: Token, sentence: Sentence) -> tuple[int, str]:
    """A token's head and relation. A preposition is stepped over and names the relation, as in `hunted -by-> owls`."""
    head = sentence[token.head]
    return (head.head, head.lower) if token.dep == "pobj" else (head.i, token.dep)


def dependency_context(alignment: Alignment) -> dict[Pair, float]:
    """For each similar pair, the summed similarity of the pairs tied to it by equal or equivalent relations."""
    up_first = [governor(token, alignment.first) for token in alignment.first]
    up_second = [governor(token, alignment.second) for token in alignment.second]
    similar = {pair: value for pair, value in alignment.similar.items() if alignment.both_content(*pair)}
    partners = defaultdict(list)
    for i, j in similar:
        partners[i].append(j)
    context: dict[Pair, float] = defaultdict(float)

    def support(one: Pair, other: Pair) -> None:
        if one in similar and other in similar and one[0] != other[0] and one[1] != other[1]:
            context[one] += similar[other]
            context[other] += similar[one]

    for i, (head, relation) in enumerate(up_first):
        for j in partners[i]:
            other_head, other_relation = up_second[j]
            if relation == other_relation or (relation, other_relation) in _SAME_WAY:
                support((i, j), (head, other_head))
        for j in partners[head]:
            other_head, other_relation = up_second[j]
            if (relation, other_relation) in _OTHER_WAY:
                support((i, other_head), (head, j))
    return context


def by_dependencies(alignment: Alignment) -> Proposals:
    """The similar content words that have any dependency context."""
    context = dependency_context(alignment)
    yield from alignment.best_first({pair: context[pair] for pair in context if alignment.is_free(*pair)})
