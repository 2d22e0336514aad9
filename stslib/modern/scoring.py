"""Scoring without torch: batches of equal length through ONNX Runtime, then the head in NumPy."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from stslib.batching import runs
from stslib.modern import graph, head, tokens
from stslib.modern.pretrained import LINEAR, Base, Weights, pretrained
from stslib.workers import cores

BATCH_TOKENS = 512  # in one call of the head
TOKENS_PER_WIDTH = 2 / 3  # in one call of the encoder: a narrow one is quickest when its batch fits the CPU's cache
GROUP_TOKENS = 16_000  # whose vectors are held at a time
MEMORY_BYTES = 2**28  # of recent sentences' vectors


def in_threads(work: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    """`work` on each item, on all the cores."""
    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(work, items))


class Encoder:
    """A base encoder with adapters, ready to turn readings into token vectors."""

    def __init__(self, base: Base, weights: Weights, views: Sequence[int], strength: float, quantized: bool) -> None:
        self.base, arrays = base, pretrained(base)
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        for name in (f"{layer}.{part}" for layer in range(base.layers) for part in LINEAR):
            arrays[f"{name}.weight"] += strength * self.weights.pop(f"{name}.up") @ self.weights.pop(f"{name}.down")
        self.words, self.positions = arrays["words"], arrays["positions"]
        self.session = graph.session(base, arrays | self.weights, views, quantized)

    def run(self, batch: Sequence[tokens.Reading]) -> list[np.ndarray]:
        """token × view × width, for each of some equally long readings."""
        ids, positions, second = map(np.stack, zip(*batch, strict=True))
        inputs = {
            "x": self.words[ids.ravel()] + self.positions[positions.ravel()],
            "shape": np.array([*ids.shape, -1]),
            "distance": tokens.distances(positions, second),
        }
        views = [view.reshape(*ids.shape, -1) for view in self.session.run(None, inputs)]
        return [np.stack(own, 1) for own in zip(*views, strict=True)]

    def read(self, texts: Sequence[list[tokens.Reading]]) -> list[tuple[np.ndarray, ...]]:
        """The vectors, ids and sides of each text's tokens, with its windows joined up again."""
        by_length = defaultdict(list)
        for reading in (reading for text in texts for reading in text):
            by_length[len(reading.ids)].append(reading)
        batches = [
            same[start : start + size]
            for length, same in by_length.items()
            for size in [max(1, round(TOKENS_PER_WIDTH * self.base.width) // length)]
            for start in range(0, len(same), size)
        ]
        results = zip(batches, in_threads(self.run, batches), strict=True)
        found = {id(r): (vectors, r.ids, r.second) for batch in results for r, vectors in zip(*batch, strict=True)}
        return [
            found[id(text[0])]
            if len(text) == 1
            else tuple(map(np.concatenate, zip(*(found[id(r)] for r in text), strict=True)))
            for text in texts
        ]


Read = tuple[np.ndarray, np.ndarray]  # a sentence's vectors and ids


class Scorer:
    """An encoder and its head. It remembers recent sentences, so that a repeated one is encoded once."""

    def __init__(self, encoder: Encoder, joint: bool) -> None:
        self.encoder, self.joint = encoder, joint
        self.memory: OrderedDict[bytes, Read] = OrderedDict()
        self.remembered_bytes = 0
        self.lock = threading.Lock()

    def forget(self) -> None:
        """Drop the remembered sentences, to free their memory or to time a run."""
        with self.lock:
            self.memory.clear()
            self.remembered_bytes = 0

    def apart(self, pairs: np.ndarray) -> list[tuple[Read, Read]]:
        """Each sentence read alone."""
        with self.lock:
            wanted = {ids.tobytes(): ids for ids in pairs.ravel()}
            new = [key for key in wanted if key not in self.memory]
            for key, (vectors, ids, _) in zip(
                new, self.encoder.read([tokens.readings(wanted[key]) for key in new]), strict=True
            ):
                self.memory[key] = vectors.copy(), ids  # kept where a thread made them, they would pin its heap
                self.remembered_bytes += vectors.nbytes
            found = [(self.memory[first.tobytes()], self.memory[second.tobytes()]) for first, second in pairs]
            for key in wanted:
                self.memory.move_to_end(key)
            while self.remembered_bytes > MEMORY_BYTES:
                self.remembered_bytes -= self.memory.popitem(last=False)[1][0].nbytes
        return found

    def together(self, pairs: np.ndarray) -> list[tuple[Read, Read]]:
        """Each pair's sentences read with attention to each other."""
        return [
            ((vectors[~second], ids[~second]), (vectors[second], ids[second]))
            for vectors, ids, second in self.encoder.read([tokens.readings(*pair) for pair in pairs])
        ]

    def side(self, sentences: Sequence[Read]) -> head.Side:
        """Some sentences, padded to one length."""
        index, mask = tokens.padded([len(ids) for _, ids in sentences])
        vectors = np.zeros((*mask.shape, *sentences[0][0].shape[1:]), np.float32)
        for row, (own, _) in zip(vectors, sentences, strict=True):
            row[: len(own)] = own
        running = np.concatenate([ids for _, ids in sentences])
        traits = tokens.traits(self.encoder.base, running, self.encoder.weights["rarity"])[index]
        return head.Side(vectors.swapaxes(1, 2), traits, mask.astype(np.float32), running[index])

    def sides(self, read: Sequence[tuple[Read, Read]]) -> list[head.Side]:
        """The two sides of a batch of pairs."""
        return [self.side(sentences) for sentences in zip(*read, strict=True)]

    def read(self, pairs: np.ndarray) -> list[tuple[Read, Read]]:
        """The two sentences of each tokenized pair, as the head gets them."""
        return self.together(pairs) if self.joint else self.apart(pairs)

    def group(self, pairs: np.ndarray) -> np.ndarray:
        """The scores of as many pairs as fit in memory."""
        read, scores = self.read(pairs), np.empty(len(pairs))
        longer = np.array([max(len(first), len(second)) for first, second in pairs])

        def score(rows: np.ndarray) -> None:
            scores[rows] = head.score(np, self.encoder.weights, *self.sides([read[row] for row in rows]))

        in_threads(score, runs(longer.argsort(), longer, BATCH_TOKENS))
        return scores

    def __call__(self, pairs: np.ndarray) -> np.ndarray:
        """The score of each tokenized pair. A repeated pair is scored once."""
        first_rows: dict[tuple[bytes, bytes], int] = {}
        same = [first_rows.setdefault((a.tobytes(), b.tobytes()), row) for row, (a, b) in enumerate(pairs)]
        lengths = np.array([len(first) + len(second) for first, second in pairs])
        distinct, scores = np.unique(same), np.empty(len(pairs))
        if self.joint:
            distinct = distinct[lengths[distinct].argsort()]
        for rows in runs(distinct, lengths, GROUP_TOKENS):
            scores[rows] = self.group(pairs[rows])
        return scores[same]
