"""One job done our way and a peer's way, on the same pairs in the same process."""

import logging
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from stslib.benchmark import peers
from stslib.corpora.pairs import SENTENCES
from stslib.features.mt import METRICS, mt_scores, ter_score
from stslib.features.mt.tokens import Words, tokens
from stslib.language.lexicon import senses
from stslib.language.resources import stop_words
from stslib.rules.measures import Neighbourhood
from stslib.systems import load
from stslib.systems.backend import one_thread
from stslib.systems.lstm import LSTM
from stslib.systems.network import Network
from stslib.systems.tree_lstm import TreeLSTM
from stslib.workers import rare_collections

WARM_UP = 25  # pairs, which are not among those timed
BEST_PEER = "sentence-transformers/all-mpnet-base-v2"
FAST_PEER = "sentence-transformers/all-MiniLM-L6-v2"

Way = Callable[[pd.DataFrame], Callable[[], Any]]  # prepares the pairs, and returns the work to be timed


class Race(NamedTuple):
    """Pairs a second, and what each side computed."""

    rate: float
    peer_rate: float
    result: np.ndarray
    peer_result: np.ndarray


def race(ours: Way, peer: Way, pairs: pd.DataFrame, rounds: int = 3) -> Race:
    """The two ways take turns, on new pairs in each round. A warm-up on other pairs loads and compiles."""
    timed, seconds = pairs.iloc[WARM_UP:], [0.0, 0.0]
    results: list[list[Any]] = [[], []]
    for way in (ours, peer):
        way(pairs.iloc[:WARM_UP])()
    for rows in np.array_split(np.arange(len(timed)), min(rounds, len(timed))):
        for side, way in enumerate((ours, peer)):
            work = way(timed.iloc[rows])
            with rare_collections():  # or a search of the whole heap would fall on one side by chance
                start = time.perf_counter()
                results[side].extend(np.atleast_1d(work()))
                seconds[side] += time.perf_counter() - start
    return Race(len(timed) / seconds[0], len(timed) / seconds[1], np.array(results[0]), np.array(results[1]))


def second_epoch(system: Network, threads: Callable[[], Any] = one_thread) -> Way:
    """Training on encoded pairs, which gives the mean loss. The first epoch also sets up a kernel for each length."""

    def prepare(pairs: pd.DataFrame) -> Callable[[], Any]:
        inputs = system.inputs(pairs)
        epochs = system.train(system.build(inputs), inputs, pairs["gold"].to_numpy())

        def epoch() -> float:
            with threads():
                return next(epochs)

        epoch()
        return epoch

    return prepare


def both_ways(function: Callable[[Words, Words], Any]) -> Way:
    """A function of two tokenised sentences, in both directions."""

    def prepare(pairs: pd.DataFrame) -> Callable[[], Any]:
        words = pairs[SENTENCES].map(tokens).to_numpy().tolist()
        return lambda: [[function(a, b), function(b, a)] for a, b in words]

    return prepare


def tree_lstm(pairs: pd.DataFrame) -> Race:
    """An epoch by level, and node by node."""
    return race(second_epoch(TreeLSTM()), second_epoch(peers.RecursiveTreeLSTM()), pairs, rounds=1)


def lstm(pairs: pd.DataFrame, peer_on_all_cores: bool = False) -> Race:
    """An epoch packed, and in stock Keras."""
    peer = second_epoch(peers.StockLSTM(), nullcontext if peer_on_all_cores else one_thread)
    return race(second_epoch(LSTM()), peer, pairs, rounds=1)


def ter(pairs: pd.DataFrame) -> Race:
    """TER in both directions."""
    return race(both_ways(ter_score), both_ways(peers.sacrebleu_ter), pairs)


def mt_metrics(pairs: pd.DataFrame) -> Race:
    """All six of ours against the four that the peers have. The results are those four."""
    shared = [METRICS.index(name) for name in ("bleu", "nist", "meteor", "ter")]

    def ours(pairs: pd.DataFrame) -> Callable[[], Any]:
        return lambda: [mt_scores(*pair)[:, shared] for pair in pairs[SENTENCES].to_numpy()]

    return race(ours, both_ways(peers.nltk_metrics), pairs)


def word_matching(pairs: pd.DataFrame) -> Race:
    """For each content word, its best path score over all senses of the other sentence's. The results are sums."""

    def content(words: Words) -> list[str]:
        return [word for word in words if word.isalpha() and word not in stop_words()]

    def ours(first: Words, second: Words) -> float:
        others = Neighbourhood((word, senses(word)) for word in content(second))
        return sum(others.nearest(senses(word), "path")[0] for word in content(first))

    remembered = cache(peers.nltk_similarity)  # the measure is symmetric, so no two words are compared twice

    def peer(first: Words, second: Words) -> float:
        return sum(max((remembered(*sorted((a, b))) for b in content(second)), default=0) for a in content(first))

    return race(both_ways(ours), both_ways(peer), pairs)


def _library() -> Any:
    import sentence_transformers
    import transformers

    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return sentence_transformers


def _scoring(score: Callable[[pd.DataFrame], Any]) -> Way:
    return lambda pairs: lambda: score(pairs)


def fast(pairs: pd.DataFrame) -> Race:
    """`fast`, and the cosine of sentence-transformers' embeddings with its default settings."""
    model = _library().SentenceTransformer(FAST_PEER, device="cpu")

    def cosines(pairs: pd.DataFrame) -> Any:
        return model.similarity_pairwise(*(model.encode(pairs[column].tolist()) for column in SENTENCES)).numpy()

    return race(_scoring(load("fast").predict), _scoring(cosines), pairs)


def best(pairs: pd.DataFrame) -> Race:
    """`best`, and sentence-transformers' cross-encoder on the same base. Its head is untrained, which costs no time."""
    model = _library().CrossEncoder(BEST_PEER, num_labels=1, device="cpu")
    peer = _scoring(lambda pairs: model.predict(pairs[SENTENCES].to_numpy().tolist()))
    return race(_scoring(load("best").predict), peer, pairs)
