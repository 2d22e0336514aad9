"""SimiHawk's Child-Sum Tree-LSTM system (section 2.2.1), in torch."""

import dataclasses
from typing import Any, Literal

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from stslib.language.analysis import analyse
from stslib.systems.network import Network
from stslib.systems.trees import Forest, by_level, tree
from stslib.systems.words import UsesVectors, WordPairs


class ChildSum(nn.Module):
    """Equations 4 to 10, for all the nodes of one depth at once."""

    def __init__(self, input_size: int, size: int, output_gate: bool) -> None:
        super().__init__()
        self.size, gates = size, 3 if output_gate else 2
        self.W = nn.Linear(input_size, (1 + gates) * size)  # for f, i, u and o, with their biases
        self.U = nn.Linear(size, gates * size, bias=False)  # for i, u and o
        self.U_f = nn.Linear(size, size, bias=False)

    def level(self, wx: Tensor, h_k: Tensor, c_k: Tensor, parent: Tensor) -> tuple[Tensor, Tensor]:
        """h and c of the nodes j, given W·x + b for each of them and the h and c of their children k."""

        def child_sum(values: Tensor) -> Tensor:
            return values.new_zeros(len(wx), self.size).index_add(0, parent, values)

        wx_f, wx_iuo = wx.split([self.size, wx.shape[1] - self.size], dim=1)
        i, u, *o = (wx_iuo + self.U(child_sum(h_k))).split(self.size, dim=1)  # (4), (5), (7), (8)
        f = torch.sigmoid(wx_f.index_select(0, parent) + self.U_f(h_k))  # (6): one gate for each child
        c = torch.sigmoid(i) * torch.tanh(u) + child_sum(f * c_k)  # (9)
        return (torch.sigmoid(o[0]) * torch.tanh(c) if o else torch.tanh(c)), c  # (10)

    def forward(self, forest: Forest) -> Tensor:
        """The hidden state at each tree's root."""
        levels = self.W(forest.vectors).index_select(0, forest.words).split(forest.sizes)
        h = c = forest.vectors.new_zeros(0, self.size)
        for wx, parent in zip(levels, forest.parents, strict=True):
            h, c = self.level(wx, h, c, parent)
        return h


class Relatedness(nn.Module):
    """Equations 11 to 14, up to the softmax."""

    def __init__(self, input_size: int, size: int, dense_size: int, output_gate: bool) -> None:
        super().__init__()
        self.cell = ChildSum(input_size, size, output_gate)
        self.hidden = nn.Linear(2 * size, dense_size)
        self.output = nn.Linear(dense_size, 6)

    def forward(self, forest: Forest) -> Tensor:
        return self.compare(self.cell(forest))

    def compare(self, roots: Tensor) -> Tensor:
        """`roots` holds the states of all the first sentences, then those of all the second ones."""
        left, right = roots.chunk(2)
        h_s = torch.sigmoid(self.hidden(torch.cat([left * right, (left - right).abs()], dim=1)))  # (11) to (13)
        return self.output(h_s)


@dataclasses.dataclass(kw_only=True)
class TreeLSTM(UsesVectors, Network):
    """One Tree-LSTM reads both dependency trees, and a hidden layer compares the states at their roots."""

    name = "tree-lstm"
    parses = True
    encodes_by = ("vectors",)

    hidden_size: PositiveInt = 200
    dense_size: PositiveInt = 50
    output_gate: bool = False
    epochs: PositiveInt = 10
    optimiser: Literal["adam", "adagrad"] = "adagrad"
    learning_rate: PositiveFloat = 0.05

    def encode(self, firsts: list[str], seconds: list[str]) -> WordPairs:
        sentences = analyse(firsts + seconds)
        table, words = self.embed([[token.text for token in sentence] for sentence in sentences])
        return WordPairs(table, [tree(w, [t.head for t in s]) for w, s in zip(words, sentences, strict=True)])

    def build(self, inputs: WordPairs) -> Any:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.seed)
            network = Relatedness(inputs.table.shape[1], self.hidden_size, self.dense_size, self.output_gate)
        return network.to(self.device)

    def logits(self, network: Any, inputs: WordPairs, training: bool) -> torch.Tensor:
        return network(by_level(inputs.table, inputs.sentences, self.device))
