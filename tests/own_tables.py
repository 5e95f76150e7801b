"""Simulated tables, as a class might bring them."""

import numpy as np

from data.export import to_csv
from data.uploads import Upload


def simulated(sizes, columns=3, *, decimals=2):
    """`sizes` has each label's number of rows. The label is the last column, “kind”."""
    random = np.random.default_rng(0)
    rows = [
        [*(centre + random.normal(size=columns)).round(decimals).tolist(), label]
        for label, size in sizes.items()
        for centre in [5 + random.normal(size=columns)]
        for _ in range(size)
    ]
    return [[*(f"x{number}" for number in range(columns)), "kind"], *rows]


def as_file(rows, name="class.csv"):
    return Upload(name, to_csv(rows[0], rows[1:]).encode())
