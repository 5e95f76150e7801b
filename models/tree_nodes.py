"""A forest or a booster as one table of nodes, down which many rows walk at once.

treelite walks one row down one tree at a time, and stalls at each turn that the processor guesses
wrong. Stepping all of them together has no turns to guess, and takes a third of the time.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from data.arrays import BoolArray, FloatArray, IntArray
from models.softmax import softmax

_Singles = NDArray[np.float32]

_WALKS = 32_000
"""So many pairs of a row and a tree stay in the processor's cache."""
_STEPS = 7
"""Between two looks for the walks that have ended. A look costs as much as a step."""
_LESS_THAN = 2
"""treelite's code for XGBoost's way to compare. scikit-learn goes left at the threshold too."""
_LINKS: dict[str, Callable[[FloatArray], FloatArray]] = {
    "softmax": softmax,
    "sigmoid": lambda logits: 1 / (1 + np.exp(-logits)),
}


@dataclass(frozen=True, eq=False)
class TreeNodes:
    """A row goes to the second of a node's `children`, (nodes, 2), if it is above the threshold.

    A leaf is its own child. The answer is `link`(`base` + Σ `outputs` of the leaves / `divisor`).
    """

    roots: IntArray
    columns: IntArray
    thresholds: _Singles
    children: IntArray
    is_split: BoolArray
    outputs: FloatArray
    divisor: int
    base: FloatArray
    link: Callable[[FloatArray], FloatArray]

    @classmethod
    def of(cls, model: Any) -> Self:
        """From a treelite model, whose fields are views that end with it."""
        header = model.get_header_accessor().get_field
        trees = list(map(model.get_tree_accessor, range(model.num_tree)))

        def field(name: str) -> Any:
            return np.concatenate([tree.get_field(name) for tree in trees])

        sizes, is_split = field("num_nodes"), field("cleft") >= 0
        roots, nodes = sizes.cumsum() - sizes, np.arange(len(is_split))
        children = roots.repeat(sizes) + np.array([field("cleft"), field("cright")])
        outputs = np.zeros((len(nodes), *header("num_class")), model.output_type)
        if len(vectors := field("leaf_vector")):
            outputs[~is_split] = vectors.reshape(-1, outputs.shape[1])
        else:
            outputs[nodes, header("class_id").repeat(sizes)] = field("leaf_value")
        return cls(
            roots,
            field("split_index").astype(int).clip(min=0),
            _highest_to_go_left(field("threshold"), field("cmp") == _LESS_THAN),
            np.where(is_split, children, nodes).T.copy(),
            is_split,
            outputs,
            len(trees) if header("average_tree_output").any() else 1,
            header("base_scores").copy(),
            _LINKS.get(header("postprocessor"), np.asarray),
        )

    def predict(self, values: FloatArray) -> FloatArray:
        """(n, d) inputs, of which none is NaN, to (n, outputs)."""
        # Trees were grown on float32 inputs, and a float64 one can fall on a split's other side.
        rounded = np.ascontiguousarray(values, np.float32)
        parts = np.array_split(rounded, len(values) * len(self.roots) // _WALKS + 1)
        sums = [self.outputs.take(self._leaves(part), axis=0).sum(axis=0) for part in parts]
        return self.link(self.base + np.concatenate(sums) / self.divisor)

    def _leaves(self, values: _Singles) -> IntArray:
        """Where each row ends in each tree: (trees, n). "clip" is `take`'s fastest mode."""
        at = self.roots.repeat(len(values))
        row_starts = np.tile(np.arange(len(values)) * values.shape[1], len(self.roots))
        leaves, walks = np.empty_like(at), np.arange(len(at))
        while len(walks):
            for _ in range(_STEPS):
                cells = values.take(row_starts + self.columns.take(at, mode="clip"), mode="clip")
                is_above = cells > self.thresholds.take(at, mode="clip")
                at = self.children.take(2 * at + is_above, mode="clip")
            leaves[walks] = at
            (going,) = self.is_split[at].nonzero()
            at, row_starts, walks = at[going], row_starts[going], walks[going]
        return leaves.reshape(len(self.roots), len(values))


def _highest_to_go_left(thresholds: FloatArray, is_strict: BoolArray) -> _Singles:
    nearest = thresholds.astype(np.float32)
    goes_left = np.where(is_strict, nearest < thresholds, nearest <= thresholds)
    return np.where(goes_left, nearest, np.nextafter(nearest, -np.inf))
