import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from stslib.benchmark.peers import node_by_node
from stslib.systems import load
from stslib.systems.tree_lstm import ChildSum
from stslib.systems.trees import by_level, tree

TABLE = np.random.default_rng(0).normal(size=(9, 5))
OWLS_HUNT_MICE = [1, 1, 1]


def new_cell(output_gate):
    torch.manual_seed(0)
    return ChildSum(5, 4, output_gate).double()


@st.composite
def heads(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 9)))))
    parent = {node: draw(st.sampled_from(order[: max(n, 1)])) for n, node in enumerate(order)}
    return [parent[node] for node in range(len(order))]


@pytest.mark.parametrize("output_gate", [False, True])
@given(drawn=st.lists(heads(), max_size=3))
def test_batched_equals_recursive_in_values_and_gradients(output_gate, drawn):
    cell, forest = new_cell(output_gate), [*drawn, OWLS_HUNT_MICE]
    words = [(np.arange(len(h)) * 2 + n) % 7 for n, h in enumerate(forest)]
    batched = cell(by_level(TABLE, [tree(w, h) for w, h in zip(words, forest, strict=True)]))
    roots = [next(j for j, head in enumerate(h) if head == j) for h in forest]
    one_by_one = torch.stack(
        [
            node_by_node(cell, torch.tensor(TABLE[w]), h, root)[0]
            for w, h, root in zip(words, forest, roots, strict=True)
        ]
    )
    torch.testing.assert_close(batched, one_by_one)
    gradients = [torch.autograd.grad(h.square().sum(), list(cell.parameters())) for h in (batched, one_by_one)]
    torch.testing.assert_close(*gradients)


def test_the_order_of_children_is_irrelevant_but_the_head_is_not():
    trees = [tree(np.array(words), OWLS_HUNT_MICE) for words in ([0, 1, 2], [2, 1, 0], [1, 0, 2])]
    as_written, children_swapped, other_head = new_cell(False)(by_level(TABLE, trees))
    torch.testing.assert_close(as_written, children_swapped)
    assert not torch.allclose(as_written, other_head, atol=1e-3)


def test_a_later_root_hangs_from_the_first():
    assert tree(np.arange(4), [1, 1, 3, 3]).tolist() == [[0, 1, 1], [1, 1, 0], [2, 3, 2], [3, 1, 1]]


def test_both_sentences_of_a_text_are_read():
    system, text = load("tree-lstm"), "The well-lit café - it won 3-1. We left."
    others = [text, text.replace("We left", "Owls sang"), text.replace("café", "team")]
    same, *changed = system.infer(system.encode([text] * 3, others))
    assert all(score < same - 0.05 for score in changed)
