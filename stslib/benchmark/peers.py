"""The usual, slower ways. Only the benchmark and the tests use them."""

import dataclasses
import warnings
from itertools import product
from typing import Any

import torch
from sacrebleu import TER
from torch import Tensor

from stslib.features.mt.tokens import Words
from stslib.language.resources import wordnet
from stslib.systems.backend import keras
from stslib.systems.lstm import LSTM
from stslib.systems.tree_lstm import ChildSum, TreeLSTM
from stslib.systems.words import WordPairs

_TER = TER()


def node_by_node(cell: ChildSum, vectors: Tensor, heads: list[int], j: int) -> tuple[Tensor, Tensor]:
    """h and c of node j by equations 4 to 10, recursively, as treelstm.pytorch computes them."""
    children = [node_by_node(cell, vectors, heads, k) for k, head in enumerate(heads) if head == j != k]
    h_k, c_k = map(torch.stack, zip(*children, strict=True)) if children else vectors.new_zeros(2, 1, cell.size)
    wx_f, *wx = cell.W(vectors[j]).split(cell.size)
    i, u, *o = (x + h for x, h in zip(wx, cell.U(h_k.sum(0)).split(cell.size), strict=True))
    c = i.sigmoid() * u.tanh() + ((wx_f + cell.U_f(h_k)).sigmoid() * c_k).sum(0)
    return (o[0].sigmoid() * c.tanh() if o else c.tanh()), c


@dataclasses.dataclass(kw_only=True)
class RecursiveTreeLSTM(TreeLSTM):
    """The same network and training, one node at a time."""

    def logits(self, network: Any, inputs: WordPairs, training: bool) -> Tensor:
        roots = [
            node_by_node(network.cell, self.tensor(inputs.table[words]), heads.tolist(), depths.argmin())[0]
            for words, heads, depths in (tree.T for tree in inputs.sentences)
        ]
        return network.compare(torch.stack(roots))


@dataclasses.dataclass(kw_only=True)
class StockLSTM(LSTM):
    """The same network and training, with Keras's own layer and every sentence padded to `max_tokens`."""

    def read(self, words: Any, lengths: Any, seed: int) -> Any:
        k = keras()
        kernel, recurrent = k.initializers.GlorotUniform(seed), k.initializers.Orthogonal(seed=seed + 1)
        padded = k.layers.Lambda(self.pad, (self.max_tokens, words.shape[-1]))([words, lengths])
        states = k.layers.LSTM(
            self.hidden_size, return_sequences=True, kernel_initializer=kernel, recurrent_initializer=recurrent
        )(k.layers.Dropout(self.dropout, seed=seed)(padded))
        return k.layers.Lambda(self.repeat_last, states.shape[1:])([states, lengths])

    def pad(self, inputs: list[Tensor]) -> Tensor:
        """A row of `max_tokens` word vectors for each sentence."""
        words, lengths = inputs
        padded = words.new_zeros(len(lengths), self.max_tokens, words.shape[1])
        padded[torch.arange(self.max_tokens) < lengths[:, None]] = words
        return padded

    def repeat_last(self, inputs: list[Tensor]) -> Tensor:
        """The states, with each sentence's last in place of those of its padding."""
        states, lengths = inputs
        steps = torch.arange(self.max_tokens).minimum(lengths[:, None] - 1)
        return states.gather(1, steps[..., None].expand_as(states))


def sacrebleu_ter(hypothesis: Words, reference: Words) -> float:
    """sacrebleu's TER, on a scale of 1."""
    return _TER.sentence_score(" ".join(hypothesis), [" ".join(reference)]).score / 100


def nltk_metrics(hypothesis: Words, reference: Words) -> list[float]:
    """NLTK's BLEU, NIST and METEOR, and sacrebleu's TER: four of the six metrics."""
    from nltk.translate import bleu_score, meteor_score, nist_score

    order = min(5, len(hypothesis))  # NLTK's NIST divides by zero on a shorter sentence
    with warnings.catch_warnings(action="ignore"):
        return [
            bleu_score.sentence_bleu([reference], hypothesis),
            nist_score.sentence_nist([reference], hypothesis, order),
            meteor_score.single_meteor_score(reference, hypothesis, wordnet=wordnet()),
            min(1, sacrebleu_ter(hypothesis, reference)),
        ]


def nltk_similarity(first: str, second: str, measure: str = "path") -> float:
    """NLTK's best score over all senses of two words."""
    pairs = product(wordnet().synsets(first), wordnet().synsets(second))
    return max((getattr(a, f"{measure}_similarity")(b, simulate_root=False) or 0 for a, b in pairs), default=0)
