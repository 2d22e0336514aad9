"""The syntactic module (sections 2.1 and 2.2): clauses, phrases, names, tense and important information."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from stslib.language.analysis import Sentence, Token

NOUNS = ("NOUN", "PROPN")
SUBJECTS = ("nsubj", "csubj", "expl")
OBJECTS = ("dobj", "nsubjpass", "attr", "oprd")  # what is done to a passive subject is done to an object
NOUN_MODIFIERS = ("compound", "amod", "nummod", "nmod", "poss", "det", "quantmod")
QUANTITIES = ("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL")  # entities that are not names
WINDOW = 4  # content words on either side, at most

Kind = Literal["number", "name", "main verb", "subject", "object", "other"]


class Clause(NamedTuple):
    """S-V-O, or S-V or V-O where a part is None."""

    subject: Token | None
    verb: Token
    object: Token | None

    def __str__(self) -> str:
        return "-".join(token.lemma for token in self if token)


def spell(tokens: Iterable[Token]) -> str:
    """Some tokens as they were written."""
    return "".join(token.text + " " * token.space_after for token in tokens).strip()


def children(sentence: Sentence) -> list[list[Token]]:
    """Each token's dependents."""
    below: list[list[Token]] = [[] for _ in sentence]
    for token in sentence:
        if token.head != token.i:
            below[token.head].append(token)
    return below


def is_name(token: Token) -> bool:
    """Whether a token is part of a named entity."""
    return token.is_content and token.entity not in QUANTITIES and (bool(token.entity) or token.pos == "PROPN")


def names(sentence: Sentence) -> list[list[Token]]:
    """The named entities."""
    found: list[list[Token]] = [[]]
    for token in sentence:
        if token.begins_entity or (token.i > 0 and token.entity != sentence[token.i - 1].entity):
            found.append([])
        if is_name(token):
            found[-1].append(token)
        elif not token.entity:
            found.append([])
    return [name for name in found if name]


def is_main_verb(token: Token, sentence: Sentence) -> bool:
    """Any verb but an auxiliary, a modal or an infinitive."""
    is_infinitive = token.tag == "VB" and token.i > 0 and sentence[token.i - 1].tag == "TO"
    return token.pos == "VERB" and token.is_content and not is_infinitive


def clauses(sentence: Sentence) -> list[Clause]:
    """Every verb with its subject and object. A verb without a direct object takes that of its preposition."""
    below = children(sentence)

    def first(token: Token, *relations: str) -> Token | None:
        return next((child for child in below[token.i] if child.dep in relations), None)

    def through(verb: Token, relation: str) -> Token | None:
        preposition = first(verb, relation)
        return preposition and first(preposition, "pobj")

    subjects: dict[int, Token | None] = {}
    found = []
    for verb in sentence:
        if verb.pos == "VERB" or (verb.pos == "AUX" and not verb.dep.startswith("aux")):
            inherited = subjects.get(verb.head) if verb.dep in ("conj", "xcomp", "advcl") else None
            modified = sentence[verb.head] if verb.dep == "acl" and verb.tag == "VBG" else None
            subjects[verb.i] = first(verb, *SUBJECTS) or through(verb, "agent") or inherited or modified
            found.append(Clause(subjects[verb.i], verb, first(verb, *OBJECTS) or through(verb, "prep")))
    return [clause for clause in found if clause.subject or clause.object]


def kinds(sentence: Sentence) -> list[Kind]:
    """What each token is. All but "other" are important information: names, main verbs and head nouns.

    A head noun is the noun of a subject or an object, or one joined to it by "and". A fragment's root is its object.
    """
    roles: dict[int, Kind] = {}
    for subject, _, object_ in clauses(sentence):
        if subject:
            roles[subject.i] = "subject"
        if object_:
            roles[object_.i] = "object"
    found: list[Kind] = []
    for token in sentence:
        if token.dep == "ROOT" or (token.dep == "conj" and token.head in roles):
            roles.setdefault(token.i, roles.get(token.head, "object"))
        if is_name(token):
            found.append("name")
        elif is_main_verb(token, sentence):
            found.append("main verb")
        else:
            found.append(roles.get(token.i, "other") if token.pos in NOUNS and token.is_content else "other")
    return found


def only_clause(sentence: Sentence) -> Clause | None:
    """The clause of a simple sentence: one that has one verb, and a subject for it."""
    found = clauses(sentence)
    return found[0] if len(found) == 1 and found[0].subject else None


def noun_phrase(head: Token, below: list[list[Token]]) -> list[Token]:
    """A noun with the modifiers before it. `below` is the sentence's `children`."""
    phrase = [head]
    for token in phrase:
        phrase += [child for child in below[token.i] if child.dep in NOUN_MODIFIERS and child.i < head.i]
    return sorted(phrase)


def phrases(sentence: Sentence) -> Iterator[list[Token]]:
    """The content words of each subject's and object's noun phrase, and of each main verb with its object."""
    below = children(sentence)
    for subject, verb, object_ in clauses(sentence):
        doer, done_to = ([t for t in noun_phrase(n, below) if t.is_content] if n else [] for n in (subject, object_))
        yield from filter(None, (doer, done_to))
        if done_to and is_main_verb(verb, sentence):
            yield sorted([verb, *done_to])


def subject_vp_windows(sentence: Sentence) -> dict[int, list[Token]]:
    """For each content word, the nearest others in its Subject-VP: its clause, without the clauses inside that."""
    tops = {clause.verb.i for clause in clauses(sentence) if clause.verb.dep not in ("conj", "xcomp", "acl")}
    top_of: dict[int, int] = {}
    below = children(sentence)
    order = [token for token in sentence if token.head == token.i]
    for token in order:
        top_of[token.i] = token.i if token.i in tops else top_of.get(token.head, token.i)
        order += below[token.i]
    members: dict[int, list[Token]] = {}
    for token in sentence:
        if token.is_content:
            members.setdefault(top_of[token.i], []).append(token)
    return {
        token.i: words[max(0, n - WINDOW) : n] + words[n + 1 : n + 1 + WINDOW]
        for words in members.values()
        for n, token in enumerate(words)
    }


def tenses(sentence: Sentence) -> set[str]:
    """Which of "past" and "present" the inflected verbs are in."""
    tense = {"VBD": "past", "VBN": "past", "VBZ": "present", "VBP": "present", "VBG": "present"}
    return {tense[token.tag] for token in sentence if token.tag in tense}


def differ_in_tense(first: Sentence, second: Sentence) -> bool:
    """Whether one sentence is all in the past, and the other all in the present."""
    return sorted([sorted(tenses(first)), sorted(tenses(second))]) == [["past"], ["present"]]


def is_negated(sentence: Sentence) -> bool:
    """Whether the sentence holds a word of denial."""
    return any(
        token.dep == "neg" or token.lower in ("no", "none", "nobody", "nothing", "neither") for token in sentence
    )
