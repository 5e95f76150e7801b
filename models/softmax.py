"""Logits as probabilities."""

import numpy as np

from data.arrays import FloatArray


def softmax(logits: FloatArray) -> FloatArray:
    """Along the last axis. None comes out as zero, so each has a logarithm."""
    odds = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -200))
    return odds / odds.sum(axis=-1, keepdims=True)
