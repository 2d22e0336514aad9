"""An encoder, with its adapters merged in, as an ONNX graph that multiplies in 8-bit integers.

Each token's activations get a scale of their own, so a score does not depend on the rest of its batch. Weights keep
to 7 bits, since on a CPU with only AVX2 the sum of two larger products would overflow 16 bits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime

from stslib.modern.pretrained import Base, Weights

CONTRIB = "com.microsoft"  # ONNX Runtime's own fused operators
WEIGHT_LEVELS, ACTIVATION_LEVELS = 63, 127


class Graph:
    """A growing list of operations. An array among an operation's inputs becomes a constant."""

    def __init__(self, base: Base, arrays: Weights, quantized: bool) -> None:
        self.base, self.arrays, self.quantized = base, arrays, quantized
        self.graph = onnx.GraphProto(name="encoder")
        self.middle = self.op("Expand", np.uint8(128), self.op("Shape", "x", end=1))  # zero, for each token

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add an operation, and return the name of its result."""
        result = f"{kind}{len(self.graph.node)}"
        names = [value if isinstance(value, str) else f"{result}.{i}" for i, value in enumerate(inputs)]
        for name, value in zip(names, inputs, strict=True):
            if not isinstance(value, str):
                self.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        self.graph.node.append(onnx.helper.make_node(kind, names, [result], **attributes))
        return result

    def product(self, x: str, name: str) -> str:
        """x Wᵀ, for x of token × width."""
        weight = self.arrays.pop(f"{name}.weight")
        if not self.quantized:
            return self.op("MatMul", x, weight.T)
        columns = abs(weight).max(1) / WEIGHT_LEVELS
        integers = np.rint(weight / columns[:, None]).astype(np.int8).T
        largest = self.op("ReduceMax", self.op("Abs", x), [1])
        rows = self.op("Mul", largest, np.float32(1 / ACTIVATION_LEVELS))
        levels = self.op("QuantizeLinear", x, self.op("Reshape", rows, [-1]), self.middle, axis=0)
        y = self.op("MatMulIntegerToFloat", levels, integers, np.float32(1), columns, np.uint8(128), domain=CONTRIB)
        return self.op("Mul", y, rows)

    def norm(self, x: str, name: str) -> str:
        """Layer normalisation."""
        weight, bias = self.arrays[f"{name}.weight"], self.arrays[f"{name}.bias"]
        return self.op("LayerNormalization", x, weight, bias, epsilon=self.base.epsilon)

    def residual(self, x: str, change: str, linear: str, norm: str) -> str:
        """LayerNorm(x + change Wᵀ + b). ONNX Runtime's fused operator for this takes three times as long."""
        y = self.op("Add", self.product(change, linear), self.arrays[f"{linear}.bias"])
        return self.norm(self.op("Add", y, x), norm)

    def layer(self, x: str, layer: int, bias: str) -> str:
        """One transformer layer. `bias` is added to the attention scores."""
        qkv = self.op("Reshape", self.product(x, f"{layer}.qkv"), "shape")
        width = self.base.width
        q, k, v = (self.op("Slice", qkv, [i * width], [(i + 1) * width], [2]) for i in range(3))
        inputs = (q, k, v, self.arrays[f"{layer}.qkv.bias"], "", bias)
        context = self.op("MultiHeadAttention", *inputs, num_heads=self.base.heads, domain=CONTRIB)
        x = self.residual(x, self.op("Reshape", context, [-1, width]), f"{layer}.out", f"{layer}.norm1")
        inner = self.op("BiasGelu", self.product(x, f"{layer}.up"), self.arrays[f"{layer}.up.bias"], domain=CONTRIB)
        return self.residual(x, inner, f"{layer}.down", f"{layer}.norm2")


def session(base: Base, arrays: Weights, views: Sequence[int], quantized: bool) -> Any:
    """The encoder's layers, ready to run on a batch of equally long readings. It returns token × width for each view.

    Its inputs are `x` (token × width: the sums of the embeddings), `shape` (readings, length, -1) and `distance`.
    """
    graph = Graph(base, arrays, quantized)
    x = graph.norm("x", "norm")
    bias = graph.op("Transpose", graph.op("Gather", arrays["distances"], "distance"), perm=[0, 3, 1, 2])
    across = graph.op("Cast", graph.op("Equal", graph.op("Unsqueeze", "distance", [1]), 0), to=onnx.TensorProto.FLOAT)
    value = onnx.helper.make_tensor_value_info
    for layer in range(base.layers):
        gated = bias if arrays["distances"].any() else ""
        if "gates" in arrays:
            gated = graph.op("Add", bias, graph.op("Mul", across, arrays["gates"][layer, :, None, None]))
        x = graph.layer(x, layer, gated)
        if layer + 1 in views:
            graph.graph.output.append(value(x, onnx.TensorProto.FLOAT, ["tokens", base.width]))
    graph.graph.input.append(value("x", onnx.TensorProto.FLOAT, ["tokens", base.width]))
    graph.graph.input.append(value("shape", onnx.TensorProto.INT64, [3]))
    graph.graph.input.append(value("distance", onnx.TensorProto.INT64, ["readings", "length", "length"]))
    opsets = [onnx.helper.make_opsetid("", 18), onnx.helper.make_opsetid(CONTRIB, 1)]
    model = onnx.helper.make_model(graph.graph, opset_imports=opsets, ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is fused already
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
